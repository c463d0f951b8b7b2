import { describeSize, unitOf } from "../../../shared/drawing/text.ts";
import type { Result } from "./writers.ts";

const SHOWN_IDS = 20;

export function summarise({ answer, instance }: Result): string {
  const { data, read } = instance;
  const unit = unitOf(answer.problem, data);
  const amount = (value: number): string => `${Number(value.toPrecision(12))}${unit}`;
  const gap = answer.gap === null ? "" : ` (gap ${Number((100 * answer.gap).toPrecision(3))}%)`;
  const rows = [
    [
      "instance",
      `${answer.problem}, ${describeSize(data)}, ${read.directed ? "one-way, " : ""}read as ${read.format}`,
    ],
    [
      "fields",
      Object.entries(read.fields)
        .map(([role, name]) => `${role}=${name}`)
        .join(", "),
    ],
    ["ignored", read.ignored.map((name) => name || '""').join(", ")],
    ...read.notes.map((note) => ["note", note]),
    ["objective", `${amount(answer.objective)}${answer.optimal ? " (optimal)" : ""}`],
    ["bound", answer.optimal || answer.bound === null ? "" : amount(answer.bound) + gap],
    ...solutionRows(answer),
    ["picks", answer.trace ? listIds(answer.trace) : ""],
    ["start", `${answer.startedFrom}${answer.model ? ` (model ${answer.model.name})` : ""}`],
    ["work", `${Number(answer.usedMs.toPrecision(3))} ms, seed ${answer.seed}`],
  ];
  return rows.map(([name, text]) => (text ? `${name.padEnd(10)} ${printable(text)}\n` : "")).join("");
}

function solutionRows(answer: Result["answer"]): string[][] {
  if (!("unserved" in answer)) return [["solution", listIds(answer.solution)]];
  const rows = [
    ...answer.solution.map(({ vehicle, stops }) => ["route", `${vehicle}: ${listIds(stops)}`]),
    ...answer.unserved.map(({ id, reason }) => ["unserved", `${id}: ${reason}`]),
  ];
  const counts = `${answer.solution.length} used, ${answer.unserved.length} of the stops unserved`;
  const more = rows.length > SHOWN_IDS ? " (--json or --csv gives all)" : "";
  return [["vehicles", counts + more], ...rows.slice(0, SHOWN_IDS)];
}

function listIds(ids: unknown[]): string {
  const shown = ids.slice(0, SHOWN_IDS).join(", ");
  return ids.length > SHOWN_IDS
    ? `${shown}, ... (--json or --csv gives all ${ids.length})`
    : shown || "(empty)";
}

/** The control characters in a caller's text would be commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "?");
}
