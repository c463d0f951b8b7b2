import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import * as z from "zod";
import type { Id } from "../../../shared/formats/ids.ts";
import { invalid } from "../../../shared/formats/reading.ts";
import { readTsplibTour } from "../../../shared/formats/tsplib.ts";
import type { PreparedRequest } from "../../../shared/solve/request.ts";

/** The ids of a saved answer, a JSON list, our CSV or a TSPLIB tour. */
export async function readInitial(file: string, { problem, instance }: PreparedRequest): Promise<unknown[]> {
  const list = problem.contract.answer.solution;
  const savedSolution = z.union([list, z.object({ solution: list }).transform(({ solution }) => solution)]);
  const text = new TextDecoder().decode(await readFile(file));
  try {
    if (/^(stop[,;])?id[,;\r\n]/.test(text)) return readCsvIds(text);
    if (!/^[ \t]*TOUR_SECTION/im.test(text)) return savedSolution.parse(JSON.parse(text));
    const tour = readTsplibTour(text);
    if (instance.format === "tsplib") return tour;
    return tour.map((city) => instance.ids.at(z.int().min(1).max(instance.ids.count).parse(city) - 1));
  } catch {
    throw invalid(
      "invalid-initial",
      `${file} is not a JSON answer, a JSON list of ids, a solution in CSV or a TSPLIB tour of this instance.`,
    );
  }
}

/** Takes off the apostrophe with which the writer keeps an id from a spreadsheet's reach. */
function readCsvIds(text: string): Id[] {
  const delimiter = /^\w+;/.test(text) ? ";" : ",";
  const { data } = Papa.parse<{ id: string }>(text, { delimiter, header: true, skipEmptyLines: true });
  return data.map(({ id }) => id.replace(/^'/, ""));
}
