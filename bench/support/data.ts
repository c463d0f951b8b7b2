import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";

/** The rows of a CSV file with a header, such as best-known.csv or peers.csv. */
export function readCsv<Row>(...path: string[]): Row[] {
  const text = readFileSync(join(...path), "utf8");
  return Papa.parse<Row>(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

/** The reference value of each file in one folder of the benchmark data. */
export function readBestKnown(data: string, folder: string): Map<string, number> {
  const rows = readCsv<{ file: string; value: number }>(data, folder, "best-known.csv");
  return new Map(rows.map(({ file, value }) => [file, value]));
}
