import { rowCount, transpose } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { valuesAt } from "../common/subsets.ts";
import type { SetCoverInstance } from "./instance.ts";

/** The instance on some of its sets and, if given, some of its elements, numbered by their places. */
export function restrict(
  { columns, rows, costs }: SetCoverInstance,
  sets: Int32Array,
  elements: Int32Array | null,
  work: Work,
): SetCoverInstance {
  const count = elements ? elements.length : rowCount(rows);
  if (sets.length === costs.length && count === rowCount(rows)) return { columns, rows, costs };
  const places = new Int32Array(rowCount(rows)).fill(-1);
  for (let at = 0; at < count; at++) places[elements ? elements[at] : at] = at;
  let entries = 0;
  for (let at = 0; at < sets.length; at++)
    entries += columns.offsets[sets[at] + 1] - columns.offsets[sets[at]];
  const offsets = new Int32Array(sets.length + 1);
  const targets = new Int32Array(entries);
  let end = 0;
  for (let at = 0; at < sets.length; at++) {
    for (let entry = columns.offsets[sets[at]]; entry < columns.offsets[sets[at] + 1]; entry++) {
      const place = places[columns.targets[entry]];
      if (place >= 0) targets[end++] = place;
    }
    offsets[at + 1] = end;
  }
  const kept = { offsets, targets: targets.subarray(0, end) };
  work.spend(3000 + 4 * places.length + 20 * sets.length + 2 * entries + 4 * end);
  return { columns: kept, rows: transpose(kept, count), costs: valuesAt(costs, sets) };
}
