/** Many instances on every core, with a line for each in their order. */
import { availableParallelism } from "node:os";
import { writeWhole } from "../../../node/files.ts";
import { listInstances, noInstances } from "../../../node/instances.ts";
import { toFigure } from "../../../shared/drawing/text.ts";
import type { Cell } from "../../../shared/problems/contract.ts";
import { toCsv } from "../../../shared/results/csv.ts";
import { describeFailure, type Failure } from "../failure.ts";
import { printable } from "./summary.ts";
import type { Solved, Task } from "./task.ts";
import { withThreads } from "./threads.ts";

/** How many instances, for each thread, may be started before an earlier one's line is written. */
const LEAD = 16;
const COLUMNS = ["instance", "objective", "bound", "gap", "optimal", "usedMs", "solution", "error"];

type Entry = { name: string } & (Pick<Solved, "answer"> | { failure: Failure });

export async function runBatch(
  files: string[],
  { kind, out, ...common }: Omit<Task, "source">,
): Promise<void> {
  const entries: Entry[] = [];
  const record = (entry: Entry): void => {
    if ("failure" in entry) process.exitCode ??= entry.failure.exitCode;
    if (out || kind === "csv") entries.push(entry);
    if (out || !kind) process.stdout.write(summaryLine(entry));
    else if (kind === "json") process.stdout.write(jsonLine(entry));
  };
  const threads = availableParallelism();
  await withThreads(threads, async (solve, signal) => {
    const underWay: Promise<Entry>[] = [];
    for await (const source of listInstances(files)) {
      if (signal.aborted) break;
      const { name } = source;
      underWay.push(
        solve({ ...common, source }).then(
          ({ answer }) => ({ name, answer }),
          (error) => ({ name, failure: describeFailure(error) }),
        ),
      );
      if (underWay.length > LEAD * threads) record(await (underWay.shift() as Promise<Entry>));
    }
    if (underWay.length === 0 && !signal.aborted) throw noInstances(files.join(", ") || "The folder");
    for (const entry of underWay) record(await entry);
  });
  const text = kind === "csv" ? toCsv(COLUMNS, entries.map(cellsOf)) : entries.map(jsonLine).join("");
  if (out) await writeWhole(out, text);
  else process.stdout.write(text);
}

function summaryLine(entry: Entry): string {
  if ("failure" in entry) return `${printable(`${entry.name}  error: ${entry.failure.detail}`)}\n`;
  const { objective, optimal, gap } = entry.answer;
  const quality = optimal ? " (optimal)" : gap === null ? "" : ` (gap ${toFigure(100 * gap, 3)}%)`;
  return `${printable(entry.name)}  ${Number(objective.toPrecision(12))}${quality}\n`;
}

function jsonLine(entry: Entry): string {
  const rest =
    "failure" in entry ? { error: { code: entry.failure.code, detail: entry.failure.detail } } : entry.answer;
  return `${JSON.stringify({ instance: entry.name, ...rest })}\n`;
}

function cellsOf(entry: Entry): Cell[] {
  if ("failure" in entry) return [entry.name, null, null, null, null, null, null, entry.failure.detail];
  const { objective, bound, gap, optimal, usedMs, solution } = entry.answer;
  return [entry.name, objective, bound, gap, optimal ? "yes" : "no", usedMs, JSON.stringify(solution), null];
}
