import { readInstance, solveRequest } from "../../../shared/solve/request.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";

export const lines = (...rows) => `${rows.flat().join("\n")}\n`;

/** An instance as plain lists in the caller's ids. */
export function read(problem, body, options = {}) {
  const { data, ids: table, format, nameElement } = readInstance(problem, body, options);
  const ids = Array.from({ length: table.count }, (_, index) => table.at(index));
  if (data.kind === "points") {
    const points = ids.map((_, at) => [data.x[at], data.y[at], ...(data.z ? [data.z[at]] : [])]);
    return { format, ids, metric: data.metric, points };
  }
  if (data.kind === "matrix") {
    return {
      format,
      ids,
      matrix: ids.map((_, row) => [...data.costs.subarray(row * data.size, (row + 1) * data.size)]),
    };
  }
  if (data.kind === "sets") {
    const members = (set) => [...data.elements.subarray(data.offsets[set], data.offsets[set + 1])];
    const sets = ids.map((_, set) => members(set).map((element) => JSON.parse(nameElement(element))));
    return { format, ids, sets, costs: [...data.costs] };
  }
  const edges = [...data.sources].map((source, edge) => [
    ids[source],
    ids[data.targets[edge]],
    data.weights?.[edge] ?? 1,
  ]);
  return {
    format,
    ids,
    edges,
    directed: data.directed,
    nodeWeights: data.nodeWeights && [...data.nodeWeights],
  };
}

export function solve(problem, body, query = {}, rest = {}) {
  const options = "method" in query ? {} : { budgetMs: 2 };
  return solveRequest({ problem, body, query, options, models: new Map(), limits: WORKER_LIMITS, ...rest });
}

/** The typed error that `action` must throw. */
export function faultOf(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof EdgewiseError)) throw error;
    return { kind: error.kind, code: error.code, message: error.message, ...error.place };
  }
  throw new Error("Expected an error.");
}

export const refusal = (problem, body, options = {}) => faultOf(() => readInstance(problem, body, options));
