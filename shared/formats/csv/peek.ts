import { Tokenizer } from "../tokenizer.ts";
import { LONGEST_ROW, peekRows, type Row, WHITESPACE } from "./rows.ts";

/** Commas come after the delimiters that decimal commas go with. */
const DELIMITERS = [";", "\t", ",", "|", WHITESPACE];
const PEEKED_LINES = 16;
const PEEKED_CHARACTERS = 5 * LONGEST_ROW;

/** A text's first rows under each delimiter that it may have. `stated` says that Excel's "sep=" line gave it. */
export function peekTables(text: string): { delimiter: string; rows: Row[]; stated: boolean }[] {
  const lines = firstLines(text);
  const stated = /^"?sep=(.)"?[,;\s]*$/i.exec(lines[0]?.text ?? "")?.[1];
  if (stated) return [{ delimiter: stated, rows: peekRows(lines.slice(1), stated), stated: true }];
  // A table of one column has none.
  const delimiters = DELIMITERS.filter(
    (mark) => mark === "," || lines.some((line) => line.text.includes(mark)),
  );
  return delimiters.map((delimiter) => ({ delimiter, rows: peekRows(lines, delimiter), stated: false }));
}

/** Cut apart before the delimiter is known. papaparse cannot guess that below title rows, or beside decimal commas. */
function firstLines(text: string): { text: string; line: number }[] {
  const head = text.slice(0, PEEKED_CHARACTERS);
  const lines: { text: string; line: number }[] = [];
  const tokens = new Tokenizer(head);
  for (let counted = 0; counted < PEEKED_LINES && lines.length < 200 && !tokens.atEnd; tokens.nextLine()) {
    const first = tokens.line;
    let line = tokens.restOfLine();
    while (tokens.line < first + PEEKED_LINES && !tokens.atEnd && endsInsideQuotes(line)) {
      tokens.nextLine();
      line += `\n${tokens.restOfLine()}`;
    }
    if (line.length > LONGEST_ROW || (tokens.atEnd && head.length < text.length)) break;
    if (!/[^\s,;]/.test(line)) continue;
    lines.push({ text: line, line: first });
    // A wide matrix shows what it is in fewer rows.
    if (!/^[#%]/.test(line)) counted += 1 + Math.min(3, Math.floor(line.length / 1000));
  }
  return lines;
}

function endsInsideQuotes(line: string): boolean {
  return line.length <= LONGEST_ROW && /(^|[,;\t|])"/.test(line) && line.split('"').length % 2 === 0;
}
