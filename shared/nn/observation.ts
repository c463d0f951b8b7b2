export interface ObservationShape {
  featureCount: number;
  /** Kinds of neighbour, each summed apart. */
  relations: number;
  actionsPerNode: number;
}

/** A state as Structure2Vec reads it. */
export interface Observation {
  nodeCount: number;
  /** The first this many nodes offer actions; the rest only pass messages. */
  actorCount: number;
  /** `featureCount` numbers a node. */
  features: Float32Array;
  /** Row `node * relations + relation` lists those neighbours of the node. */
  offsets: Int32Array;
  neighbours: Int32Array;
  /** One an entry of `neighbours`, or null for a plain sum. */
  edgeWeights: Float32Array | null;
}

export interface NetworkSize {
  width: number;
  rounds: number;
}
