import type { Limits } from "../../support/limits.ts";
import { type Ids, IdTable, numberedIds } from "../ids.ts";
import { isJsonList, isJsonObject } from "../json-text.ts";
import { NumberList } from "../number-list.ts";
import { degreesFault, invalid, type Reading } from "../reading.ts";
import { type Fields, ListReader } from "./values.ts";

const LATITUDE = ["lat", "latitude"];
const LONGITUDE = ["lon", "lng", "longitude"];

export function readJsonPoints(fields: Fields, limits: Limits): Reading {
  const list = new ListReader(fields, "points", limits, "cities");
  const ownIds = new IdTable(limits, "cities");
  const [x, y] = [new Float64Array(list.length), new Float64Array(list.length)];
  const z = new NumberList(Float64Array);
  let firstKind = "";
  list.each((point, city) => {
    const { kind, steps } = describePoint(list, point);
    firstKind ||= kind;
    if (kind !== firstKind)
      throw list.fault("mixed-points", `this point has ${kind}, but the first has ${firstKind}.`);
    const values = point as Fields;
    x[city] = list.number(values[steps[0]], steps[0]);
    y[city] = list.number(values[steps[1]], steps[1]);
    if (steps.length === 3) z.push(list.number(values[steps[2]], steps[2]));
    const fault = kind === DEGREES && degreesFault(x[city], y[city]);
    if (fault) throw list.fault("invalid-value", fault, steps[Math.abs(x[city]) > 90 ? 0 : 1]);
    if (fields.nodes === undefined) list.addId(ownIds, isJsonObject(point) ? point : city);
    else if (values.id !== undefined)
      throw list.fault("conflicting-fields", 'give ids here or in "nodes", not both.', "id");
  });
  const metric = firstKind === DEGREES ? "sphere" : "euclidean";
  return {
    data: { kind: "points", metric, x, y, z: z.length > 0 ? z.finish() : null },
    ids: fields.nodes === undefined ? ownIds : readNames(fields, list.length, limits),
  };
}

interface PointForm {
  kind: string;
  steps: (string | number)[];
}

const DEGREES = "lat and lon";
const PAIR: PointForm = { kind: "x and y", steps: [0, 1] };
const NAMED_PAIR: PointForm = { ...PAIR, steps: ["x", "y"] };
const NAMED_TRIPLE: PointForm = { kind: "x, y and z", steps: ["x", "y", "z"] };

function describePoint(list: ListReader, point: unknown): PointForm {
  if (isJsonList(point) && point.length === 2) return PAIR;
  if (isJsonObject(point)) {
    const latitude = LATITUDE.find((name) => point[name] !== undefined);
    if (latitude && point.x !== undefined) {
      throw list.fault(
        "conflicting-fields",
        "this point has both x and a latitude. Keep the pair that you mean.",
      );
    }
    if (latitude)
      return { kind: DEGREES, steps: [latitude, LONGITUDE.find((name) => name in point) ?? "lon"] };
    if (point.x !== undefined) return point.z === undefined ? NAMED_PAIR : NAMED_TRIPLE;
  }
  throw list.fault("invalid-value", 'a point is [x, y], {"id", "x", "y"} or {"id", "lat", "lon"}.');
}

export function readJsonMatrix(fields: Fields, limits: Limits): Reading {
  const rows = new ListReader(fields, "matrix", limits, "matrixSize");
  const size = rows.length;
  let costs = new Float64Array(0);
  rows.each((row, from) => {
    if (!isJsonList(row)) throw rows.expected("a row of costs", row);
    if (row.length !== size) {
      throw rows.fault("not-square", `the matrix has ${size} rows, but this row has ${row.length} entries.`);
    }
    if (from === 0) costs = new Float64Array(size * size);
    for (let to = 0; to < size; to++) {
      const cost = (row as unknown[])[to];
      costs[from * size + to] = cost === null || cost === Infinity ? Infinity : rows.number(cost, to);
    }
  });
  const ids = fields.nodes === undefined ? numberedIds(size, 0) : readNames(fields, size, limits);
  return { data: { kind: "matrix", size, costs }, ids };
}

function readNames(fields: Fields, size: number, limits: Limits): Ids {
  const nodes = new ListReader(fields, "nodes", limits, "cities");
  if (nodes.length !== size) {
    throw invalid("count-mismatch", `"nodes" has ${nodes.length} ids for ${size} cities.`, {
      pointer: "/nodes",
    });
  }
  const ids = new IdTable(limits, "cities");
  nodes.each((node) => nodes.addId(ids, node));
  return ids;
}
