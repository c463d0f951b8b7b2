import { EdgewiseError } from "./errors.ts";

/** The largest request that a service takes. */
export interface Limits {
  bodyBytes: number;
  /** Nodes of a graph; also sets, elements, master rows and columns. */
  nodes: number;
  edges: number;
  cities: number;
  /** Of a routing request: its stops, and the entries of its list of vehicles. */
  stops: number;
  vehicles: number;
  /** Of a column selection request: its rows, candidates and master columns together. */
  masterSize: number;
  /** Terms and variables of a QUBO together. It is held beside its form as a cut, so it gets less room than a graph. */
  terms: number;
  /** Rows of a full distance matrix. */
  matrixSize: number;
  /** Set memberships, or column coefficients. */
  nonZeros: number;
  /** Depth of JSON arrays and objects. */
  nesting: number;
  budgetMs: number;
  /** Counted work of `method: "learned"`, which has no budget. */
  learnedMs: number;
  /** Nodes in one pass of a graph network. They grow the wasm heap, which never shrinks. */
  learnedNodes: number;
}

/** Sized for a Worker's 128 MB. */
export const WORKER_LIMITS: Limits = {
  bodyBytes: 20_000_000,
  nodes: 100_000,
  edges: 500_000,
  cities: 50_000,
  stops: 10_000,
  vehicles: 1_000,
  masterSize: 150_000,
  terms: 350_000,
  matrixSize: 1_000,
  nonZeros: 1_000_000,
  nesting: 32,
  budgetMs: 20_000,
  learnedMs: 5_000,
  learnedNodes: 20_000,
};

export const NODE_LIMITS: Limits = {
  bodyBytes: 200_000_000,
  nodes: 1_000_000,
  edges: 5_000_000,
  cities: 500_000,
  stops: 50_000,
  vehicles: 5_000,
  masterSize: 3_000_000,
  terms: 5_000_000,
  matrixSize: 5_000,
  nonZeros: 10_000_000,
  nesting: 32,
  budgetMs: 600_000,
  learnedMs: 600_000,
  learnedNodes: 1_000_000,
};

/** Refuses `amount` if it is past the named limit. Call it before allocating for that amount. */
export function enforceLimit(limits: Limits, name: keyof Limits, amount: number): void {
  if (amount <= limits[name]) return;
  throw new EdgewiseError(
    "limit",
    "limit-exceeded",
    `The limit "${name}" is ${limits[name]}, and this request needs at least ${Math.ceil(amount)}. Send less, or raise the limit.`,
  );
}
