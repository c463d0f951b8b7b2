import { sequence, transpose } from "../../graph/adjacency.ts";
import type { FaultPlace } from "../../support/errors.ts";
import { type Id, IdTable, numberedIds } from "../ids.ts";
import { NumberList } from "../number-list.ts";
import { invalid, quote, type Reading, type SetReading, setReading } from "../reading.ts";
import { isMarked, orient, refuseMarks } from "./coverage.ts";
import { Elements } from "./elements.ts";
import { requireKind } from "./kind.ts";
import { RowNames } from "./names.ts";
import { SET_COST } from "./roles.ts";
import { refuseLookalikes } from "./spellings.ts";
import { isBlank, type Table } from "./table.ts";
import { notNegative, takeWeight } from "./weights.ts";

/** A set a row, or a set's elements over several rows. `universe` is what must be covered, if not all elements. */
export function readSets(table: Table, universe: Id[] | null = null): Reading {
  const { context } = table;
  table.subject = "sets";
  return table.read(() => {
    if (table.sample.length > 0) requireKind(table, ["sets"]);
    const elements = new Elements(table, universe);
    if (context.options.setsAre) return orient(readMarks(table, elements), table);
    let key = table.ownsIds && !table.header.isAsked("set") ? -1 : table.take("set");
    if (key < 0 && !elements.listed) key = table.take("id");
    if (key < 0 && !elements.listed && !elements.plural)
      throw table.fault(
        "unknown-columns",
        "it is not clear which field is the set. Name it with fields.set.",
      );
    const reading = key < 0 ? readRows(table, elements) : joinRows(table, elements, key);
    elements.refuseLookalikes();
    refuseMarks(reading, table);
    return reading;
  });
}

function readRows(table: Table, elements: Elements, add = elements.add.bind(elements)): SetReading {
  const weigh = takeWeight(table, SET_COST, "a cost");
  const names = new RowNames(table, "nodes");
  const [offsets, costs] = [new NumberList(Int32Array), new NumberList(Float64Array)];
  offsets.push(0);
  table.each((cells) => {
    add(cells);
    names.add(cells);
    offsets.push(elements.count);
    costs.push(weigh ? notNegative(table, weigh(cells)) : 1);
  });
  const { members, elementIds } = elements.finish();
  const lists = { offsets: offsets.finish(), targets: members };
  return { ...setReading(lists, costs.finish(), names.finish(), elementIds), items: { table } };
}

/** Each list is a row of a 0/1 matrix. */
function readMarks(table: Table, elements: Elements): SetReading {
  if (elements.hasUniverse)
    throw table.fault(
      "conflicting-fields",
      'a 0/1 matrix lists its own elements. Send "elements" or "setsAre", not both.',
    );
  let width = -1;
  const reading = readRows(table, elements, (cells) => {
    const marks = elements.valuesIn(cells);
    if (width >= 0 && marks.length !== width)
      throw table.fault(
        "uneven-rows",
        `this row of the 0/1 matrix has ${marks.length} entries, but the first has ${width}.`,
      );
    width = marks.length;
    for (let at = 0; at < width; at++) if (isMarked(marks[at], table, elements.column)) elements.push(at);
  });
  const elementCount = Math.max(width, 0);
  return { ...reading, data: { ...reading.data, elementCount }, elementIds: numberedIds(elementCount, 0) };
}

function joinRows(table: Table, elements: Elements, key: number): SetReading {
  const weigh = takeWeight(table, SET_COST, "a cost");
  const weight = table.columnOf("weight");
  const ids = new IdTable(table.context.limits, "nodes");
  const [sets, costs] = [new NumberList(Int32Array), new NumberList(Float64Array)];
  table.each((cells) => {
    const set = ids.intern(table.id(cells, key, "a set"));
    if (set === costs.length) costs.push(weigh ? Number.NaN : 1);
    if (weigh && !isBlank(cells[weight])) {
      const cost = notNegative(table, weigh(cells));
      if (!Number.isNaN(costs.values[set]) && costs.values[set] !== cost) {
        const detail = `the set ${quote(ids.at(set))} costs ${cost} here and ${costs.values[set]} above. A set has one cost.`;
        throw table.fault("conflicting-fields", detail);
      }
      costs.values[set] = cost;
    }
    elements.add(cells);
    while (sets.length < elements.count) sets.push(set);
  });
  const placeOf = (id: Id): FaultPlace => table.placeWhere((cells) => cells[key] === id);
  refuseLookalikes(ids, table.context, placeOf);
  const unpriced = costs.finish().findIndex(Number.isNaN);
  if (unpriced >= 0)
    throw invalid(
      "missing-value",
      `no row gives the set ${quote(ids.at(unpriced))} a cost.`,
      placeOf(ids.at(unpriced)),
    );
  // Each membership lists one set; the transpose lists each set's memberships.
  const { offsets, targets } = transpose(
    { offsets: sequence(sets.length + 1), targets: sets.finish() },
    ids.count,
  );
  const { members, elementIds } = elements.finish();
  const lists = { offsets, targets: targets.map((entry) => members[entry]) };
  return { ...setReading(lists, costs.finish(), ids, elementIds), items: { table, key } };
}
