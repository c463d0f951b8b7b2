import type { FaultPlace } from "../../support/errors.ts";
import type { Id, IdTable } from "../ids.ts";
import { doubt, quote, type ReadContext } from "../reading.ts";

/** An id without the differences that typing brings in. Case tells short codes such as a1 and A1 apart. */
function looseSpelling(id: string): string {
  const plain = id.normalize("NFKC").replace(/\s+/g, " ").trim();
  return /\p{L}{3}/u.test(plain) ? plain.toLowerCase().replace(/\.$/, "") : plain;
}

/** Rows are joined by their ids, so "Old Town" and "old town" would split one thing in two. */
export function refuseLookalikes(
  ids: IdTable,
  context: ReadContext,
  placeOf?: (id: string) => FaultPlace,
): void {
  if (context.named || context.options.accept?.includes("lookalike-ids")) return;
  const firstBySpelling = new Map<string, Id>();
  ids.eachWord((id) => {
    // Plain codes, of which a large file is made, have no other spelling.
    if (/^[a-z]{0,2}\d+$/i.test(id)) return;
    const spelling = looseSpelling(id);
    // pandas writes a whole column as 2.0 once one of its cells is empty.
    const whole = /^(\d+)\.0+$/.exec(id)?.[1];
    const other = whole && ids.indexOf(whole) >= 0 ? whole : firstBySpelling.get(spelling);
    firstBySpelling.set(spelling, id);
    if (other === undefined) return;
    const detail = `the ids ${quote(other)} and ${quote(id)} differ only in case, spacing, a full stop, or the form of a character or number. Spell them alike`;
    doubt(context, "lookalike-ids", detail, placeOf?.(id));
  });
}
