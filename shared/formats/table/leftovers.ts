/** A field that could change the answer is used or refused. All others are passed over, and listed in `read`. */
import { quote, textOf } from "../reading.ts";
import type { Role } from "./roles.ts";
import { type Cells, isBlank, type Table } from "./table.ts";

const FORCED =
  /^(is )?(required|mandatory|compulsory|optional|must( \w+)*|forced?( \w+)?|fixed|pinned|locked|forbidden|banned|blocked|(always )?(in|ex)cluded?)$/;
const RELATED =
  /^(requires|depends( on)?|conflicts?( with)?|excludes|preced\w+|predecessors?|successors?|(visit )?(before|after))$/;
const CAPACITY = /\bcapacity\b/;
const DEMAND = /\bdemands?\b/;
const SKILLS = /\bskills?\b/;
/** These count only where they hold a number or a time: "Service" may as well be a kind of shop. */
const LOADS_AND_TIMES =
  /\bdemands?\b|^(load|pickup|delivery|prize|penalty|tw|tw ?(start|end|open|close|min|max|early|late|[12ab]))$|^(pickup|delivery) (qty|quantity|amount|time|from|to|by|start|end|slot)|window|\btw\b|time ?slot|^(ready|due|release|start|end)( ?(time|date))?$|earliest|latest|deadline|^(opens?|opening|closes?|closing)( (at|time|times|hours))?$|^(service|dwell|unload|unloading)( ?(time|duration|min|mins|minutes|seconds|s)\b.*)?$/;
const ONE_WAY_COST = /\b(reverse|backward)\b/;

/** Numbers that label a row and weigh nothing. */
const LABEL =
  /(^|\b)(id|ids|osmid|fid|gid|edgeid|objectid|uid|key|index|idx|no|nr|number|code|name|label|phone|tel|zip|postcode|colou?r|[rgb]|unnamed \d+)$|^$/;
const AMOUNT = /^[-+−]?[$€£]? ?[.,]?\d[\d\s.,:'’]*([eE][-+]?\d+)?\s*[\p{L}$€£%/]{0,8}( \d+ ?\p{L}{1,8})?$/u;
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
  if (subject === "nodes" && context.shape === "graph" && context.weights === "edges" && words === "weight")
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
  else if (isAny(/^weight$/)) cure = " /solve/qubo weighs nodes as well as edges.";
  const names = columns.slice(0, 20).map((column) => header.names[column]);
  const detail = `this problem does not honour ${header.list(columns)}, which could change the answer.${cure} To solve without, set ignore to ${JSON.stringify(names.join(","))}.`;
  throw table.fault("unused-field", detail);
}

/**
 * Takes the field that weighs the rows, and returns its reader, or null if they are unweighted. Call it after
 * the other roles are taken. With `suspicious`, a field of numbers by any other name is refused in its place.
 */
export function takeWeight(
  table: Table,
  role: Role,
  what: string,
  suspicious = true,
): ((cells: Cells) => number) | null {
  const { header } = table;
  const column = table.take("weight", role);
  const mayWeigh = (other: number): boolean =>
    !LABEL.test(header.words[other]) && !isConstraint(table, other);
  const others = suspicious && header.choice("weight") !== "none" ? table.spare().filter(mayWeigh) : [];
  if (column < 0) {
    const numeric = numericColumns(table, others);
    if (numeric.length === 0) return null;
    const detail = `no field is called ${role.names[0]}, but there are numbers in ${header.list(numeric)}. Set fields.weight to the one that counts, or to "none" if each row counts as 1.`;
    throw table.fault("unknown-columns", detail);
  }
  const rivals = header.choice("weight") === undefined ? table.offers("weight", role) : [];
  // JSON and GraphML leave out a weight of 1. A road with no length is another matter.
  const isOptional = table.ownsIds && /^(weight|cost)$/.test(header.plain[column]);
  return (cells) => {
    if (cells[column] !== undefined) return table.number(cells, column, what);
    const rival = rivals.find((other) => cells[other] !== undefined);
    if (rival !== undefined || !isOptional) return table.number(cells, rival ?? column, what);
    const stray = others.find((other) => typeof cells[other] === "number");
    if (stray === undefined) return 1;
    const detail = `this has no ${quote(header.names[column])}, but a number in ${header.list([stray])}. Give it one, or set ignore to ${header.list([stray])} if it counts as 1.`;
    throw table.fault("missing-value", detail, stray);
  };
}

/** Those of the columns whose first filled cells are mostly amounts, such as 5, "0:15" or "5 min". */
function numericColumns(table: Table, columns: number[]): number[] {
  const votes = columns.map((column) => ({ column, filled: 0, amounts: 0 }));
  const count = (cells: Cells, among: typeof votes): void => {
    for (const vote of among) {
      const cell = cells[vote.column];
      if (typeof cell !== "number" && !isSet(cell) && cell !== "0") continue;
      vote.filled++;
      if (typeof cell === "number" || (typeof cell === "string" && cell.length < 40 && AMOUNT.test(cell)))
        vote.amounts++;
    }
  };
  for (const cells of table.sample) count(cells, votes);
  const unseen = votes.filter(({ filled }) => filled === 0);
  if (unseen.length > 0) table.each((cells) => count(cells, unseen));
  return votes
    .filter(({ filled, amounts }) => amounts > 0 && 2 * amounts >= filled)
    .map(({ column }) => column);
}

function isSet(cell: unknown): boolean {
  return !isBlank(cell) && !NOTHING.test(textOf(cell));
}
