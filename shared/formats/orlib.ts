/** Set covers as lists of numbers: OR-Library's two layouts, and PACE's hitting sets. */
import { type Adjacency, transpose } from "../graph/adjacency.ts";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { numberedIds } from "./ids.ts";
import { NumberList } from "./number-list.ts";
import { type ReadContext, type Reading, setReading } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "#%";
const PACE_COMMENTS = "cC#%";

/** "elements sets", each set's cost, then for each element the number of its sets and those sets. */
export function readOrlib(text: string, { limits }: ReadContext): Reading {
  const { next, elementCount, setCount } = openStream(text, limits);
  const costs = new NumberList(Float64Array);
  while (costs.length < setCount) costs.push(next().amount("a set's cost"));
  const holders = new Lists(limits);
  for (let element = 0; element < elementCount; element++) {
    for (let left = next().count("the number of sets that hold an element"); left > 0; left--)
      holders.add(next().index("a set", setCount));
    holders.endList();
  }
  if (!next().atEnd) throw next().miscount("elements", elementCount, elementCount + 1);
  return numberedSets(transpose(holders.finish(), setCount), costs.finish(), elementCount);
}

/** "elements sets", then for each set its cost, the number of its elements and those elements. */
export function readRail(text: string, { limits }: ReadContext): Reading {
  const { next, elementCount, setCount } = openStream(text, limits);
  const costs = new NumberList(Float64Array);
  const members = new Lists(limits);
  while (costs.length < setCount) {
    costs.push(next().amount("a set's cost"));
    for (let left = next().count("the number of a set's elements"); left > 0; left--)
      members.add(next().index("an element", elementCount));
    members.endList();
  }
  if (!next().atEnd) throw next().miscount("sets", setCount, setCount + 1);
  return numberedSets(members.finish(), costs.finish(), elementCount);
}

export function namesHittingSet(text: string): boolean {
  const tokens = new Tokenizer(text);
  return tokens.seek(PACE_COMMENTS) && /^p\s+hs\s/i.test(tokens.restOfLine());
}

/** "p hs vertices hyperedges", then a hyperedge a line. A vertex is the set of the hyperedges that it hits. */
export function readHittingSet(text: string, { limits }: ReadContext): Reading {
  const tokens = new Tokenizer(text);
  tokens.seek(PACE_COMMENTS);
  if (`${tokens.word()} ${tokens.word()}`.toLowerCase() !== "p hs")
    throw tokens.fault("missing-header", 'a hitting set file starts with "p hs <vertices> <hyperedges>".');
  const setCount = tokens.count("the number of vertices");
  const claimed = tokens.count("the number of hyperedges");
  enforceLimit(limits, "nodes", Math.max(setCount, claimed));
  tokens.endLine(PACE_COMMENTS);
  const holders = new Lists(limits);
  let found = 0;
  for (; tokens.seek(PACE_COMMENTS); found++) {
    if (found === claimed) throw tokens.miscount("hyperedges", claimed, claimed + 1);
    while (tokens.hasMore(PACE_COMMENTS)) holders.add(tokens.index("a vertex", setCount));
    holders.endList();
    tokens.nextLine();
  }
  if (found < claimed) throw tokens.miscount("hyperedges", claimed, found);
  return numberedSets(transpose(holders.finish(), setCount), new Float64Array(setCount).fill(1), claimed);
}

/** A stream of numbers with line breaks anywhere, and the two counts that open it. */
function openStream(
  text: string,
  limits: Limits,
): { next: () => Tokenizer; elementCount: number; setCount: number } {
  const tokens = new Tokenizer(text);
  const next = (): Tokenizer => {
    tokens.seek(COMMENTS);
    return tokens;
  };
  const elementCount = next().count("the number of elements");
  const setCount = next().count("the number of sets");
  enforceLimit(limits, "nodes", Math.max(elementCount, setCount));
  return { next, elementCount, setCount };
}

/** Lists of indices, end to end, within the limit on memberships. */
class Lists {
  private readonly offsets = new NumberList(Int32Array);
  private readonly targets = new NumberList(Int32Array);
  private readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
    this.offsets.push(0);
  }

  add(index: number): void {
    const { targets, limits } = this;
    if (targets.length >= limits.nonZeros) enforceLimit(limits, "nonZeros", targets.length + 1);
    targets.push(index);
  }

  endList(): void {
    this.offsets.push(this.targets.length);
  }

  finish(): Adjacency {
    return { offsets: this.offsets.finish(), targets: this.targets.finish() };
  }
}

function numberedSets(lists: Adjacency, costs: Float64Array, elementCount: number): Reading {
  return setReading(lists, costs, numberedIds(costs.length, 1), numberedIds(elementCount, 1));
}
