import { transpose } from "../graph/adjacency.ts";
import { EdgewiseError } from "../support/errors.ts";
import { enforceLimit } from "../support/limits.ts";
import { numberedIds } from "./ids.ts";
import { NumberList } from "./number-list.ts";
import { invalid, type ReadContext, type Reading } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "#%";

/** "elements sets", each set's cost, then for each element the number of its sets and those sets. */
export function readOrlib(text: string, context: ReadContext): Reading {
  try {
    return readByElement(text, context);
  } catch (error) {
    if (!(error instanceof EdgewiseError) || error.kind !== "invalid" || !isListedBySet(text)) throw error;
    throw invalid(
      "listed-by-set",
      "This file lists each set with its cost and elements, as OR-Library's rail files do. The scp layout lists all costs first, then the sets of each element. Convert it, or send JSON or CSV.",
      error.place,
    );
  }
}

/** A stream of numbers with line breaks anywhere, and the two counts that open it. */
function open(text: string): { next: () => Tokenizer; elementCount: number; setCount: number } {
  const tokens = new Tokenizer(text);
  const next = (): Tokenizer => {
    tokens.seek(COMMENTS);
    return tokens;
  };
  const elementCount = next().count("the number of elements");
  return { next, elementCount, setCount: next().count("the number of sets") };
}

function readByElement(text: string, { limits }: ReadContext): Reading {
  const { next, elementCount, setCount } = open(text);
  enforceLimit(limits, "nodes", Math.max(elementCount, setCount));
  const costs = new NumberList(Float64Array);
  while (costs.length < setCount) costs.push(next().amount("a set's cost"));
  const offsets = new NumberList(Int32Array);
  const holders = new NumberList(Int32Array);
  offsets.push(0);
  for (let element = 0; element < elementCount; element++) {
    for (let left = next().count("the number of sets that hold an element"); left > 0; left--) {
      if (holders.length >= limits.nonZeros) enforceLimit(limits, "nonZeros", holders.length + 1);
      holders.push(next().index("a set", setCount));
    }
    offsets.push(holders.length);
  }
  if (!next().atEnd) throw next().miscount("elements", elementCount, elementCount + 1);
  const members = transpose({ offsets: offsets.finish(), targets: holders.finish() }, setCount);
  return {
    data: {
      kind: "sets",
      elementCount,
      offsets: members.offsets,
      elements: members.targets,
      costs: costs.finish(),
    },
    ids: numberedIds(setCount, 1),
    elementIds: numberedIds(elementCount, 1),
  };
}

function isListedBySet(text: string): boolean {
  try {
    const { next, elementCount, setCount } = open(text);
    for (let set = 0; set < setCount; set++) {
      next().number("a cost");
      for (let left = next().count("a count"); left > 0; left--) next().index("an element", elementCount);
    }
    return next().atEnd;
  } catch {
    return false;
  }
}
