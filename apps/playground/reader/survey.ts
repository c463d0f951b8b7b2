/** What the form can offer for a text, even one that cannot be solved as it stands. */
import { describeSize } from "../../../shared/drawing/text.ts";
import { findLayout, firstFullRow } from "../../../shared/formats/csv/layout.ts";
import { looksNumeric } from "../../../shared/formats/csv/numbers.ts";
import { numberedNames } from "../../../shared/formats/csv/table.ts";
import { readAny } from "../../../shared/formats/detect.ts";
import { emptyLog, type FormatReading, type ReadContext, textOf } from "../../../shared/formats/reading.ts";
import type { ReadReport } from "../../../shared/formats/report.ts";
import { type Cells, isBlank } from "../../../shared/formats/table/table.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import type { Task } from "../task.ts";
import { listIds, opened, read } from "./instance.ts";

export interface Survey {
  /** Both are missing if the text is refused. */
  report?: ReadReport;
  size?: string;
  columns: { name: string; sample: string }[];
  /** The ids, unless they are too many to choose from. */
  names?: string[];
  hasEdges?: boolean;
}

interface Glimpse {
  names: string[];
  sample: Cells[];
}

const MOST_NAMES = 1_000;
const MOST_COLUMNS = 50;
const ITEMS: Partial<Record<Task["problem"], string>> = { vrp: "places", qubo: "variables" };

export function survey(task: Task): Survey {
  const instance = unlessRefused(() => read(task).instance);
  const { columns = [], reading } = unlessRefused(() => glance(task)) ?? {};
  const { ids, data } = instance ?? reading ?? {};
  const { fields = {}, ignored = [] } = instance?.read ?? {};
  // A matrix's labels are no columns to choose from.
  const isCsvMatrix = reading?.format === "csv" && data?.kind === "matrix";
  const hasRoles = instance ? Object.keys(fields).length + ignored.length > 0 : !isCsvMatrix;
  return {
    hasEdges: data?.kind === "edges",
    report: instance?.read,
    size: instance && describeSize(instance.data, ITEMS[task.problem]),
    columns: hasRoles ? columns.slice(0, MOST_COLUMNS) : [],
    names: ids && ids.count <= MOST_NAMES ? listIds({ ids }).map(String) : undefined,
  };
}

/** Reads the text as places or edges, with none of the problem's own demands. */
function glance(task: Task): { columns: Survey["columns"]; reading?: FormatReading } {
  const { body, options } = opened(task);
  const { instance: source } = body;
  const context: ReadContext = {
    shape: task.problem === "setcover" && !("radius" in options) ? "sets" : "tour",
    weights: "edges",
    lists: ["durations", "sites"],
    limits: NODE_LIMITS,
    options,
    named: options.format !== undefined,
    directed: options.directed,
    log: emptyLog(),
  };
  const reading = unlessRefused(() => readAny(source, context));
  const tables: Glimpse[] = context.log.tables.map(({ header, sample }) => ({ names: header.names, sample }));
  if (tables.length === 0 && !reading && typeof source === "string")
    tables.push(...refusedTable(source, context));
  const columns = tables.flatMap(({ names, sample }) =>
    names.map((name, at) => ({
      name,
      sample: textOf(sample.find((cells) => !isBlank(cells[at]))?.[at] ?? ""),
    })),
  );
  return {
    columns: [...new Map(columns.map((column) => [column.name, column])).values()].filter(({ name }) => name),
    reading,
  };
}

/** A first row of words is offered as a header, and otherwise the columns go by their numbers. */
function refusedTable(text: string, context: ReadContext): Glimpse[] {
  const layout = findLayout(text, context);
  if (!layout || layout.kind === "matrix" || layout.sample.length === 0) return [];
  const top = firstFullRow(layout.sample);
  const isHeader = context.options.header ?? !top.cells.some(looksNumeric);
  const header = layout.header ?? (isHeader ? top : null);
  const sample = layout.sample.filter(({ line }) => line > (header?.line ?? 0)).map(({ cells }) => cells);
  return [{ names: header?.cells ?? numberedNames(layout.sample), sample }];
}

/** The service words a refusal when it is asked to solve. */
function unlessRefused<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
