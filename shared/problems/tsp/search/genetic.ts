/** The genetic algorithm around EAX. Unlike Nagata and Kobayashi's, it sizes and cools its population by the budget. */
import { Work } from "../../../support/work.ts";
import { byBudget } from "../parameters.ts";
import type { TourSearch } from "../state.ts";
import { Eax } from "./eax.ts";
import { EdgeFrequencies } from "./edge-frequencies.ts";
import { FIVE_OPT } from "./lin-kernighan.ts";
import type { LocalSearch } from "./local-search.ts";
import { Tour } from "./tour.ts";

/** A population that has been cooled to this share of its temperature, and still does not change, has converged. */
const FROZEN = 0.03;
const FREQUENCY_NODE_NS = 20;

/** Breeds one population after another, each with the best tour so far, until the work is spent. */
export function evolve(state: TourSearch, work: Work): void {
  const { graph, parameters } = state;
  const { search, builder } = state.operators(work);
  while (!work.exhausted && !state.closed) {
    const finishMs = Math.min(
      graph.size * parameters.finishNodeMs,
      work.remainingMs * parameters.finishShare,
    );
    const round = new Work(work.remainingMs - finishMs, work);
    const tours = builder.population(round.share(byBudget("SeedingShare", parameters, graph.size, round)));
    const incumbent = new Tour(state.best.slice());
    // A tour that is far ahead would soon be all that the population knows, so it joins only at the end.
    const ahead = state.length < measure(search, shortest(search, tours, round), round);
    if (!ahead) tours.push(incumbent);
    const bred = breed(state, search, tours, round);
    const best = ahead ? breed(state, search, [incumbent, bred], work) : bred;
    search.improve(best, FIVE_OPT, work);
    state.offer(best.nodes, work);
  }
}

/** Crosses each tour with another, generation after generation, and returns the shortest. */
function breed(state: TourSearch, search: LocalSearch, tours: Tour[], work: Work): Tour {
  if (work.exhausted) return shortest(search, tours, work);
  const { graph, parameters } = state;
  const eax = new Eax(search, new EdgeFrequencies(tours));
  work.spend(tours.length * graph.size * FREQUENCY_NODE_NS);
  const budgetMs = work.remainingMs;
  const firstTemperature = byBudget("Temperature", parameters, graph.size, work);
  for (let warmth = tours.length > 2 ? 1 : 0; !work.exhausted; ) {
    search.random.shuffle(tours);
    let changes = 0;
    for (let index = 0; index < tours.length && !work.exhausted; index++) {
      const left = Math.max(0, work.remainingMs / budgetMs - parameters.coldShare);
      changes += eax.cross(
        tours[index],
        tours[(index + 1) % tours.length],
        firstTemperature * warmth * left,
        work,
      );
    }
    // One tour a generation is enough to show progress, and to notice that the bound has been met.
    state.offer(tours[0].nodes, work);
    if (state.closed) return tours[0];
    if (changes >= parameters.fewChanges * tours.length) continue;
    if (warmth < FROZEN) break;
    warmth *= parameters.cooling;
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
