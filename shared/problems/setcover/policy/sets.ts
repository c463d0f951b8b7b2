import type { SetData } from "../../../graph/instance-data.ts";
import type { Random } from "../../../support/random.ts";

export function setsOf(members: number[][], elementCount: number, costs: Float64Array): SetData {
  const offsets = new Int32Array(members.length + 1);
  members.forEach((elements, set) => {
    offsets[set + 1] = offsets[set] + elements.length;
  });
  return { kind: "sets", elementCount, offsets, elements: Int32Array.from(members.flat()), costs };
}

/** Each set holds each element with the given chance, and every element is in two sets at least. */
export function randomSets(
  random: Random,
  costs: Float64Array,
  elementCount: number,
  density: number,
): SetData {
  const members = Array.from(costs, (): number[] => []);
  for (let element = 0; element < elementCount; element++) {
    const holders = new Set<number>();
    for (let set = 0; set < costs.length; set++) if (random.float() < density) holders.add(set);
    while (holders.size < Math.min(2, costs.length)) holders.add(random.below(costs.length));
    for (const set of holders) members[set].push(element);
  }
  return setsOf(members, elementCount, costs);
}
