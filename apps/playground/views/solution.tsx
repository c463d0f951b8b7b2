import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { counted } from "../../../shared/drawing/text.ts";
import { Button } from "../controls/basics.tsx";
import type { Solved } from "../outcome.ts";
import { compareAnswers, shortfallOf } from "../standing.ts";
import { isOfOtherSubject, type Run, solvedOf } from "../state/runs.ts";
import { betterRun, continueSearch, returnTo, setback } from "../state/search.ts";
import { Exports, OUT_OF_DATE } from "./exports.tsx";
import { Fault } from "./fault.tsx";
import { amount, Figures } from "./figures.tsx";
import { Picture } from "./picture.tsx";
import { Stages } from "./stages.tsx";
import { Table } from "./table.tsx";
import { Timeline } from "./timeline.tsx";
import { Unserved } from "./unserved.tsx";

export function Solution({ solved, earlier }: { solved: Solved } & Pick<Run, "earlier">): JSX.Element {
  const { answer, shown } = solved;
  const hindrance =
    (isOfOtherSubject.value && OUT_OF_DATE) || (answer.optimal && "This solution is proven optimal.");
  return (
    <>
      <Figures solved={solved} />
      <BetterRun />
      {answer.problem === "vrp" && <Unserved answer={answer} />}
      <Drawn solved={solved}>
        <div class="actions">
          <Button onClick={continueSearch} unless={hindrance}>
            Continue search
          </Button>
          <Exports solved={solved} />
        </div>
        <p class="note" aria-live="polite">
          {earlier && gainOf(solved, earlier)}
        </p>
        {setback.value && <Fault error={setback.value} onRetry={continueSearch} />}
        {answer.problem === "vrp" && (
          <Timeline answer={answer} clock={shown instanceof Error ? null : shown.clock} />
        )}
      </Drawn>
      <Stages solved={solved} />
    </>
  );
}

/** The picture and the table, which mark the same item. */
function Drawn({ solved, children }: { solved: Solved; children: ComponentChildren }): JSX.Element {
  const chosen = useSignal<{ of?: Solved; item?: number }>({});
  const { shown } = solved;
  const marking = {
    marked: chosen.value.of === solved ? chosen.value.item : undefined,
    onMark(item: number): void {
      chosen.value = { of: solved, item };
    },
  };
  return (
    <>
      <Picture shown={shown} {...marking} />
      {!(shown instanceof Error) && shown.hasStraightLines && (
        <p class="hint">
          Distances are straight lines{shown.onMap && " on the globe, in metres"}, not roads.
        </p>
      )}
      {children}
      {!(shown instanceof Error) && (
        <Table key={solved} problem={solved.answer.problem} table={shown.table} {...marking} />
      )}
    </>
  );
}

function BetterRun(): JSX.Element | null {
  const earlier = betterRun.value;
  const best = solvedOf(earlier);
  if (!earlier || !best) return null;
  return (
    <div class="actions notice">
      <p>An earlier search did better: {amount(best, best.answer.objective)}.</p>
      <Button onClick={() => returnTo(earlier)}>Go back to it</Button>
    </div>
  );
}

function gainOf(solved: Solved, earlier: Solved["answer"]): string {
  const { answer } = solved;
  const served = shortfallOf(earlier) - shortfallOf(answer);
  if (served > 0) return `Better by ${counted(served, "stops")} served.`;
  if (compareAnswers(answer, earlier) === 0) return "Nothing better was found this time.";
  return `Better by ${amount(solved, Math.abs(answer.objective - earlier.objective))}.`;
}
