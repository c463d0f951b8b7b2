/** Sets as a 0/1 matrix. Nothing in one says whether its rows or its columns are the sets, so `setsAre` must. */
import { transpose } from "../../graph/adjacency.ts";
import { enforceLimit } from "../../support/limits.ts";
import { looksNumeric } from "../csv/numbers.ts";
import { idsFromLabels, numberedIds } from "../ids.ts";
import { NumberList } from "../number-list.ts";
import { doubt, quote, type Reading, type SetReading, setReading, textOf } from "../reading.ts";
import { plainName, ROLES, SET_COST } from "./roles.ts";
import { type Cells, isBlank, type Table } from "./table.ts";
import { notNegative } from "./weights.ts";

const MARKED = /^(1([.,]0+)?|x|true|yes|y|✓|✔)$/i;
const UNMARKED = /^(0([.,]0+)?|false|no|n|-)$/i;
export const SETS_ARE = 'Set setsAre to "rows" or "columns", whichever are the sets to choose from';

export function isMark(cell: unknown): boolean {
  return isBlank(cell) || MARKED.test(textOf(cell)) || UNMARKED.test(textOf(cell));
}

export function isMarked(cell: unknown, table: Table, column: number): boolean {
  if (cell === "0" || cell === 0 || isBlank(cell)) return false;
  if (cell === "1" || cell === 1 || MARKED.test(textOf(cell))) return true;
  if (UNMARKED.test(textOf(cell))) return false;
  const name = table.header.list([column]);
  const detail = `expected 0 or 1 under ${name}, but found ${quote(cell)}. If it is no part of the matrix, name it in ignore, or in fields.weight if it holds costs.`;
  throw table.fault("invalid-value", detail, column);
}

/** A field for each column of the matrix. Without `labelled`, those fields have only numbers for names. */
export function readCoverage(table: Table, labelled: boolean): Reading {
  const { context, header, sample } = table;
  const { setsAre, fields } = context.options;
  if (!setsAre) throw table.fault("zero-one-rows", `this is a 0/1 matrix. ${SETS_ARE}.`);
  table.subject = "sets";
  return table.read(() => {
    const cost = setsAre === "rows" ? table.take("weight", SET_COST) : -1;
    const marksOnly = cost >= 0 && !header.isAsked("weight") && sample.every((cells) => isMark(cells[cost]));
    if (marksOnly && sample.some((cells) => !isMarked(cells[cost], table, cost))) {
      const detail = `${header.list([cost])} may hold costs or be a column of the matrix. Set fields.weight to it, or to "none".`;
      throw table.fault("ambiguous-columns", detail);
    }
    const label = header.isAsked("id") ? table.take("id") : labelColumn(table, labelled);
    if (label >= 0) table.taken.set(label, "id");
    // Any word may name an element, so only these are left to be refused as constraints.
    const columns = table
      .spare()
      .filter((column) => !/^(is )?(required|mandatory)$/.test(header.words[column]));
    for (const column of columns) table.taken.set(column, "");
    enforceLimit(context.limits, "nodes", columns.length);

    const [offsets, marks] = [new NumberList(Int32Array), new NumberList(Int32Array)];
    const costs = new NumberList(Float64Array);
    const labels: unknown[] = [];
    const isCostRow = (name: unknown): boolean =>
      setsAre === "columns" &&
      (fields?.weight
        ? name === fields.weight
        : SET_COST.names.slice(0, 4).includes(plainName(textOf(name))));
    let columnCosts: Float64Array | null = null;
    offsets.push(0);
    table.each((cells: Cells) => {
      if (label >= 0 && !columnCosts && isCostRow(cells[label])) {
        context.log.fields.weight = textOf(cells[label]);
        columnCosts = Float64Array.from(columns, (column) =>
          notNegative(table, table.number(cells, column, "a cost")),
        );
        return;
      }
      if (label >= 0 && context.options.ignore?.includes(textOf(cells[label]))) return;
      if (label >= 0) labels.push(cells[label]);
      for (let at = 0; at < columns.length; at++)
        if (isMarked(cells[columns[at]], table, columns[at])) marks.push(at);
      enforceLimit(context.limits, "nonZeros", marks.length);
      enforceLimit(context.limits, "nodes", offsets.length);
      offsets.push(marks.length);
      costs.push(cost < 0 ? 1 : notNegative(table, table.number(cells, cost, "a cost")));
    });
    const tops = columns.map((column) => header.names[column]);
    const rows = setReading(
      { offsets: offsets.finish(), targets: marks.finish() },
      costs.finish(),
      label >= 0 ? idsFromLabels(labels, context) : numberedIds(costs.length, 0),
      labelled ? idsFromLabels(tops, context, "Columns") : numberedIds(columns.length, 0),
    );
    return orient(rows, table, columnCosts);
  });
}

/** The first column if it holds no marks, or else one of words that all differ. -1 if there is none. */
function labelColumn(table: Table, labelled: boolean): number {
  const { header, sample } = table;
  const names = ["", ...ROLES.id.names, ...ROLES.set.names, ...ROLES.element.names];
  const isFirst = (labelled && names.includes(header.plain[0])) || sample.some((cells) => !isMark(cells[0]));
  const isWord = (cell: unknown): boolean => !isMark(cell) && !looksNumeric(textOf(cell));
  const differs = (column: number): boolean =>
    sample.length > 2 && new Set(sample.map((cells) => cells[column]).filter(isWord)).size === sample.length;
  return isFirst && !table.taken.has(0) ? 0 : (table.spare().find(differs) ?? -1);
}

/** `rows` takes the matrix's rows as the sets. */
export function orient(rows: SetReading, table: Table, columnCosts: Float64Array | null = null): Reading {
  if (table.context.options.setsAre === "rows") return rows;
  const { elementCount, offsets, elements, costs } = rows.data;
  if (costs.some((cost) => cost !== 1))
    throw table.fault(
      "conflicting-fields",
      'the rows have costs, so they are the sets, but setsAre is "columns".',
    );
  const turned = transpose({ offsets, targets: elements }, elementCount);
  return setReading(turned, columnCosts ?? new Float64Array(elementCount).fill(1), rows.elementIds, rows.ids);
}

/** Equally long lists of three or more 0s and 1s are the rows of a matrix, not sets of the elements 0 and 1. */
export function refuseMarks({ data: { offsets }, elementIds }: SetReading, table: Table): void {
  const width = offsets[1] ?? 0;
  const marks = [0, 1].filter((mark) => elementIds.indexOf(mark) >= 0).length;
  if (width < 3 || marks < elementIds.count || offsets.some((offset, set) => offset !== set * width)) return;
  doubt(
    table.context,
    "zero-one-rows",
    `these sets look like the rows of a 0/1 matrix. ${SETS_ARE}`,
    table.place(),
  );
}
