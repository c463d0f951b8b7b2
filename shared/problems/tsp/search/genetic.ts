import { Work } from "../../../support/work.ts";
import { Eax } from "./eax.ts";
import { EdgeFrequencies } from "./edge-frequencies.ts";
import { FIVE_OPT, PATCHED_THREE_OPT, THREE_OPT } from "./lin-kernighan.ts";
import type { LocalSearch } from "./local-search.ts";
import type { PopulationBuilder } from "./population.ts";
import { repair } from "./posa-rotations.ts";
import { settingFor } from "./setting.ts";
import { Tour } from "./tour.ts";

/** The share of the budget that may go to ridding the start of missing arcs. */
const REPAIR_SHARE = 0.9;
/** Larger populations need more generations, so seeding's share falls as the budget grows. */
const SEEDING_SHARE = { scarce: 0.52, ample: 0.2 };
/** The deep descent that ends a round costs about this much a node, and may take this share. */
const FINISH_NODE_MS = 0.002;
const FINISH_SHARE = 0.1;
/** The price of lost variety as breeding begins, in the nodes' own scales. */
const FIRST_HEAT = { scarce: 0.3, ample: 1.2 };
/** The temperature is gone when this share of the breeding budget is left. */
const COLD_SHARE = 0.1;
/** A generation with fewer changes a tour than this cools the population ahead of time. */
const FEW_CHANGES = 0.1;
const COOLING = 0.7;
const FROZEN = 0.03;
const FREQUENCY_NODE_NS = 20;

/** Improves `start` until the work is spent or a cycle is no longer than `goal`. */
export function evolve(
  search: LocalSearch,
  builder: PopulationBuilder,
  start: Int32Array,
  goal: number,
  work: Work,
): Int32Array {
  let best = new Tour(start);
  repair(search, best, work.share(REPAIR_SHARE));
  search.improve(best, THREE_OPT, work);
  if (search.improveLongEdges(best, PATCHED_THREE_OPT, work))
    search.improveLongEdges(best, PATCHED_THREE_OPT, work);
  while (!work.exhausted && measure(search, best, work) > goal) {
    const finishMs = Math.min(best.size * FINISH_NODE_MS, work.remainingMs * FINISH_SHARE);
    const round = new Work(work.remainingMs - finishMs, work);
    const tours = builder.population(round.share(settingFor(SEEDING_SHARE, search.graph, round)));
    const lengths = tours.map((tour) => measure(search, tour, round));
    // A tour that is far ahead would soon be all that the population knows, so it joins only at the end.
    const ahead = measure(search, best, round) < Math.min(...lengths);
    if (!ahead) tours.push(best);
    const bred = breed(search, tours, goal, round);
    best = ahead ? breed(search, [best, bred], goal, work) : bred;
    search.improve(best, FIVE_OPT, work);
  }
  return best.nodes;
}

/** Crosses each tour with another, generation after generation, and returns the shortest. */
function breed(search: LocalSearch, tours: Tour[], goal: number, work: Work): Tour {
  if (work.exhausted) return shortest(search, tours, work);
  const eax = new Eax(search, new EdgeFrequencies(tours));
  work.spend(tours.length * search.graph.size * FREQUENCY_NODE_NS);
  const budgetMs = work.remainingMs;
  const firstHeat = settingFor(FIRST_HEAT, search.graph, work);
  for (let warmth = tours.length > 2 ? 1 : 0; !work.exhausted; ) {
    search.random.shuffle(tours);
    let changes = 0;
    for (let index = 0; index < tours.length && !work.exhausted; index++) {
      const temperature = firstHeat * warmth * Math.max(0, work.remainingMs / budgetMs - COLD_SHARE);
      changes += eax.cross(tours[index], tours[(index + 1) % tours.length], temperature, work);
    }
    if (measure(search, tours[0], work) <= goal) return tours[0];
    if (changes >= FEW_CHANGES * tours.length) continue;
    if (warmth < FROZEN) break;
    warmth *= COOLING;
  }
  return shortest(search, tours, work);
}

function shortest(search: LocalSearch, tours: Tour[], work: Work): Tour {
  const lengths = tours.map((tour) => measure(search, tour, work));
  return tours[lengths.indexOf(Math.min(...lengths))];
}

function measure({ graph }: LocalSearch, tour: Tour, work: Work): number {
  work.spend(graph.size * graph.costNs);
  return graph.lengthOf(tour.nodes);
}
