import type { Strategy } from "../../shared/colgen/strategy.ts";
import type { Model } from "../../shared/nn/model.ts";
import { countedWork, type Episode, play, servedBy } from "./episode.ts";

/** Totals over some episodes. `work` is the geometric mean of their counted work. */
export interface Tally {
  pivots: number;
  rounds: number;
  work: number;
}

/** A rival may be handed the state that its last run ended with. */
export type Rival = (episode: Episode, lastState: unknown) => Promise<Strategy>;

export function asRival(model: Model): Rival {
  return (episode) => servedBy(model, episode);
}

export async function tally(rival: Rival, episodes: Episode[], firstState?: unknown): Promise<Tally> {
  const totals = { pivots: 0, rounds: 0, work: 1 };
  let state = firstState;
  for (const episode of episodes) {
    const result = await play(episode, await rival(episode, state));
    state = result.state;
    totals.pivots += result.pivots;
    totals.rounds += result.pricingRounds;
    totals.work *= countedWork(result) ** (1 / episodes.length);
  }
  return totals;
}
