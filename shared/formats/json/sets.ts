import { enforceLimit, type Limits } from "../../support/limits.ts";
import { IdTable } from "../ids.ts";
import { isJsonList, isJsonObject } from "../json-text.ts";
import { NumberList } from "../number-list.ts";
import type { Reading } from "../reading.ts";
import { type Fields, ListReader } from "./values.ts";

const MISTAKEN_FOR_COST = ["weight", "costs", "Cost", "COST", "Weight", "price"];

export function readJsonSets(fields: Fields, limits: Limits): Reading {
  const sets = new ListReader(fields, "sets", limits, "nodes");
  const ids = new IdTable(limits, "nodes");
  const elementIds = new IdTable(limits, "nodes");
  const hasUniverse = fields.elements !== undefined;
  if (hasUniverse) {
    const universe = new ListReader(fields, "elements", limits, "nodes");
    universe.each((element) => elementIds.intern(universe.id(element)));
  }

  const offsets = new Int32Array(sets.length + 1);
  const costs = new Float64Array(sets.length).fill(1);
  const elements = new NumberList(Int32Array);
  sets.each((set, position) => {
    const described = isJsonObject(set);
    const members = described ? set.elements : set;
    if (!isJsonList(members))
      throw sets.expected("a list of elements", members, described ? "elements" : undefined);
    sets.addId(ids, described ? set : position);
    if (described) {
      const mistaken = set.cost === undefined && MISTAKEN_FOR_COST.find((name) => name in set);
      if (mistaken)
        throw sets.fault("unknown-field", `a set has no "${mistaken}". Did you mean "cost"?`, mistaken);
      costs[position] = sets.amount(set.cost, "cost");
    }
    enforceLimit(limits, "nonZeros", elements.length + members.length);
    for (let member = 0; member < members.length; member++) {
      const id = sets.id((members as unknown[])[member], described ? "elements" : undefined, member);
      // An element outside the given universe need not be covered.
      const element = hasUniverse ? elementIds.indexOf(id) : elementIds.intern(id);
      if (element >= 0) elements.push(element);
    }
    offsets[position + 1] = elements.length;
  });
  return {
    data: { kind: "sets", elementCount: elementIds.count, offsets, elements: elements.finish(), costs },
    ids,
    elementIds,
  };
}
