import type { JSX } from "preact";
import { counted } from "../../../shared/drawing/text.ts";
import type { Solved } from "../outcome.ts";
import { compareAnswers, shortfallOf } from "../standing.ts";
import { methods } from "../state/inputs.ts";
import { isOutOfDate, type Run } from "../state/runs.ts";
import { METHOD_NOTES } from "../wording.ts";
import { Fault } from "./fault.tsx";
import { Figures, percent } from "./figures.tsx";
import { Picture } from "./picture.tsx";

type Answer = Solved["answer"];

export function Compare({ outcomes }: Pick<Run, "outcomes">): JSX.Element {
  const answers = outcomes.flatMap((outcome) => (outcome instanceof Error ? [] : [outcome.answer]));
  const [leader] = answers.toSorted(compareAnswers);
  const leaders = answers.filter((answer) => compareAnswers(answer, leader) === 0);
  // An old result names no winner.
  const isRanked = leaders.length < answers.length && !isOutOfDate.value;
  const badgeOf = (answer: Answer): JSX.Element =>
    leaders.includes(answer) ? (
      <span class="badge optimal">{leaders.length > 1 ? "joint first" : "first"}</span>
    ) : (
      <span class="badge">{lagOf(answer, leader)}</span>
    );
  return (
    <>
      {leaders.length === outcomes.length && !isOutOfDate.value && (
        <p>It is a tie: each method found an answer of the same value.</p>
      )}
      <div class="columns">
        {methods.value.map((method, at) => {
          const outcome = outcomes[at];
          return (
            <article key={method} aria-label={method}>
              <h3>
                {method}
                {isRanked && !(outcome instanceof Error) && badgeOf(outcome.answer)}
              </h3>
              <p class="hint">{METHOD_NOTES[method]}</p>
              {outcome instanceof Error ? (
                !isOutOfDate.value && <Fault error={outcome} />
              ) : (
                <>
                  <Picture shown={outcome.shown} />
                  <Figures solved={outcome} />
                </>
              )}
            </article>
          );
        })}
      </div>
    </>
  );
}

function lagOf(answer: Answer, leader: Answer): string {
  const unserved = shortfallOf(answer) - shortfallOf(leader);
  if (unserved > 0) return `${counted(unserved, "stops")} behind`;
  return leader.objective === 0
    ? "behind"
    : `${percent(Math.abs(answer.objective / leader.objective - 1))} behind`;
}
