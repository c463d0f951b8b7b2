import { toFigure, toLabel } from "../../../shared/drawing/text.ts";
import { button, create } from "../dom.ts";
import { solve, type Task } from "../solve.ts";
import { exportButtons } from "./exports.ts";
import { figures } from "./figures.ts";
import { Picture } from "./picture.ts";

const SLOWEST_STEP_MS = 350;
const LONGEST_PLAY_MS = 10_000;

export async function showReplay(panel: HTMLElement, task: Task): Promise<string> {
  const solved = await solve(task, { method: "learned", trace: true });
  const trace = solved.answer.trace ?? [];
  const picture = Picture.of(solved);
  const caption = create("span", { className: "caption" });
  const slider = create("input", { type: "range", max: String(trace.length), ariaLabel: "Step" });
  let frame = 0;

  function show(wanted: number): void {
    const step = Math.max(0, Math.min(trace.length, wanted));
    slider.value = String(step);
    const count = `${toFigure(step)} of ${toFigure(trace.length)}`;
    slider.ariaValueText = caption.textContent =
      step === 0 ? `Pick ${count}` : `Pick ${count}: ${toLabel(trace[step - 1])}`;
    picture.showStep(step);
  }

  function pause(): void {
    cancelAnimationFrame(frame);
    frame = 0;
    toggle.textContent = "Play";
  }

  function play(): void {
    if (slider.valueAsNumber === trace.length) show(0);
    const [first, start] = [slider.valueAsNumber, performance.now()];
    const stepMs = Math.min(SLOWEST_STEP_MS, LONGEST_PLAY_MS / trace.length);
    const advance = (): void => {
      const step = first + Math.floor((performance.now() - start) / stepMs);
      if (step !== slider.valueAsNumber) show(step);
      if (step >= trace.length || !picture.isConnected) pause();
      else frame = requestAnimationFrame(advance);
    };
    toggle.textContent = "Pause";
    frame = requestAnimationFrame(advance);
  }

  const goTo = (step: number): void => {
    pause();
    show(step);
  };
  const stepper = (sign: string, ariaLabel: string, by: number): HTMLElement =>
    Object.assign(
      button(sign, () => goTo(slider.valueAsNumber + by)),
      { ariaLabel },
    );
  const toggle = button("Play", () => (frame ? pause() : play()));
  toggle.className = "primary";
  slider.oninput = () => goTo(slider.valueAsNumber);

  panel.replaceChildren(
    figures(solved),
    picture,
    create(
      "div",
      { className: "player" },
      toggle,
      stepper("‹", "Previous pick", -1),
      stepper("›", "Next pick", 1),
      slider,
      caption,
    ),
    create("div", { className: "actions" }, ...exportButtons(solved)),
  );
  show(0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
  return solved.drawable.description;
}
