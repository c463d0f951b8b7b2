import type { FaultPlace } from "../../support/errors.ts";
import { lineFault, quote, type ReadContext } from "../reading.ts";
import { Header } from "../table/header.ts";
import { type Cells, Table } from "../table/table.ts";
import type { Layout } from "./layout.ts";
import { CellNumbers, looksNumeric } from "./numbers.ts";
import { eachRow, isComment, type RowVisitor } from "./rows.ts";

/** Delimited text as a table. With no header, its fields are named by their numbers from 1. */
export class CsvTable extends Table {
  readonly sample: string[][];
  readonly textual = true;
  readonly ownsIds = false;
  readonly layout: Layout;
  readonly text: string;
  private numbers: CellNumbers;
  private readonly firstLine: number;
  private line: number;

  constructor(text: string, layout: Layout, context: ReadContext) {
    const { header, sample, fixed } = layout;
    super(new Header(header?.cells ?? numberedNames(sample), context.options, fixed), context);
    this.text = text;
    this.layout = layout;
    this.sample = sample.map(({ cells }) => cells);
    this.numbers = new CellNumbers(layout.delimiter);
    this.firstLine = (header ?? sample[0]).line;
    this.line = this.firstLine;
    if (header && sample.length === 0)
      throw lineFault(header.line, "empty-body", "the table has this header, but no rows.");
  }

  each(visit: (cells: string[]) => void): void {
    this.eachRow(this.header.names.length, visit);
  }

  /** Visits the rows of data, none wider than `width`. Titles, remarks and repeats of the header are skipped. */
  eachRow(width: number, visit: RowVisitor): void {
    const { delimiter, header, kind } = this.layout;
    const firstLine = this.firstLine + (header ? 1 : 0);
    const names = header?.cells ?? [];
    eachRow(this.text, delimiter, (cells, line, written) => {
      if (line < firstLine) return;
      this.line = line;
      if (isComment(cells) && this.isRemark(cells, written, width)) return;
      // A matrix's row may be equal to its labels.
      if (cells[0] === names[0] && kind !== "matrix" && isSame(cells, names)) return;
      if (cells.length > width) {
        const detail = `this row has ${cells.length} cells, but the table has ${width} columns. Quote any cell that holds ${quote(delimiter)}.`;
        throw lineFault(line, "uneven-rows", detail);
      }
      // Where cells may be empty, a line of text below the table would pass for a row.
      if (written === 1 && width > 1 && kind !== "matrix")
        throw lineFault(
          line,
          "missing-value",
          `the row ${quote(cells[0])} has one cell, but the table has ${width} columns. Remove the row if it is a note or a total.`,
        );
      visit(cells, line, written);
    });
    this.line = this.firstLine;
  }

  number(cells: Cells, column: number, what: string, small = false): number {
    return this.numbers.read(cells[column] as string | undefined, what, this.line, small);
  }

  id(cells: Cells, column: number, what: string): string {
    if (cells[column]) return cells[column] as string;
    throw this.fault(
      "missing-value",
      `expected ${what}, but the cell is empty. Remove the row if it is a note or a total.`,
    );
  }

  place(): FaultPlace {
    return { line: this.line };
  }

  protected revise(failed: boolean): boolean {
    this.line = this.firstLine;
    const corrected = failed ? null : this.numbers.correction();
    this.numbers = corrected ?? this.numbers;
    return corrected !== null;
  }

  /** A remark with the cells of a row may be a row whose name starts with #. */
  private isRemark(cells: string[], written: number, width: number): boolean {
    const { named, options } = this.context;
    const mayBeRow =
      cells.length === width ||
      (cells.length > 1 && cells.length < width && (written === width || cells.some(looksNumeric)));
    if (!mayBeRow || options.comments) return true;
    if (named || options.comments === false) return false;
    const detail = `${quote(cells[0])} may start a remark or a row of data. Set comments to false if rows that start with # or % are data, or to true if they are not.`;
    throw this.fault("ambiguous-format", detail);
  }
}

export function numberedNames(rows: { cells: string[] }[]): string[] {
  return Array.from({ length: Math.max(0, ...rows.map(({ cells }) => cells.length)) }, (_, column) =>
    String(column + 1),
  );
}

function isSame(cells: string[], names: string[]): boolean {
  return cells.length === names.length && cells.every((cell, at) => cell === names[at]);
}
