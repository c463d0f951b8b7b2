/** The network's picks, one at a time. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toFigure, toLabel } from "../../../shared/drawing/text.ts";
import { CATALOGUE } from "../catalogue.ts";
import { Button } from "../controls/basics.tsx";
import type { Solved } from "../outcome.ts";
import { inWorker } from "../reader/client.ts";
import type { Frame } from "../reader/replay.ts";
import { Exports } from "./exports.tsx";
import { amount, Figure } from "./figures.tsx";
import { Picture } from "./picture.tsx";

const SLOWEST_STEP_MS = 350;
const SHORTEST_FRAME_MS = 50;
const LONGEST_PLAY_MS = 10_000;

export function Replay({ solved }: { solved: Solved }): JSX.Element {
  const { trace = [], problem, objective, model } = solved.answer;
  const [step, setStep] = useState(0);
  const [isPlaying, setPlaying] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const frame = useFrame(solved, step);
  const show = (wanted: number): void => setStep(Math.max(0, Math.min(trace.length, wanted)));

  useEffect(() => {
    if (step === trace.length) setPlaying(false);
    if (!isPlaying || frame?.step !== step) return;
    const stepMs = Math.min(SLOWEST_STEP_MS, LONGEST_PLAY_MS / trace.length);
    const stride = Math.ceil(SHORTEST_FRAME_MS / stepMs);
    const timer = setTimeout(() => show(step + stride), stride * stepMs);
    return () => clearTimeout(timer);
  }, [isPlaying, frame, step]);

  const goTo = (wanted: number): void => {
    setPlaying(false);
    show(wanted);
  };
  const toggle = (): void => {
    if (step === trace.length) show(0);
    setPlaying(!isPlaying);
  };
  const countOf = (picks: number): string => `${toFigure(picks)} of ${toFigure(trace.length)}`;
  const drawn = frame?.step ?? 0;
  const soFar = frame && Number.isFinite(frame.objective) ? amount(solved, frame.objective) : "–";
  return (
    <>
      <dl class="figures">
        <Figure
          kind="objective"
          name={`${CATALOGUE[problem].objective} so far`}
          value={soFar}
          note={`${amount(solved, objective)} at the end`}
        />
        <Figure
          kind="pick"
          name="Pick"
          value={countOf(drawn)}
          note={drawn > 0 ? toLabel(trace[drawn - 1]) : `by model ${model?.name}`}
        />
      </dl>
      {frame || solved.shown instanceof Error ? (
        <Picture shown={solved.shown} scene={frame?.scene} marked={frame?.item} />
      ) : (
        <div class="picture" />
      )}
      <div class="actions player">
        <Button onClick={toggle} isPrimary>
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button label="Previous pick" onClick={() => goTo(step - 1)}>
          ‹
        </Button>
        <Button label="Next pick" onClick={() => goTo(step + 1)}>
          ›
        </Button>
        <input
          type="range"
          max={trace.length}
          value={step}
          aria-label="Step"
          aria-valuetext={`Pick ${countOf(step)}`}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="actions">
        <Exports solved={solved} />
      </div>
    </>
  );
}

/** Asks for one frame at a time, so that a dragged slider builds no queue. */
function useFrame({ subject, answer }: Solved, step: number): Frame | undefined {
  const [{ frame, isAsking }, setState] = useState<{ frame?: Frame; isAsking?: boolean }>({});
  useEffect(() => {
    if (isAsking || frame?.step === step) return;
    setState({ frame, isAsking: true });
    // Without the worker there is no picture either, and that says so.
    inWorker("frameAt", { subject, answer, step }).then(
      (next) => setState({ frame: next }),
      () => {},
    );
  }, [step, isAsking, frame]);
  return frame;
}
