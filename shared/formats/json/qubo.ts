import { EdgeCollector } from "../edge-collector.ts";
import { IdTable, numberedIds } from "../ids.ts";
import { isJsonObject } from "../json-text.ts";
import type { QuboTerms } from "../qubo.ts";
import { invalid, quote, type ReadContext } from "../reading.ts";
import { refuseLookalikes } from "../table/spellings.ts";
import { exportOf, INSTANCE_LISTS } from "./documents.ts";
import { readJsonMatrix } from "./matrix.ts";
import { type Fields, idAt, listAt, numberAt, pointerTo } from "./values.ts";

export function readJsonQubo(json: Fields, context: ReadContext): QuboTerms {
  if (exportOf(json) === "dimod") return readDimod(json, context);
  const given = INSTANCE_LISTS.filter((key) => json[key] !== undefined);
  if (String(given) === "matrix") return readMatrix(json, context);
  const stray = given.find((key) => key !== "linear" && key !== "quadratic");
  if (stray || given.length === 0) {
    const detail = `A QUBO is "linear" and "quadratic", a "matrix" Q, or dimod's JSON${stray ? `, and has no "${stray}"` : ""}.`;
    throw invalid(stray ? "wrong-format" : "missing-instance", detail, {
      pointer: `/${stray ?? "quadratic"}`,
    });
  }
  const ids = new IdTable(context.limits, "nodes");
  const edges = new EdgeCollector(context, 2);
  const squares: number[] = [];
  const lists: Fields = {
    ...json,
    linear: isJsonObject(json.linear) ? Object.entries(json.linear) : json.linear,
  };
  for (const key of given) {
    const [ends, shape] = key === "linear" ? [1, "[id, h]"] : [2, "[u, v, J]"];
    let position = 0;
    for (const term of listAt(lists, key, context.limits, "edges")) {
      if (!Array.isArray(term) || term.length !== ends + 1)
        throw invalid("invalid-value", `a ${key} term is ${shape}.`, { pointer: pointerTo(key, position) });
      const source = ids.intern(idAt("an id", term[0], key, position, 0));
      const target = ids.intern(idAt("an id", term[ends - 1], key, position, ends - 1));
      if (ends === 2 && source === target) squares.push(edges.count);
      edges.add(source, target, numberAt(term[ends], key, position++, ends));
    }
  }
  refuseLookalikes(ids, context);
  return { format: "json", data: edges.finish(ids.count), ids, squares };
}

/** x'Qx, in which every entry counts. */
function readMatrix(json: Fields, context: ReadContext): QuboTerms {
  const { size, costs } = readJsonMatrix(json, "matrix", context);
  const edges = new EdgeCollector(context, 2);
  costs.forEach((bias, at) => {
    const [row, column] = [Math.floor(at / size), at % size];
    if (bias !== 0 && bias !== Infinity) edges.add(row, column, bias);
  });
  return { format: "json", data: edges.finish(size), ids: numberedIds(size, 0), vartype: "binary" };
}

/** What `BinaryQuadraticModel.to_serializable` gives. A tuple as a label comes back as its JSON text. */
function readDimod(json: Fields, context: ReadContext): QuboTerms {
  const { limits } = context;
  const ids = new IdTable(limits, "nodes");
  for (const label of listAt(json, "variable_labels", limits, "nodes")) {
    const id = idAt(
      "an id",
      Array.isArray(label) ? JSON.stringify(label) : label,
      "variable_labels",
      ids.count,
    );
    if (!ids.add(id))
      throw invalid("duplicate-id", `The label ${quote(id)} is used twice.`, { pointer: "/variable_labels" });
  }
  const numbers = (key: string, count?: number): Float64Array => {
    const values = Float64Array.from(listAt(json, key, limits, "edges"), (value, at) =>
      numberAt(value, key, at),
    );
    if (values.length === (count ?? values.length)) return values;
    throw invalid("count-mismatch", `"${key}" has ${values.length} entries in place of ${count}.`, {
      pointer: `/${key}`,
    });
  };
  const edges = new EdgeCollector(context, 2);
  for (const [variable, bias] of numbers("linear_biases", ids.count).entries())
    edges.add(variable, variable, bias);
  const biases = numbers("quadratic_biases");
  const [heads, tails] = ["quadratic_head", "quadratic_tail"].map((key) => {
    const ends = numbers(key, biases.length);
    const stray = ends.findIndex((end) => !Number.isInteger(end) || end < 0 || end >= ids.count);
    if (stray < 0) return ends;
    throw invalid("unknown-id", `${ends[stray]} is no position in "variable_labels".`, {
      pointer: pointerTo(key, stray),
    });
  });
  for (let term = 0; term < biases.length; term++) edges.add(heads[term], tails[term], biases[term]);
  return { format: "json", data: edges.finish(ids.count), ids, vartype: json.variable_type };
}
