import { layOut } from "../../../shared/drawing/layout.ts";
import { drawSolution } from "../../../shared/drawing/solution.ts";
import { toFigure, toLabel, unitOf } from "../../../shared/drawing/text.ts";
import type { Result } from "../solve/writers.ts";
import { PALETTE, writeSvg } from "./svg.ts";

export function writeSolution(
  path: string,
  { problem, answer, instance, solution, name }: Result,
): Promise<void> {
  const { data, ids } = instance;
  const layout = layOut(instance);
  const unit = unitOf(answer.problem, data);
  const gap = answer.gap === null ? "" : `, gap ${toFigure(100 * answer.gap, 2)}%`;
  const objective = `${toFigure(answer.objective, 8)}${unit}${answer.optimal ? ", optimal" : gap}`;
  return writeSvg(path, (document) =>
    drawSolution({
      layout,
      scene: problem.contract.draw(layout, solution, instance),
      itemCount: ids.count,
      idOf: (item) => ids.at(item),
      title: `${toLabel(name, 40)}: ${answer.problem}, objective ${objective}`,
      width: 760,
      height: 560,
      palette: PALETTE,
      document,
    }),
  );
}
