import { transpose, withoutRepeats } from "../../graph/adjacency.ts";
import { EdgewiseError } from "../../support/errors.ts";
import { requireCosts, requireKind } from "../common/subsets.ts";
import type { Input } from "../problem.ts";
import type { SetCoverInstance } from "./instance.ts";

export function buildSetCover({ data, nameItem, nameElement }: Input): SetCoverInstance {
  const { elementCount, offsets, elements, costs } = requireKind(data, "sets");
  requireCosts(costs, nameItem);
  const columns = withoutRepeats({ offsets, targets: elements }, elementCount);
  const rows = transpose(columns, elementCount);
  for (let element = 0; element < elementCount; element++) {
    if (rows.offsets[element] < rows.offsets[element + 1]) continue;
    throw new EdgewiseError(
      "unsolved",
      "no-solution-exists",
      `No cover exists: the element ${nameElement(element)} is in no set. Add it to a set, or leave it out.`,
    );
  }
  return { columns, rows, costs };
}
