import type { JsonList } from "../json-text.ts";
import { type FormatReading, invalid, type Needs, type ReadContext, type Reading } from "../reading.ts";
import { SETS_ARE } from "../table/coverage.ts";
import { SITING } from "../table/kind.ts";
import { readPlaces } from "../table/places.ts";
import { readTable } from "../table/read.ts";
import { readSets } from "../table/sets.ts";
import { exportOf, INSTANCE_LISTS } from "./documents.ts";
import { isRouteMatrix, readEngineMatrix, readRouteMatrix } from "./engines.ts";
import { readGeoJson } from "./geojson.ts";
import { readJsonGraph } from "./graph.ts";
import { readJsonMatrix, readNames } from "./matrix.ts";
import { type Fields, FORMS, idAt, jsonTable, listAt } from "./values.ts";

/** For each shape of problem: the lists of which a body has exactly one, and the one that may go with it. */
const LISTS: Record<Needs["shape"], { main: string[]; names: string }> = {
  graph: { main: ["edges", "links"], names: "nodes" },
  tour: { main: ["points", "matrix", "edges", "links"], names: "nodes" },
  sets: { main: ["sets", "matrix"], names: "elements" },
};

export function readJson(json: Fields, context: ReadContext): FormatReading {
  const exported = exportOf(json);
  if (exported === "dimod" || json.quadratic !== undefined || json.linear !== undefined)
    throw invalid("wrong-format", "This is a QUBO or an Ising model. Send it to /solve/qubo.");
  if (exported && context.shape !== "tour") {
    const advice = context.shape === "sets" && exported === "geojson" ? ` ${SITING}` : "";
    const title = exported === "geojson" ? "GeoJSON" : "a routing engine's matrix";
    throw invalid("wrong-format", `This problem cannot be read from ${title}, which gives places.${advice}`);
  }
  if (exported === "geojson") return { ...readGeoJson(json, context), format: "geojson" };
  if (exported) return { ...readEngineMatrix(json, exported, context), format: "json" };
  const reading =
    json.records === undefined ? readLists(json, context) : readRecords(json.records as JsonList, context);
  return { format: "json", ...reading };
}

function readRecords(records: JsonList, context: ReadContext): Reading {
  if (context.shape === "tour" && isRouteMatrix(records)) return readRouteMatrix(records, context);
  return readTable(jsonTable(records, null, FORMS.records, context));
}

function readLists(json: Fields, context: ReadContext): Reading {
  const key = mainList(json, context);
  if (context.shape === "sets") return readJsonSets(json, key, context);
  if (key === "matrix") {
    const data = readJsonMatrix(json, key, context);
    return { data, ...readNames(json, data.size, context) };
  }
  if (key !== "points") return readJsonGraph(json, key, context);
  const table = jsonTable(listAt(json, key, context.limits, "cities"), key, FORMS.points, context);
  const places = readPlaces(table);
  if (json.nodes === undefined) return places;
  const own = table.header.names.indexOf("id");
  if (own >= 0) throw table.fault("conflicting-fields", 'give ids here or in "nodes", not both.', own);
  return { ...places, ids: readNames(json, places.ids.count, context).ids };
}

function mainList(json: Fields, { shape, lists = [] }: ReadContext): string {
  const { main, names } = LISTS[shape];
  const choices = main.map((name) => `"${name}"`).join(" or ");
  const given = INSTANCE_LISTS.filter(
    (name) => json[name] !== undefined && name !== names && !lists.includes(name),
  );
  const stray = given.find((name) => !main.includes(name));
  if (stray)
    throw invalid("wrong-format", `This problem takes ${choices}, not "${stray}".`, { pointer: `/${stray}` });
  const [key, second] = given;
  if (!key)
    throw invalid("missing-instance", `The body needs ${choices}, or an instance file in "text".`, {
      pointer: `/${main[0]}`,
    });
  if (second)
    throw invalid("conflicting-fields", `Send "${key}" or "${second}", not both.`, { pointer: `/${second}` });
  return key;
}

function readJsonSets(json: Fields, key: string, context: ReadContext): Reading {
  const { limits, options } = context;
  if (key === "matrix" && !options.setsAre)
    throw invalid("zero-one-rows", `A set cover's "matrix" is a 0/1 matrix. ${SETS_ARE}.`, {
      pointer: "/matrix",
    });
  const table = jsonTable(listAt(json, key, limits, "nodes"), key, FORMS.sets, context);
  if (json.elements === undefined) return readSets(table);
  const universe = Array.from(listAt(json, "elements", limits, "nodes"), (element, position) =>
    idAt("an element", element, "elements", position),
  );
  return readSets(table, universe);
}
