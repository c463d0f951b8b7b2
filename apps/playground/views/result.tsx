/** The card with the chosen view, which also says whether that view is up to date. */
import type { JSX } from "preact";
import { Button, Segments } from "../controls/basics.tsx";
import { problem, type View, view, views } from "../state/inputs.ts";
import { isBusy, isOutOfDate, type Run, run, solve, solvedOf, stop } from "../state/runs.ts";
import { survey } from "../state/survey.ts";
import { Compare } from "./compare.tsx";
import { Fault } from "./fault.tsx";
import { Replay } from "./replay.tsx";
import { Solution } from "./solution.tsx";

export function Result(): JSX.Element {
  const choose = (chosen: View): void => {
    view.value = chosen;
    solve();
  };
  const shown = run.value?.inputs.subject.problem === problem.value ? run.value : undefined;
  return (
    <section id="result" class="card stack" aria-label="Result">
      <div class="toolbar">
        <Segments label="View" value={view.value} choices={views.value} onChange={choose} />
        <Status hasResult={shown !== undefined} />
      </div>
      <div id="view" class={isOutOfDate.value ? "stack out-of-date" : "stack"} aria-busy={isBusy.value}>
        {shown && <Content run={shown} />}
      </div>
    </section>
  );
}

function Status({ hasResult }: { hasResult: boolean }): JSX.Element {
  const { size, report } = survey.value;
  const isDue = !isBusy.value && (isOutOfDate.value || !hasResult);
  let status = report ? (
    <a href="#reading-title">
      {size}, read as {report.format}
    </a>
  ) : (
    ""
  );
  if (isBusy.value) status = "Solving…";
  else if (isDue) status = hasResult ? "Out of date: the inputs have changed." : "Not solved yet.";
  return (
    <>
      <p id="status" role="status" class={isDue ? "due" : undefined}>
        {status}
      </p>
      {isBusy.value && <Button onClick={() => stop(view.value)}>Stop</Button>}
      {isDue && (
        <Button onClick={solve} isPrimary>
          Update
        </Button>
      )}
    </>
  );
}

function Content({ run: shown }: { run: Run }): JSX.Element | null {
  const solved = solvedOf(shown);
  // A refusal says nothing of inputs that have changed since.
  if (!solved) return isOutOfDate.value || isBusy.value ? null : <Fault error={shown.outcomes[0] as Error} />;
  if (view.value === "compare") return <Compare outcomes={shown.outcomes} />;
  if (view.value === "solution") return <Solution solved={solved} earlier={shown.earlier} />;
  return <Replay key={solved} solved={solved} />;
}
