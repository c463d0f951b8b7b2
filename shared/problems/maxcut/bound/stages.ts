import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { paced } from "../../common/pace.ts";
import { type Components, nodesOf, subgraph } from "../../common/parts.ts";
import { sumByLabel } from "../../common/subsets.ts";
import { CLOSABLE } from "../search/memetic.ts";
import { cycleCredits } from "./cycle-packing.ts";
import { semidefiniteBound } from "./semidefinite.ts";

/** Cycles get a glance first, and more only if the semidefinite bound does not beat that. */
const FIRST_CYCLE_SHARE = 0.015;
const LAST_CYCLE_SHARE = 0.07;
/** At most. It takes about half of this where that is enough. */
const SEMIDEFINITE_SHARE = 0.33;
/** The semidefinite bound is not tried where cycles come within this factor of the cut. */
const NEAR = 1.02;

/**
 * An upper bound on each component's cut, in a kernel. Cycles suit lattices, and vectors most other graphs.
 * `values` are those of a known cut.
 */
export function boundComponents(
  graph: WeightedAdjacency,
  components: Components,
  values: Float64Array,
  work: Work,
  random: Random,
): Float64Array {
  const byCycles = (share: Work): Float64Array =>
    sumByLabel(cycleCredits(graph, paced(share, graph)), components.labels, rowCount(components.members));
  const glance = work.share(FIRST_CYCLE_SHARE);
  const first = byCycles(glance);
  const semidefinite = work.share(SEMIDEFINITE_SHARE);
  let nodesLeft = rowCount(graph);
  const second = first.map((known, part) => {
    const nodes = nodesOf(components, part);
    const share = semidefinite.share(nodes.length / nodesLeft);
    nodesLeft -= nodes.length;
    if (nodes.length <= CLOSABLE || known <= NEAR * values[part] || share.exhausted) return known;
    return semidefiniteBound(subgraph(graph, nodes, components.positions, share), known, share, random);
  });
  const isUnhelped = second.every((bound, part) => bound === first[part]);
  const isOpen = first.some((bound, part) => bound >= values[part] + 1);
  const retry = isUnhelped && isOpen && glance.exhausted && !work.exhausted;
  const last = retry ? byCycles(work.share(LAST_CYCLE_SHARE)) : second;
  // Halved weights come in triangles, so every cut of a kernel is still a whole number.
  return second.map((bound, part) => Math.floor(Math.min(bound, last[part])));
}
