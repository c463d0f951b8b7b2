import type { Scene } from "../../../shared/drawing/scene.ts";
import { type DrawingOptions, drawSolution, type Palette } from "../../../shared/drawing/solution.ts";
import type { Id } from "../../../shared/formats/ids.ts";
import { problemNamed } from "../../../shared/problems/index.ts";
import type { Input } from "../../../shared/problems/problem.ts";
import type { Solved } from "../solve.ts";

/** As variables, the colours follow light and dark with no redrawing. */
const PALETTE: Palette = {
  paper: "var(--card)",
  text: "var(--text)",
  faint: "var(--faint)",
  plain: "var(--plain)",
  chosen: "var(--chosen)",
  other: "var(--other)",
  open: "var(--open)",
};

/** A drawing of an answer that fills its box, whatever size that takes. */
export class Picture extends HTMLElement {
  private readonly resizes = new ResizeObserver(() => this.draw());
  private options?: Omit<DrawingOptions, "width" | "height" | "scene">;
  private sceneAt?: (picks?: number[]) => Scene;
  private trace: number[] = [];

  connectedCallback(): void {
    this.resizes.observe(this);
  }

  disconnectedCallback(): void {
    this.resizes.disconnect();
  }

  static of({ answer, drawable: { layout, ids, input, description } }: Solved): Picture {
    const indices = new Map(ids.map((id, index) => [String(id), index]));
    const toIndices = (list: Id[]): number[] => list.map((id) => indices.get(String(id)) as number);
    const picture = Object.assign(new Picture(), {
      role: "img",
      ariaLabel: `The solution, drawn: ${description}`,
    });
    picture.trace = toIndices(answer.trace ?? []);
    const solution = Int32Array.from(toIndices(answer.solution));
    picture.sceneAt = (picks) =>
      problemNamed(answer.problem).contract.draw(layout, solution, input as Input, picks);
    picture.options = {
      layout,
      itemCount: ids.length,
      idOf: (item) => ids[item],
      palette: PALETTE,
      tips: answer.trace === undefined,
    };
    return picture;
  }

  /** Shows the solution as it stood after so many of the network's picks. */
  showStep(step: number): void {
    if (this.options) this.options.picks = step < this.trace.length ? this.trace.slice(0, step) : undefined;
    this.draw();
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this;
    if (!this.options || !this.sceneAt || width === 0) return;
    const scenes = { scene: this.sceneAt(this.options.picks), finalScene: this.sceneAt() };
    this.replaceChildren(drawSolution({ ...this.options, ...scenes, width, height }));
  }
}

customElements.define("solution-picture", Picture);
