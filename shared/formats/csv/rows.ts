import Papa from "papaparse";
import { lineFault } from "../reading.ts";

export interface Row {
  cells: string[];
  line: number;
}

/** Stands for any run of spaces and tabs. */
export const WHITESPACE = " ";

/** papaparse gets a slice at a time, so that a large file's cells are never all in memory. */
const SLICE_CHARACTERS = 8_192;
export const LONGEST_ROW = 200_000;

/** `cells` are trimmed, and empty ones at the end dropped. `written` counts those too. */
export type RowVisitor = (cells: string[], line: number, written: number) => void;

/** Visits each row that is not blank. */
export function eachRow(text: string, delimiter: string, visit: RowVisitor): void {
  const split = rowSplitter(delimiter);
  let line = 1;
  for (let start = 0, length = SLICE_CHARACTERS; start < text.length; ) {
    const end = lineEndFrom(text, start + length);
    if (end - start > 2 * LONGEST_ROW) {
      throw lineFault(
        line,
        "row-too-long",
        `a row here or below has over ${LONGEST_ROW} characters. Is a quote left open?`,
      );
    }
    const slice = text.slice(start, end);
    const { rows, badRow, open } = split(slice);
    if (open && end < text.length) {
      length *= 2;
      continue;
    }
    const quoted = slice.includes('"');
    for (let row = 0; row < rows.length; row++, line++) {
      if (row === badRow) {
        throw lineFault(
          line,
          "bad-quotes",
          'a quoted cell is not closed properly. Write a quote inside one as "".',
        );
      }
      const cells = rows[row];
      const first = line;
      if (quoted) for (const cell of cells) if (cell.includes("\n")) line += cell.split("\n").length - 1;
      const written = cells.length;
      if (tidy(cells)) visit(cells, first, written);
    }
    // The slice's last line break left an empty row, which is the next slice's first line.
    line--;
    start = end;
    length = SLICE_CHARACTERS;
  }
}

/** The rows of a text's first lines, whatever is wrong with their quotes. */
export function peekRows(lines: { text: string; line: number }[], delimiter: string): Row[] {
  const split = rowSplitter(delimiter);
  return lines
    .map(({ text, line }) => ({ cells: split(text).rows[0] ?? [], line }))
    .filter(({ cells }) => tidy(cells));
}

function lineEndFrom(text: string, position: number): number {
  const lineBreak = /\r\n?|\n/g;
  lineBreak.lastIndex = position;
  return lineBreak.test(text) ? lineBreak.lastIndex : text.length;
}

/** `open` says that the slice ends inside a quoted cell. */
function rowSplitter(
  delimiter: string,
): (slice: string) => { rows: string[][]; badRow?: number; open: boolean } {
  // One parser serves every slice: those of Papa.parse keep their rows alive until a full garbage collection.
  // Its "fast" mode calls String.split on each line, which is the slower way in V8.
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
  return (slice) => {
    let lines = slice.replace(/\r\n?/g, "\n");
    if (delimiter === WHITESPACE) lines = lines.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(lines, 0, false);
    const open = errors.length === 1 && errors[0].code === "MissingQuotes";
    return { rows: data, badRow: errors[0]?.row, open };
  };
}

/** Returns whether anything is left. */
function tidy(cells: string[]): boolean {
  let filled = 0;
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column];
    if (cell === "") continue;
    if (!isVisible(cell.charCodeAt(0)) || !isVisible(cell.charCodeAt(cell.length - 1))) {
      // A space after the delimiter hides a cell's quotes from papaparse.
      cells[column] = cell.replace(/^\s+"(.*)"$/, "$1").trim();
      if (cells[column] === "") continue;
    }
    filled = column + 1;
  }
  if (filled < cells.length) cells.length = filled;
  return filled > 0;
}

function isVisible(code: number): boolean {
  return code > 32 && code < 127;
}

export function isComment(cells: string[]): boolean {
  const code = cells[0].charCodeAt(0);
  return (code === 35 || code === 37) && (cells.length === 1 || /^.[#%\s]/.test(cells[0]));
}
