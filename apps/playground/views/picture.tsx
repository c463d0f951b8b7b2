import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../../../shared/drawing/scene.ts";
import { drawSolution, type Palette } from "../../../shared/drawing/solution.ts";
import { Button } from "../controls/basics.tsx";
import type { Presentation } from "../reader/present.ts";
import { solve } from "../state/runs.ts";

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

interface PictureProps<Shown> {
  shown: Shown;
  /** In place of the whole solution. */
  scene?: Scene;
  marked?: number;
  onMark?(item: number): void;
}

export function Picture({ shown, ...props }: PictureProps<Presentation | Error>): JSX.Element {
  if (!(shown instanceof Error)) return <Drawing shown={shown} {...props} />;
  return (
    <div class="fault" role="alert">
      <p>The instance cannot be drawn. {shown.message}</p>
      <Button onClick={solve}>Try again</Button>
    </div>
  );
}

/** Fills its box, whatever size that takes. */
function Drawing({ shown, scene = shown.scene, marked, onMark }: PictureProps<Presentation>): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const holder = box.current as HTMLDivElement;
    const { layout, ids } = shown;
    let drawnAt = "";
    const draw = (): void => {
      const { clientWidth: width, clientHeight: height } = holder;
      if (width === 0 || drawnAt === `${width} ${height}`) return;
      drawnAt = `${width} ${height}`;
      const items = {
        itemCount: ids.length,
        idOf: (item: number) => ids[item],
        marked,
        tips: Boolean(onMark),
      };
      const svg = drawSolution({
        layout,
        scene,
        finalScene: shown.scene,
        ...items,
        width,
        height,
        palette: PALETTE,
      });
      svg.onclick = () => "value" in svg && typeof svg.value === "number" && onMark?.(svg.value);
      holder.replaceChildren(svg);
    };
    const resizes = new ResizeObserver(draw);
    resizes.observe(holder);
    draw();
    return () => resizes.disconnect();
  }, [shown, scene, marked]);
  return <div ref={box} class="picture" role="img" aria-label="A drawing of the solution" />;
}
