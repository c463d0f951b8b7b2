/** The text form of Solomon's instances, and of Gehring and Homberger's. */
import { IdTable } from "../../../formats/ids.ts";
import type { ReadContext, Reading } from "../../../formats/reading.ts";
import { isLetter, Tokenizer } from "../../../formats/tokenizer.ts";
import { NO_RULES, PLAIN_VEHICLE, type PlaceRules, type Sheet } from "./sheet.ts";

const COMMENTS = "#";
const HEADING = /^[ \t]*(vehicle\s+)?number[ \t]+capacity\s*$/im;

export function namesSolomon(text: string): boolean {
  return HEADING.test(text.slice(0, 2000));
}

export function readSolomon(text: string, { limits }: ReadContext): Reading & { sheet: Sheet } {
  const tokens = new Tokenizer(text);
  // The name may be any text, digits too; the numbers begin under the heading.
  do {
    if (!tokens.seek())
      throw tokens.fault(
        "not-solomon",
        'a Solomon file has the heading "NUMBER CAPACITY", and this has none.',
      );
  } while (!HEADING.test(tokens.restOfLine()));
  tokens.seek(COMMENTS);
  const count = tokens.count("the number of vehicles");
  const capacity = [tokens.amount("a capacity")];
  tokens.endLine(COMMENTS);
  while (tokens.seek(COMMENTS) && isLetter(tokens.peek())) tokens.nextLine();

  const ids = new IdTable(limits, "cities");
  const x: number[] = [];
  const y: number[] = [];
  const rules: PlaceRules[] = [];
  while (tokens.seek(COMMENTS)) {
    const id = tokens.count("a customer number");
    if (!ids.add(id)) throw tokens.fault("duplicate-id", `customer ${id} is listed twice.`);
    x.push(tokens.number("an x coordinate"));
    y.push(tokens.number("a y coordinate"));
    const [demand, ready, due, service] = ["a demand", "a ready time", "a due date", "a service time"].map(
      (what) => tokens.amount(what),
    );
    if (due < ready) throw tokens.fault("invalid-value", `customer ${id} is due before it is ready.`);
    rules.push({ ...NO_RULES, demand: [demand], service, windows: [[ready, due]] });
    tokens.endLine(COMMENTS);
  }
  if (ids.count < 2) throw tokens.fault("cut-short", "expected a depot and at least one customer.");
  // Customer 0 is the depot wherever it stands; files that count from 1 put the depot first.
  const depot = Math.max(0, ids.indexOf(0));
  if (rules[depot].demand[0] > 0)
    throw tokens.fault(
      "missing-depot",
      `the depot, number ${ids.at(depot)}, has a demand. Is its row missing?`,
    );
  return {
    data: {
      kind: "points",
      metric: "euclidean",
      rounding: "tenths",
      x: Float64Array.from(x),
      y: Float64Array.from(y),
      z: null,
    },
    ids,
    sheet: {
      rules,
      depots: [depot],
      fleet: [{ ...PLAIN_VEHICLE, id: 1, count, start: depot, end: depot, capacity }],
    },
  };
}
