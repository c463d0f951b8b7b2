import { isLetter, Tokenizer } from "../../../formats/tokenizer.ts";
import { EdgewiseError } from "../../../support/errors.ts";
import type { RoutingInstance, Site } from "./instance.ts";

const COMMENTS = "#";
const MAX_CUSTOMERS = 2000;

/** Reads the text form of Solomon's and of Gehring and Homberger's instances. */
export function readRouting(text: string): RoutingInstance {
  const tokens = new Tokenizer(text);
  // The name may be any text, digits too; the numbers begin under the heading that ends in CAPACITY.
  do {
    if (!tokens.seek()) {
      throw tokens.fault(
        "not-solomon",
        'a Solomon file has the heading "NUMBER CAPACITY", and this has none.',
      );
    }
  } while (!/^(vehicle\s+)?number\s+capacity$/i.test(tokens.restOfLine().trim()));
  tokens.seek(COMMENTS);
  const vehicles = tokens.count("the number of vehicles");
  const capacity = tokens.amount("a capacity");
  tokens.endLine(COMMENTS);
  while (tokens.seek(COMMENTS) && isLetter(tokens.peek())) tokens.nextLine();

  const sites = new Map<number, Site>();
  while (tokens.seek(COMMENTS)) {
    const site = readSite(tokens);
    if (sites.has(site.id)) throw tokens.fault("duplicate-id", `customer ${site.id} is listed twice.`);
    if (sites.size > MAX_CUSTOMERS) {
      throw new EdgewiseError("limit", "limit-exceeded", `The limit is ${MAX_CUSTOMERS} customers.`);
    }
    sites.set(site.id, site);
    tokens.endLine(COMMENTS);
  }
  if (sites.size < 2) throw tokens.fault("cut-short", "expected a depot and at least one customer.");
  // Customer 0 is the depot wherever it stands; files that count from 1 put the depot first.
  const all = [...sites.values()];
  const depot = sites.get(0) ?? all[0];
  if (depot.demand > 0) {
    throw tokens.fault("missing-depot", `the depot, number ${depot.id}, has a demand. Is its row missing?`);
  }
  return { vehicles, capacity, sites: [depot, ...all.filter((site) => site !== depot)] };
}

function readSite(tokens: Tokenizer): Site {
  const time = (what: string): number => {
    const value = tokens.amount(what);
    if (Number(value.toFixed(2)) === value && value < 1e12) return value;
    throw tokens.fault(
      "invalid-value",
      `expected ${what} below 1e12 with at most two decimals, but found ${value}.`,
    );
  };
  const site = {
    id: tokens.count("a customer number"),
    x: tokens.number("an x coordinate"),
    y: tokens.number("a y coordinate"),
    demand: tokens.amount("a demand"),
    ready: time("a ready time"),
    due: time("a due date"),
    service: time("a service time"),
  };
  if (site.due < site.ready)
    throw tokens.fault("invalid-value", `customer ${site.id} is due before it is ready.`);
  return site;
}
