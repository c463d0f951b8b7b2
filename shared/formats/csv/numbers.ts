import { parseDecimal } from "../decimal.ts";
import { LARGEST_NUMBER, lineFault, quote } from "../reading.ts";

type Mark = "." | ",";

/** One separator before three digits: a decimal mark in one country, thousands in another. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const WRITTEN_WITH: Record<Mark, RegExp> = {
  ".": /^[+-]?(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?([eE][+-]?\d+)?$/,
  ",": /^[+-]?(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d*)?([eE][+-]?\d+)?$/,
};

/** Reads numbers as spreadsheets write them, and learns a file's decimal mark from its clear cases. */
export class CellNumbers {
  private readonly delimiter: string;
  /** Known on a second reading only. */
  private readonly mark: Mark | null;
  private readonly seen = { ".": false, ",": false };
  /** The first cell with each separator that could be read either way. */
  private readonly doubts = new Map<Mark, { cell: string; line: number }>();

  constructor(delimiter: string, mark: Mark | null = null) {
    this.delimiter = delimiter;
    this.mark = mark;
  }

  /** `small` says that the value is below 1,000, so that a separator can only be the decimal mark. */
  read(cell: string | undefined, what: string, line: number, small = false): number {
    const value = this.parse(cell ?? "", line, small);
    if (Math.abs(value) <= LARGEST_NUMBER) return value;
    if (!cell) throw lineFault(line, "missing-value", `expected ${what}, but the cell is empty.`);
    const size = Number.isNaN(value) ? "" : ` of at most ${LARGEST_NUMBER}`;
    throw lineFault(line, "invalid-value", `expected ${what}${size}, but found ${quote(cell)}.`);
  }

  /**
   * Doubtful separators were taken as decimal marks. Returns null if the file bears that out, or the
   * numbers to read it again with if it shows them to be thousands. Throws if it shows neither.
   */
  correction(): CellNumbers | null {
    for (const [mark, { cell, line }] of this.doubts) {
      const other = mark === "." ? "," : ".";
      if (this.seen[mark]) continue;
      if (this.seen[other]) return new CellNumbers(this.delimiter, other);
      // Spreadsheets use semicolons where the decimal mark is a comma.
      if (mark === (this.delimiter === ";" ? "," : ".")) continue;
      const [decimal, thousands] = [`${cell}0`, cell.replace(mark, "")];
      throw lineFault(
        line,
        "ambiguous-number",
        `${quote(cell)} may have a decimal mark or a thousands separator. Write ${decimal} or ${thousands}, and likewise below.`,
      );
    }
    return null;
  }

  private parse(cell: string, line: number, small: boolean): number {
    const plain = parseDecimal(cell);
    if (!Number.isNaN(plain) && this.mark !== "," && (this.seen["."] || !cell.includes("."))) return plain;
    const written = bare(cell);
    let mark: Mark;
    if (EITHER_WAY.test(written)) {
      const separator = written.includes(",") ? "," : ".";
      mark = small ? separator : (this.mark ?? separator);
      if (small) this.seen[mark] = true;
      else if (!this.doubts.has(separator)) this.doubts.set(separator, { cell: written, line });
    } else {
      mark = WRITTEN_WITH["."].test(written) ? "." : ",";
      if (!WRITTEN_WITH[mark].test(written)) return Number.NaN;
      if (/[.,]/.test(written)) this.seen[mark] = true;
    }
    return parseDecimal(written.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", "."));
  }
}

export function looksNumeric(cell: string): boolean {
  const written = bare(cell);
  return /\d/.test(written) && (WRITTEN_WITH["."].test(written) || WRITTEN_WITH[","].test(written));
}

/** Without a currency or degree sign, and with plain spaces and minus. */
function bare(cell: string): string {
  return cell
    .replace(/\s/g, " ")
    .replace("−", "-")
    .replace(/^(-?)[$€£] ?| ?[$€£°]$/, "$1");
}
