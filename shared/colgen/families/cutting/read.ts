import { Tokenizer } from "../../../formats/tokenizer.ts";
import type { CuttingInstance } from "./instance.ts";

const COMMENTS = "#";

/** Reads BPPLIB's two forms: a count, the capacity, then on each line a width with or without a demand. */
export function readCutting(text: string): CuttingInstance {
  const tokens = new Tokenizer(text);
  const headerLine = (what: string): number => {
    tokens.seek(COMMENTS);
    const value = tokens.count(what);
    tokens.endLine(COMMENTS);
    return value;
  };
  const lineCount = headerLine("the number of items");
  const capacity = headerLine("the capacity, a whole number");
  if (lineCount === 0) throw tokens.fault("empty-instance", "the file lists no items.");

  const demands = new Map<number, number>();
  let hasDemands: boolean | undefined;
  for (let line = 0; line < lineCount; line++) {
    if (!tokens.seek(COMMENTS)) throw tokens.miscount("items", lineCount, line);
    const width = tokens.index("a whole width", capacity) + 1;
    hasDemands ??= tokens.hasMore(COMMENTS);
    const demand = hasDemands ? tokens.count("a whole demand") : 1;
    tokens.endLine(COMMENTS);
    if (demand > 0) demands.set(width, (demands.get(width) ?? 0) + demand);
  }
  if (tokens.seek(COMMENTS)) throw tokens.miscount("items", lineCount, lineCount + 1);
  if (demands.size === 0) throw tokens.fault("empty-instance", "every demand is 0.");
  return { capacity, items: Array.from(demands, ([width, demand]) => ({ width, demand })) };
}
