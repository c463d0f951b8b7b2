import { invalid, type Needs, type ReadContext, type Reading } from "../reading.ts";
import { readJsonGraph } from "./graph.ts";
import { readJsonSets } from "./sets.ts";
import { readJsonMatrix, readJsonPoints } from "./tour.ts";
import type { Fields } from "./values.ts";

/** For each shape of problem: the lists of which a body has exactly one, and the one that may go with it. */
const LISTS: Record<Needs["shape"], { main: string[]; names: string }> = {
  graph: { main: ["edges", "links"], names: "nodes" },
  tour: { main: ["points", "matrix", "edges", "links"], names: "nodes" },
  sets: { main: ["sets"], names: "elements" },
};

export const INSTANCE_LISTS = [
  ...new Set(Object.values(LISTS).flatMap(({ main, names }) => [...main, names])),
];

export function readJson(fields: Fields, context: ReadContext): Reading {
  const { main, names } = LISTS[context.shape];
  const choices = main.map((name) => `"${name}"`).join(" or ");
  const given = INSTANCE_LISTS.filter((name) => fields[name] !== undefined && name !== names);
  const stray = given.find((name) => !main.includes(name));
  if (stray) {
    throw invalid("wrong-format", `This problem takes ${choices}, not "${stray}".`, { pointer: `/${stray}` });
  }
  const [key, second] = given;
  if (!key) {
    throw invalid("missing-instance", `The body needs ${choices}, or an instance file in "text".`, {
      pointer: `/${main[0]}`,
    });
  }
  if (second) {
    throw invalid("conflicting-fields", `Send "${key}" or "${second}", not both.`, { pointer: `/${second}` });
  }
  if (key === "sets") return readJsonSets(fields, context.limits);
  if (key === "points") return readJsonPoints(fields, context.limits);
  if (key === "matrix") return readJsonMatrix(fields, context.limits);
  return readJsonGraph(fields, key, context);
}
