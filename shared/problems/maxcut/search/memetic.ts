import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import { Work } from "../../../support/work.ts";
import { findComponents } from "../../common/parts.ts";
import { liftCut, reduceCut } from "../reduce/elimination.ts";
import { cutValue } from "../value.ts";
import { type Cut, CutAnnealer, sweepMs } from "./annealing.ts";
import { contract } from "./contraction.ts";
import { closeCut } from "./russian-doll.ts";

/** Exact search closes this many nodes at once, and has a chance up to the second number. */
const TINY = 20;
export const CLOSABLE = 60;
/** With fewer sweeps than this, one long run beats any number of short ones. */
const LEAST_SWEEPS = 600;
/** Where all nodes are close together, merging gains little, and breeding needs this many for each node. */
const LEAST_SWEEPS_PER_NODE = 4;
const LARGEST_POOL = 32;
/** A run from the top of the temperature range takes as long as this many children. */
const FOUNDER_LENGTH = 2;
/** How far up that range a child starts. Some graphs need polish and others upheaval, so it varies. */
const LEAST_CHILD_HEAT = 0.15;
const MOST_CHILD_HEAT = 0.6;
const CHILD_MERGE_SHARE = 0.2;
const FINAL_MERGE_SHARE = 0.06;

/** Improves the cut of one connected graph in place. Returns whether it is now known to be optimal. */
export function searchCut(
  graph: WeightedAdjacency,
  best: Uint8Array,
  bound: number,
  work: Work,
  random: Random,
): boolean {
  if (best.length <= CLOSABLE && closeCut(graph, best, work.share(best.length <= 2 * TINY ? 0.7 : 0.4)))
    return true;
  const found = evolve(graph, { sides: best, value: cutValue(graph, best) }, bound, work, random);
  best.set(found.sides);
  return found.value >= bound;
}

/** Anneals a pool of cuts, breeds them, and merges what is left. Never worse than `start`. */
function evolve(graph: WeightedAdjacency, start: Cut, bound: number, work: Work, random: Random): Cut {
  const annealer = new CutAnnealer(graph, work, random);
  const sweeps = work.remainingMs / sweepMs(graph);
  if (!breedingPays(graph, sweeps, work)) {
    annealer.load(start.sides, work);
    annealer.cool(Math.min(1, 0.3 + sweeps / 50), work);
    const { cut } = annealer;
    return cut.value > start.value ? cut : start;
  }
  // More sweeps buy more runs and longer ones alike.
  const runs = Math.round(Math.sqrt(sweeps) / 3.7);
  const poolSize = Math.min(LARGEST_POOL, Math.round(1.55 * Math.sqrt(runs)));
  const breeding = work.share(1 - FINAL_MERGE_SHARE);
  const pool = [start];
  for (let run = 0; run < runs && !breeding.exhausted; run++) {
    if (run < poolSize) {
      annealer.cool(1, breeding.share(1 / (poolSize - run + (runs - poolSize) / FOUNDER_LENGTH)));
      pool.push(annealer.cut);
      if (run === poolSize - 1) pool.sort(bestFirst).pop();
    } else breed(graph, pool, annealer, breeding.share(1 / (runs - run)), random);
    const proven = pool.find(({ value }) => value >= bound);
    if (proven) return proven;
  }
  return merge(graph, pool, work, random);
}

function breedingPays(graph: WeightedAdjacency, sweeps: number, work: Work): boolean {
  const size = rowCount(graph);
  if (sweeps < LEAST_SWEEPS) return false;
  if (sweeps >= LEAST_SWEEPS_PER_NODE * size) return true;
  return findComponents(graph, work).depths.some((depth) => depth > 1.5 * Math.log2(size));
}

/** A child keeps what two cuts agree on, is annealed warm, and merges into the worse of the two. */
function breed(
  graph: WeightedAdjacency,
  pool: Cut[],
  annealer: CutAnnealer,
  work: Work,
  random: Random,
): void {
  const first = random.below(pool.length);
  const second = (first + 1 + random.below(pool.length - 1)) % pool.length;
  annealer.load(crossed(pool[first].sides, pool[second].sides, random), work);
  const heat = LEAST_CHILD_HEAT + (MOST_CHILD_HEAT - LEAST_CHILD_HEAT) * random.float();
  annealer.cool(heat, work.share(1 - CHILD_MERGE_SHARE));
  const worse = pool[first].value < pool[second].value ? first : second;
  pool[worse] = merge(graph, [annealer.cut, pool[worse]], work, random);
}

function crossed(first: Uint8Array, second: Uint8Array, random: Random): Uint8Array {
  let differences = 0;
  for (let node = 0; node < first.length; node++) differences += first[node] ^ second[node];
  const mirrored = +(2 * differences > first.length);
  const child = first.slice();
  for (let node = 0; node < child.length; node++) {
    if (first[node] ^ second[node] ^ mirrored) child[node] = random.below(2);
  }
  return child;
}

/**
 * Houdayer and Martin's renormalisation: nodes that move together in all the cuts become one, and the
 * far smaller graph is solved. The result is at least as good as the best of the cuts.
 */
function merge(graph: WeightedAdjacency, cuts: Cut[], work: Work, random: Random): Cut {
  const [best] = cuts.sort(bestFirst);
  const { graph: coarse, blocks } = contract(
    graph,
    cuts.map(({ sides }) => sides),
    work,
  );
  // A merge that stopped half way would waste the runs before it, so its linear steps may overdraw.
  const overdraft = new Work(work.remainingMs + 200 * sweepMs(graph), work);
  const reduction = reduceCut(coarse, overdraft);
  let moves: Cut = { sides: new Uint8Array(reduction.nodes.length), value: 0 };
  if (moves.sides.length <= TINY) closeCut(reduction.graph, moves.sides, overdraft);
  else moves = evolve(reduction.graph, moves, Number.POSITIVE_INFINITY, work, random);
  const moved = liftCut(reduction, moves.sides);
  const sides = new Uint8Array(blocks.length);
  for (let node = 0; node < sides.length; node++) sides[node] = best.sides[node] ^ moved[blocks[node]];
  work.spend(2000 + 4 * sides.length + 4 * coarse.targets.length);
  return { sides, value: best.value + cutValue(coarse, moved) };
}

function bestFirst(first: Cut, second: Cut): number {
  return second.value - first.value;
}
