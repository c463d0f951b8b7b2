import { type Adjacency, rowCount, sequence, transpose, withoutRepeats } from "../../graph/adjacency.ts";
import { EdgewiseError } from "../../support/errors.ts";
import { requireCosts, requireKind, toFlags } from "../common/subsets.ts";
import type { SetCoverInput, SetCoverInstance } from "./instance.ts";

/** An error never echoes much of a body. */
const MOST_LISTED = 100;
const NONE = new Int32Array(0);

export function buildSetCover(input: SetCoverInput): SetCoverInstance {
  const { include = NONE, exclude = NONE, nameItem } = input;
  const { elementCount, offsets, elements, costs } = requireKind(input.data, "sets");
  requireCosts(costs, nameItem);
  const sent = withoutRepeats({ offsets, targets: elements }, elementCount);
  const columns = include.length + exclude.length > 0 ? forced(sent, elementCount, include, exclude) : sent;
  const rows = transpose(columns, elementCount + include.length);
  const lost = sequence(elementCount).filter(
    (element) => rows.offsets[element] === rows.offsets[element + 1],
  );
  if (lost.length > 0) throw noCover(input, lost);
  return { columns, rows, costs };
}

/** An excluded set loses its elements, and an included one gets an element that no other holds. */
function forced(sent: Adjacency, elementCount: number, include: Int32Array, exclude: Int32Array): Adjacency {
  const setCount = rowCount(sent);
  const [included, excluded] = [toFlags(include, setCount), toFlags(exclude, setCount)];
  const offsets = new Int32Array(setCount + 1);
  const targets = new Int32Array(sent.targets.length + include.length);
  for (let set = 0, end = 0, next = elementCount; set < setCount; set++) {
    const last = excluded[set] ? 0 : sent.offsets[set + 1];
    for (let entry = sent.offsets[set]; entry < last; entry++) targets[end++] = sent.targets[entry];
    if (included[set]) targets[end++] = next++;
    offsets[set + 1] = end;
  }
  return { offsets, targets: targets.subarray(0, offsets[setCount]) };
}

function noCover({ data, exclude, nameElement }: SetCoverInput, lost: Int32Array): EdgewiseError {
  const names = Array.from(lost.subarray(0, MOST_LISTED), (element) => nameElement(element)).join(", ");
  const more = lost.length > MOST_LISTED ? ` and ${lost.length - MOST_LISTED} more` : "";
  const them = lost.length > 1 ? "them" : "it";
  let cure = `Add ${them} to a set, or leave ${them} out.`;
  if ("places" in data) cure = `Raise "radius", add sites, or leave ${them} out.`;
  if (exclude?.length) cure = `Shorten "exclude", or leave ${them} out.`;
  return new EdgewiseError(
    "unsolved",
    "no-solution-exists",
    `No solution exists: nothing covers ${names}${more}. ${cure}`,
  );
}
