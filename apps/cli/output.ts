import { accessSync, constants, fstatSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { invalid } from "../../shared/formats/reading.ts";

/** Fails before the solve, so that no result is lost, and never lets the answer replace its own instance. */
export function checkOutputPath(path: string, input: string | undefined): void {
  const target = statSync(path, { throwIfNoEntry: false, bigint: true });
  // Replacing a file needs only its folder's consent, which would defeat a write protection.
  if (target) accessSync(path, constants.W_OK);
  if (!target || target.isFile()) accessSync(dirname(resolve(path)), constants.W_OK);
  const source =
    input === undefined
      ? fstatSync(0, { bigint: true })
      : statSync(input, { bigint: true, throwIfNoEntry: false });
  if (target?.isDirectory()) throw invalid("invalid-option", `${path} is a folder. Name a file in it.`);
  if (target?.isFile() && target.dev === source?.dev && target.ino === source.ino) {
    throw invalid("invalid-option", `${path} is the instance itself. Write to another file.`);
  }
}

/** The extension keeps a drawing from replacing some other file, as `--plot cities.csv` would. */
export function checkPlotPath(path: string, input: string | undefined): void {
  checkOutputPath(path, input);
  if (!/\.svg$/i.test(path)) throw invalid("invalid-option", "End --plot in .svg.");
}
