import type { JSX } from "preact";
import { toFigure } from "../../../shared/drawing/text.ts";
import { PROBLEMS } from "../../../shared/problems/index.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { Solved } from "../outcome.ts";

export function amount({ shown }: Solved, value: number): string {
  if (shown instanceof Error || !shown.inMetres) return toFigure(value, Number.isInteger(value) ? 16 : 7);
  return value < 10_000 ? `${toFigure(value, 5)} m` : `${toFigure(value / 1000, 6)} km`;
}

export function percent(share: number): string {
  return `${toFigure(100 * share, 2)}%`;
}

export function milliseconds(ms: number): string {
  return `${toFigure(ms, ms < 1 ? 2 : 3)} ms`;
}

/** A figure, with a line that says what it means. */
export function Figure({
  kind,
  name,
  value,
  note,
}: Record<"kind" | "name" | "value" | "note", string>): JSX.Element {
  return (
    <div class={kind}>
      <dt>{name}</dt>
      <dd>{value}</dd>
      <dd class="hint">{note}</dd>
    </div>
  );
}

export function Figures({ solved }: { solved: Solved }): JSX.Element {
  const { problem, objective, bound, gap, optimal, usedMs, startedFrom, model } = solved.answer;
  const origins = {
    learned: `start by model ${model?.name}`,
    classical: "classical start",
    initial: "from the last answer",
  };
  const boundNote = PROBLEMS[problem].sense === "max" ? "none can be higher" : "none can be lower";
  const gapNote = bound === null ? "needs a bound" : "to the bound";
  return (
    <dl class="figures">
      <Figure
        kind="objective"
        name={CATALOGUE[problem].objective}
        value={amount(solved, objective)}
        note={origins[startedFrom]}
      />
      <Figure
        kind="bound"
        name="Bound"
        value={bound === null ? "–" : amount(solved, bound)}
        note={bound === null ? "not computed" : boundNote}
      />
      <Figure
        kind={optimal ? "gap optimal" : "gap"}
        name="Gap"
        value={gap === null ? "–" : percent(gap)}
        note={optimal ? "proven optimal" : gapNote}
      />
      <Figure
        kind="time"
        name="Work"
        value={milliseconds(usedMs)}
        note={`${toFigure(Math.ceil(solved.roundTripMs))} ms round trip`}
      />
    </dl>
  );
}
