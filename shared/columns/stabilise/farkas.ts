import type { Iteration } from "../request/iteration.ts";
import type { Advice } from "./advice.ts";
import type { History } from "./history.ts";
import { withSelected } from "./next-state.ts";
import { encodeState } from "./state.ts";

/** A Farkas ray says nothing of where the duals will end, so the state only learns which columns were selected. */
export function adviceForRay(
  { duals, candidates, senses }: Iteration,
  history: History,
  selected: number[],
): Advice {
  const centre = history.centre ?? new Float64Array(0);
  const state = encodeState({
    ...history,
    blend: 0,
    unsolvedRounds: 0,
    centre,
    advised: new Float64Array(0),
    columns: withSelected(history, candidates, selected),
  });
  const pricingDuals = (history.centre ?? duals).map((dual, row) =>
    (senses?.[row] ?? 0) * dual < 0 ? 0 : dual,
  );
  return { pricingDuals, blend: 0, drop: [], next: "solve", bound: history.bound, state };
}
