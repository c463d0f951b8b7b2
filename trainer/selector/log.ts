/** A training log: one /select-columns request a line, with the name of its run in "instance". */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { fault } from "../../shared/columns/request/checks.ts";
import { type ColumnsRequest, parseRequest, readRequest } from "../../shared/columns/request/read.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";

const LF = 0x0a;
const CR = 0x0d;

/** Where a line lies in the file, so that a log need not fit in memory. */
export interface LogLine {
  number: number;
  start: number;
  length: number;
}

export interface LoggedRun {
  /** Of the run's lines: it changes whenever they do. */
  digest: string;
  lines: LogLine[];
}

export interface LogIndex {
  runs: LoggedRun[];
  /** How many `features` each candidate has. */
  featureCount: number;
}

/** Checks every line, so that a fault shows before any time goes into labelling. */
export async function indexLog(file: string): Promise<LogIndex> {
  const runs = new Map<string, LoggedRun>();
  let featureCount: number | undefined;
  for await (const { line, bytes } of splitLines(file)) {
    if (bytes.length < 100 && decode(bytes).trim() === "") continue;
    const { options } = await atLine(line, () => {
      const request = parseLine(bytes);
      const { candidates } = request.iteration;
      if (candidates.costs.length === 0) return request;
      featureCount ??= candidates.featureCount;
      if (candidates.featureCount === featureCount) return request;
      const complaint = `have ${candidates.featureCount} "features" each, but earlier lines have ${featureCount}.`;
      throw fault("length-mismatch", "/candidates", complaint);
    });
    const name = String(options.instance);
    const run = runs.get(name) ?? { digest: "", lines: [] };
    runs.set(name, run);
    run.lines.push(line);
    run.digest = createHash("sha256").update(run.digest).update(bytes).digest("hex");
  }
  if (featureCount === undefined) {
    throw new EdgewiseError("invalid", "empty-log", `${file} has no iteration with candidates.`);
  }
  return { runs: [...runs.values()], featureCount };
}

export async function readLine(file: string, { start, length }: LogLine): Promise<ColumnsRequest> {
  return parseLine(await buffer(createReadStream(file, { start, end: start + length - 1 })));
}

/** Adds the line's number to any fault of the caller's that `action` finds. */
export async function atLine<Result>(line: LogLine, action: () => Result): Promise<Awaited<Result>> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof EdgewiseError)) throw error;
    throw new EdgewiseError(error.kind, error.code, error.message, { ...error.place, line: line.number });
  }
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

function parseLine(bytes: Uint8Array): ColumnsRequest {
  const request = readRequest(parseRequest(decode(bytes), NODE_LIMITS), NODE_LIMITS);
  const { master, sides, senses } = request.iteration;
  const needed = { instance: request.options.instance, master: master.costs[0], rhs: sides, senses };
  for (const [name, value] of Object.entries(needed)) {
    if (value != null) continue;
    const complaint =
      'is missing. A logged iteration needs "instance", the whole "master", "rhs" and "senses".';
    throw fault("incomplete-log", `/${name}`, complaint);
  }
  return request;
}

/** Lines end in LF, CRLF or CR. */
async function* splitLines(file: string): AsyncGenerator<{ line: LogLine; bytes: Buffer }> {
  let pieces: Buffer[] = [];
  let start = 0;
  let number = 0;
  const finish = () => {
    const bytes = Buffer.concat(pieces);
    const line = { number: ++number, start, length: bytes.length };
    pieces = [];
    start += bytes.length + 1;
    return { line, bytes };
  };
  let afterReturn = false;
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === LF && afterReturn) start++;
      else if (byte === LF || byte === CR) {
        pieces.push(chunk.subarray(from, at));
        yield finish();
      }
      if (byte === LF || byte === CR) from = at + 1;
      afterReturn = byte === CR;
    }
    pieces.push(chunk.subarray(from));
  }
  yield finish();
}
