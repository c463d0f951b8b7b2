import type { MatrixData } from "../../graph/instance-data.ts";
import { numberedIds } from "../ids.ts";
import { isJsonList } from "../json-text.ts";
import { invalid, LARGEST_NUMBER, quote, type ReadContext, type Reading } from "../reading.ts";
import { readNodes } from "../table/nodes.ts";
import { type Fields, FORMS, jsonTable, listAt, pointerTo } from "./values.ts";

/** Where a document keeps a row's entries, and an entry's cost. Null is no arc. */
export interface MatrixForm {
  row?: (row: unknown) => unknown;
  entry?: (entry: unknown) => unknown;
}

export function readJsonMatrix(
  fields: Fields,
  key: string,
  { limits }: ReadContext,
  form: MatrixForm = {},
): MatrixData {
  const rows = listAt(fields, key, limits, "matrixSize");
  const size = rows.length;
  let costs = new Float64Array(0);
  let from = 0;
  for (const item of rows) {
    const row = form.row ? form.row(item) : item;
    if (!isJsonList(row))
      throw invalid("invalid-value", `expected a row of costs, but found ${quote(row)}.`, {
        pointer: pointerTo(key, from),
      });
    if (row.length !== size) {
      const detail = `the matrix has ${size} rows, but this row has ${row.length} entries.`;
      throw invalid("not-square", detail, { pointer: pointerTo(key, from) });
    }
    if (from === 0) costs = new Float64Array(size * size);
    for (let to = 0; to < size; to++) {
      const cost = form.entry ? form.entry((row as unknown[])[to]) : (row as unknown[])[to];
      if (typeof cost === "number" && Math.abs(cost) <= LARGEST_NUMBER) costs[from * size + to] = cost;
      else if (cost === null || cost === Infinity) costs[from * size + to] = Infinity;
      else {
        const detail = `expected a number of at most ${LARGEST_NUMBER}, or null for no arc, but found ${quote(cost)}.`;
        throw invalid("invalid-value", detail, { pointer: pointerTo(key, from, to) });
      }
    }
    from++;
  }
  return { kind: "matrix", size, costs };
}

/** The ids that "nodes" gives to a matrix's rows or to points, or else their positions. */
export function readNames(fields: Fields, size: number, context: ReadContext): Omit<Reading, "data"> {
  if (fields.nodes === undefined) return { ids: numberedIds(size, 0) };
  const list = listAt(fields, "nodes", context.limits, "cities");
  if (list.length !== size)
    throw invalid("count-mismatch", `"nodes" has ${list.length} ids for ${size} cities.`, {
      pointer: "/nodes",
    });
  const { ids, table, positions } = readNodes(jsonTable(list, "nodes", FORMS.nodes, context), {
    guess: true,
  });
  return { ids, items: { table }, ...(positions && { positions }) };
}
