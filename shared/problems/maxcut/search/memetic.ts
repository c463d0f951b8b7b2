/**
 * A memetic search with genetic renormalisation: Houdayer and Martin, "Renormalization for Discrete
 * Optimization", 1999. Ours improves each child by a local search, and reduces the contracted graphs exactly.
 */
import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import { Work } from "../../../support/work.ts";
import { describe, type Shape } from "../features.ts";
import type { CutParameters } from "../parameters.ts";
import { eliminateNodes } from "../reduce/elimination.ts";
import { CutReducer, liftCut } from "../reduce/reducer.ts";
import { type Component, type CutSearch, type CutStage, offer } from "../state.ts";
import { type Cut, cutValue } from "../value.ts";
import { sweepMs } from "./annealing.ts";
import { contract, MOST_CUTS } from "./contraction.ts";
import { solveExactly } from "./russian-doll.ts";
import { localSearchOf, runOnce } from "./single-run.ts";

export const memetic: CutStage = {
  name: "memetic",
  run: (state, parameters, work) =>
    state.eachOpen(work, (component, share) => evolve(component, state.searchWith(parameters), share)),
};

/** Whether many short runs are likely to beat one long run. */
export function populationPays(
  graph: WeightedAdjacency,
  shape: Shape,
  parameters: CutParameters,
  work: Work,
): boolean {
  const sweeps = work.remainingMs / sweepMs(graph);
  if (sweeps < parameters.leastMemeticSweeps) return false;
  if (sweeps >= parameters.leastSweepsPerNode * Math.exp(shape.largestPart)) return true;
  return Math.exp(shape.diameter) > parameters.smallDiameter;
}

/** Builds a population of cuts, breeds them, and merges the last generation. */
function evolve(component: Component, search: CutSearch, work: Work): void {
  const { graph } = component;
  const { parameters, random } = search;
  const walker = localSearchOf(graph, search, work);
  const runs = Math.round(Math.sqrt(work.remainingMs / sweepMs(graph)) * parameters.runsPerRootSweep);
  const size = Math.max(
    2,
    Math.min(MOST_CUTS, Math.round(parameters.populationPerRootRun * Math.sqrt(runs))),
  );
  const children = Math.max(0, runs - size);
  const breeding = work.share(1 - parameters.finalMergeShare);
  const population = [component.best];
  const isOver = (): boolean => breeding.exhausted || component.best.value >= component.bound;
  for (let left = size; left > 0 && !isOver(); left--) {
    walker.cool(1, breeding.share(1 / (left + children / parameters.founderLength)));
    population.push(walker.cut);
    offer(component, walker.cut);
  }
  population.sort(bestFirst).splice(size);
  for (let left = children; left > 0 && !isOver(); left--) {
    const share = breeding.share(1 / left);
    const first = random.below(size);
    const second = (first + 1 + random.below(size - 1)) % size;
    walker.load(uniformCrossover(population[first].sides, population[second].sides, random), share);
    const { leastChildHeat, mostChildHeat, childMergeShare } = parameters;
    const heat = leastChildHeat + (mostChildHeat - leastChildHeat) * random.float();
    walker.cool(heat, share.share(1 - childMergeShare));
    const worse = population[first].value < population[second].value ? first : second;
    population[worse] = merge(graph, [walker.cut, population[worse]], search, share);
    offer(component, population[worse]);
  }
  if (component.best.value < component.bound) offer(component, merge(graph, population, search, work));
}

/** Keeps what two cuts agree on, up to their mirror images, and draws the rest. */
function uniformCrossover(first: Uint8Array, second: Uint8Array, random: Random): Uint8Array {
  let differences = 0;
  for (let node = 0; node < first.length; node++) differences += first[node] ^ second[node];
  const mirrored = +(2 * differences > first.length);
  const child = first.slice();
  for (let node = 0; node < child.length; node++) {
    if (first[node] ^ second[node] ^ mirrored) child[node] = random.below(2);
  }
  return child;
}

/** Nodes that move together in all the cuts become one, and the far smaller graph is solved. */
function merge(graph: WeightedAdjacency, cuts: Cut[], search: CutSearch, work: Work): Cut {
  const [best] = cuts.sort(bestFirst);
  const { graph: coarse, blocks } = contract(graph, cuts, work);
  const moved = reduceAndSearch(coarse, search, work, search.parameters.mergeOverdraft * sweepMs(graph));
  const sides = new Uint8Array(blocks.length);
  for (let node = 0; node < sides.length; node++) sides[node] = best.sides[node] ^ moved[blocks[node]];
  work.spend(2000 + 4 * sides.length + 4 * coarse.targets.length);
  return { sides, value: best.value + cutValue(coarse, moved) };
}

/** A cut of weight 0 or more, for a graph that a search has derived. Its quick steps may overdraw `work`. */
export function reduceAndSearch(
  whole: WeightedAdjacency,
  search: CutSearch,
  work: Work,
  overdraftMs = search.parameters.mergeOverdraft * sweepMs(whole),
): Uint8Array {
  const { parameters } = search;
  const overdraft = new Work(work.remainingMs + overdraftMs, work);
  const reducer = new CutReducer(whole, overdraft);
  eliminateNodes(reducer, overdraft);
  const reduction = reducer.finish(overdraft);
  const { graph } = reduction;
  const best = { sides: new Uint8Array(rowCount(graph)), value: 0 };
  const kernel = { graph, best, bound: Number.POSITIVE_INFINITY };
  if (rowCount(graph) <= parameters.tinyNodes) solveExactly(kernel, parameters, overdraft);
  else if (populationPays(graph, describe(graph, work), parameters, work)) evolve(kernel, search, work);
  else runOnce(kernel, search, work);
  return liftCut(reduction, kernel.best.sides);
}

function bestFirst(first: Cut, second: Cut): number {
  return second.value - first.value;
}
