import { appendFileSync, closeSync, existsSync, openSync, readSync, statSync, truncateSync } from "node:fs";
import type { ColumnRequest } from "../../../shared/colgen/strategy.ts";
import { invalid } from "../../../shared/formats/reading.ts";

/** Returns a function that appends one iteration. Fails now if the file cannot take any. */
export function openLog(path: string, instance: string): (request: ColumnRequest) => void {
  if (existsSync(path) && !startsLikeLog(path)) {
    throw invalid("invalid-option", `${path} holds something other than a log. Name another file.`);
  }
  appendFileSync(path, "");
  return (request) => {
    // Only the service's own state means something to the trainer.
    const state = typeof request.state === "string" ? request.state : undefined;
    appendWhole(path, `${JSON.stringify({ version: 1, instance, ...request, state })}\n`);
  };
}

/** On a full disk, takes back the part that fitted: the trainer could not read it, nor the line after it. */
function appendWhole(path: string, line: string): void {
  const before = statSync(path);
  try {
    appendFileSync(path, line);
  } catch (error) {
    if (before.isFile()) truncateSync(path, before.size);
    throw error;
  }
}

function startsLikeLog(path: string): boolean {
  const file = openSync(path, "r");
  try {
    const start = Buffer.alloc(64);
    return readSync(file, start) === 0 || /^\{"version": ?\d+, ?"instance"/.test(start.toString());
  } finally {
    closeSync(file);
  }
}
