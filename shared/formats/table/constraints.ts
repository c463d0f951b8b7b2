/** Fields that state a constraint. One that no reader took is refused, since the answer might break it. */
import { textOf } from "../reading.ts";
import { isBlank, type Table } from "./table.ts";

const FORCED =
  /^(is )?(required|mandatory|compulsory|optional|must( \w+)*|forced?( \w+)?|fixed|pinned|locked|forbidden|banned|blocked|(always )?(in|ex)cluded?)$/;
const RELATED =
  /^(requires|depends( on)?|conflicts?( with)?|excludes|preced\w+|predecessors?|successors?|(visit )?(before|after))$/;
const CAPACITY = /\bcapacity\b/;
const DEMAND = /\bdemands?\b/;
const SKILLS = /\bskills?\b/;
/** These count only where they hold a number or a time: "Service" may as well be a kind of shop. */
const LOADS_AND_TIMES = anyOf(
  DEMAND,
  /^(load|pickup|delivery|prize|penalty)$/,
  /^(pickup|delivery) (qty|quantity|amount|time|from|to|by|start|end|slot)/,
  /window|\btw\b|^tw(start|end|open|close|[12ab])$|time ?slot|earliest|latest|deadline|appointment/,
  /^(ready|due|release|start|end)( ?(time|date))?$/,
  /^(time|open|available|deliver|arrive) (from|to|until|by|after|before)$|^(from|to) time$/,
  /^(opens?|opening|closes?|closing)( (at|time|times|hours))?$/,
  /^(service|dwell|unload|unloading)( ?(time|duration|min|mins|minutes|seconds|s)\b.*)?$/,
);
const ONE_WAY_COST = /\b(reverse|backward)\b/;

const NOTHING = /^(|0|0[.,]0+|false|no|n|none|null|nan?|n\/a|-|\[\])$/i;

export function isConstraint(table: Table, column: number): boolean {
  return constraintTest(table, table.header.words[column]) !== null;
}

/** If a field of this name is a constraint, what tells that a cell states it. */
function constraintTest({ subject, context }: Table, words: string): ((cell: unknown) => boolean) | null {
  // "required: true" is what a tour does anyway.
  if (context.shape === "tour" && subject !== "edges") {
    if (/^(is )?(required|mandatory|compulsory|included?)$/.test(words))
      return (cell) => !isBlank(cell) && !isSet(cell);
    if (LOADS_AND_TIMES.test(words)) return (cell) => isSet(cell) && /\d/.test(textOf(cell));
    if (SKILLS.test(words)) return isSet;
  }
  if (/^(is )?optional$/.test(words) && context.shape !== "tour")
    return (cell) => !isBlank(cell) && !isSet(cell);
  const patterns = [FORCED, RELATED];
  if (subject === "edges" && context.weights === "edges") patterns.push(ONE_WAY_COST);
  if (context.shape === "sets") patterns.push(CAPACITY);
  if (subject === "sets") patterns.push(DEMAND);
  if (
    subject === "nodes" &&
    context.shape === "graph" &&
    context.weights === "edges" &&
    /\bweight\b/.test(words)
  )
    return (cell) => !isBlank(cell) && Number(textOf(cell)) !== 1;
  return patterns.some((pattern) => pattern.test(words)) ? isSet : null;
}

export function refuseConstraints(table: Table): void {
  if (table.subject === null) return;
  const { header, context } = table;
  const tests = table.spare().flatMap((column) => {
    const test = constraintTest(table, header.words[column]);
    return test ? [{ column, test, met: false }] : [];
  });
  if (tests.length === 0) return;
  table.each((cells) => {
    for (const entry of tests) entry.met ||= entry.test(cells[entry.column]);
  });
  const columns = tests.filter(({ met }) => met).map(({ column }) => column);
  if (columns.length === 0) return;
  const isAny = (pattern: RegExp): boolean => columns.some((column) => pattern.test(header.words[column]));
  let cure = "";
  if (context.fleet) cure = " Give each a role with fields.";
  else if (context.shape === "tour" && (isAny(LOADS_AND_TIMES) || isAny(SKILLS)))
    cure = " /solve/vrp plans with loads, time windows, service times and skills.";
  else if (context.weights !== "edges" && isAny(FORCED))
    cure = ' The options "include" and "exclude" force ids in or out.';
  else if (isAny(/\bweight\b/)) cure = " /solve/qubo weighs nodes as well as edges.";
  const names = columns.slice(0, 20).map((column) => header.names[column]);
  const detail = `this problem does not honour ${header.list(columns)}, which could change the answer.${cure} To solve without, set ignore to ${JSON.stringify(names.join(","))}.`;
  throw table.fault("unused-field", detail);
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

export function isSet(cell: unknown): boolean {
  return !isBlank(cell) && !NOTHING.test(textOf(cell));
}
