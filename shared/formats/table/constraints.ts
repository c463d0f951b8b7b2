/** Fields that state a constraint. One that no reader took is refused, since the answer might break it. */
import { textOf } from "../reading.ts";
import { NODE_WEIGHT } from "./roles.ts";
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
  /^(load|pickup|delivery|prize|penalty|qty|quantity|pallets|parcels)$/,
  /^(pickup|delivery) (qty|quantity|amount|time|from|to|by|start|end|slot)/,
  /window|\btw\b|^tw(start|end|open|close|[12ab])$|time ?slot|earliest|latest|deadline|appointment/,
  /^(ready|due|release|start|end)( ?(time|date))?$/,
  /^(time|open|available|deliver|arrive) (from|to|until|by|after|before)$|^(from|to) time$/,
  /^(opens?|opening|closes?|closing)( (at|time|times|hours))?$/,
  /^(service|dwell|unload|unloading)( ?(time|duration|min|mins|minutes|seconds|s)\b.*)?$/,
);
/** In any language, a span of the day is a time window. To a fleet, any time of day may be an end of one. */
const SPAN_OF_DAY = /^\d\d?:\d\d(:00)?[^\d:+]{1,9}\d\d?:\d\d/;
const TIME_OF_DAY = /^\d\d?:\d\d/;
const HEMISPHERE = /^(n ?s|e ?w|((lat|lon)\w* )?hemisphere|(lat|lon)\w* (dir|direction|ref))$/;
const PART_OF_A_DEGREE = /^(lat|latitude|lon|lng|long|longitude) (min|sec)/;
const ONE_WAY_COST = /\b(reverse|backward)\b/;
const WEIGHT_OF_AN_END = /^(source|target|from|to|node|vertex) ?\d? (weight|cost|price)\b/;

const NOTHING = /^(|0|0[.,]0+|false|no|n|none|null|nan?|n\/a|-|\[\])$/i;

export function isConstraint(table: Table, column: number): boolean {
  return constraintTest(table, column) !== null;
}

/** If a field of this name is a constraint, what tells that a cell states it. */
function constraintTest(table: Table, column: number): ((cell: unknown) => boolean) | null {
  const { subject, context, sample } = table;
  const words = table.header.words[column];
  // "required: true" is what a tour does anyway.
  if (context.shape === "tour" && subject !== "edges") {
    if (/^(is )?(required|mandatory|compulsory|included?)$/.test(words)) return isUnset;
    if (LOADS_AND_TIMES.test(words)) return (cell) => isSet(cell) && /\d/.test(textOf(cell));
    const clock = context.fleet ? TIME_OF_DAY : SPAN_OF_DAY;
    if (SKILLS.test(words) || sample.some((cells) => clock.test(textOf(cells[column])))) return isSet;
  }
  if (subject === "places" && HEMISPHERE.test(words)) return (cell) => /^[SW]/i.test(textOf(cell));
  if (/^(is )?optional$/.test(words) && context.shape !== "tour") return isUnset;
  const isChosen = subject === "sets" || (subject === "edges" && context.shape === "tour");
  if (isChosen && /^(is )?(available|allowed|enabled)$/.test(words)) return isUnset;
  const patterns = [FORCED, RELATED];
  if (isChosen) patterns.push(/^(is )?(unavailable|closed|disabled)$/);
  if (subject === "places") patterns.push(PART_OF_A_DEGREE);
  if (subject === "edges" && table.columnOf("reverseWeight") < 0)
    patterns.push(context.weights === "edges" ? ONE_WAY_COST : WEIGHT_OF_AN_END);
  if (context.shape === "sets") patterns.push(CAPACITY);
  if (subject === "sets") patterns.push(DEMAND);
  const isCutNode = subject === "nodes" && context.shape === "graph" && context.weights === "edges";
  if (isCutNode && words.includes("weight") && NODE_WEIGHT.like.test(words))
    return (cell) => !isBlank(cell) && Number(textOf(cell)) !== 1;
  return patterns.some((pattern) => pattern.test(words)) ? isSet : null;
}

export function refuseConstraints(table: Table): void {
  if (table.subject === null) return;
  const { header, context } = table;
  const tests = table.spare().flatMap((column) => {
    const test = constraintTest(table, column);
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
  else if (isAny(WEIGHT_OF_AN_END))
    cure = ' A cover takes its weights from "nodes" in JSON, GraphML or DIMACS.';
  else if (isAny(/\bweight\b/)) cure = " /solve/qubo weighs nodes as well as edges.";
  const names = columns.slice(0, 20).map((column) => header.names[column]);
  const detail = `this problem does not honour ${header.list(columns)}, which could change the answer.${cure} To solve without, set ignore to ${JSON.stringify(names.join(","))}.`;
  throw table.fault("unused-field", detail);
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

function isUnset(cell: unknown): boolean {
  return !isBlank(cell) && !isSet(cell);
}

export function isSet(cell: unknown): boolean {
  return !isBlank(cell) && !NOTHING.test(textOf(cell));
}
