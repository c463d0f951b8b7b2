import { toFigure } from "../../../shared/drawing/text.ts";
import { CATALOGUE } from "../catalogue.ts";
import { create } from "../dom.ts";
import type { Solved } from "../solve.ts";

export function amount({ drawable }: Solved, value: number): string {
  if (!drawable.inMetres) return toFigure(value, Number.isInteger(value) ? 16 : 7);
  return value < 10_000 ? `${toFigure(value, 5)} m` : `${toFigure(value / 1000, 6)} km`;
}

export function percent(share: number): string {
  return `${toFigure(100 * share, 2)}%`;
}

/** Objective, bound, gap and time, each with a line that says what it means. */
export function figures(solved: Solved): HTMLElement {
  const { problem, objective, bound, gap, optimal, usedMs, startedFrom, model } = solved.answer;
  const entry = CATALOGUE[problem];
  const origins = {
    learned: `from model ${model?.name}`,
    classical: "from a classical start",
    initial: "from the last answer",
  };
  const boundNote = entry.maximises ? "none can be higher" : "none can be lower";
  const gapNote = gap === null ? "needs a bound" : "to the bound";
  const rows = [
    ["objective", entry.objective, amount(solved, objective), origins[startedFrom]],
    [
      "bound",
      "Bound",
      bound === null ? "–" : amount(solved, bound),
      bound === null ? "not computed" : boundNote,
    ],
    [
      optimal ? "gap optimal" : "gap",
      "Gap",
      gap === null ? "–" : percent(gap),
      optimal ? "proven optimal" : gapNote,
    ],
    [
      "time",
      "Work",
      `${toFigure(usedMs, usedMs < 1 ? 2 : 3)} ms`,
      `${toFigure(Math.ceil(solved.roundTripMs))} ms round trip`,
    ],
  ];
  const tiles = rows.map(([className, name, value, note]) =>
    create(
      "div",
      { className },
      create("dt", {}, name),
      create("dd", {}, value),
      create("dd", { className: "hint" }, note),
    ),
  );
  return create("dl", { className: "figures" }, ...tiles);
}
