import { enforceLimit, type Limits } from "../support/limits.ts";
import { invalid, quote, type ReadContext } from "./reading.ts";
import { TextIndex } from "./text-index.ts";

export type Id = string | number;

/** The caller's names for dense indices. `1` and `"1"` are one id. */
export interface Ids {
  readonly count: number;
  at(index: number): Id;
  /** -1 for an id that the instance does not have. */
  indexOf(id: Id): number;
}

/** Whole ids below this are looked up in an array, which takes at most 4 MB. */
const DIRECT_IDS = 2 ** 20;

/** The whole number that an id spells in the plain way (not `007`, not `1.0`), or -1. */
function wholeNumber(id: Id): number {
  if (typeof id === "number") return id >= 0 && (id | 0) === id ? id | 0 : -1;
  if (id.length === 0 || id.length > 9 || (id.length > 1 && id.charCodeAt(0) === 48)) return -1;
  let value = 0;
  for (let at = 0; at < id.length; at++) {
    const digit = id.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** V8 makes a substring of 13 characters or more a view, which would keep the whole file alive. */
export function ownCopy(text: string): string {
  return text.length > 12 ? structuredClone(text) : text;
}

export function numberedIds(count: number, first: number): Ids {
  return {
    count,
    at: (index) => index + first,
    indexOf(id) {
      const index = wholeNumber(id) - first;
      return index >= 0 && index < count ? index : -1;
    },
  };
}

/** The labels as ids if they are all there and all differ, or else numbers from 0. `things` are what they label. */
export function idsFromLabels(labels: unknown[], { limits, log }: ReadContext, things = "Rows"): Ids {
  const ids = new IdTable(limits, "nodes");
  const isName = (label: unknown): label is Id =>
    label !== "" && (typeof label === "string" || typeof label === "number");
  if (labels.every((label) => isName(label) && ids.add(label))) return ids;
  log.notes.add(`${things} are numbered from 0, as their labels are blank or repeat.`);
  return numberedIds(labels.length, 0);
}

/** Numbers ids in the order in which they first appear, and keeps each as it was first sent. */
export class IdTable implements Ids {
  private readonly ids: Id[] = [];
  private readonly byText = new TextIndex((index) => String(this.ids[index]));
  /** Holds index + 1, so that zero means absent. */
  private byNumber = new Int32Array(16);
  private readonly limits: Limits;
  private readonly limit: keyof Limits;
  private readonly asText: boolean;

  /** With `asText`, a whole number stands for its digits, which spares a large file a string an id. */
  constructor(limits: Limits, limit: keyof Limits, asText = false) {
    this.asText = asText;
    this.limits = limits;
    this.limit = limit;
  }

  get count(): number {
    return this.ids.length;
  }

  at(index: number): Id {
    return this.asText ? String(this.ids[index]) : this.ids[index];
  }

  indexOf(id: Id): number {
    const whole = wholeNumber(id);
    if (whole < 0 || whole >= DIRECT_IDS) return this.byText.get(String(id));
    return whole < this.byNumber.length ? this.byNumber[whole] - 1 : -1;
  }

  /** The id's index, which is the next free one if the id is new. */
  intern(id: Id): number {
    const index = this.indexOf(id);
    return index >= 0 ? index : this.append(id);
  }

  /** Visits the ids that are not plain whole numbers. */
  eachWord(visit: (id: string) => void): void {
    for (const id of this.ids) if (typeof id === "string" && wholeNumber(id) < 0) visit(id);
  }

  /** Adds an id that must be new, and says whether it was. */
  add(id: Id): boolean {
    const before = this.count;
    return this.intern(id) === before;
  }

  private append(id: Id): number {
    enforceLimit(this.limits, this.limit, this.count + 1);
    // Ids that differ only in undecodable bytes would become one node.
    if (typeof id === "string" && id.includes("\ufffd")) {
      throw invalid(
        "not-utf8",
        `The id ${quote(id)} holds bytes that are not UTF-8. Set encoding to the file's own, such as "windows-1252", or save it as UTF-8.`,
      );
    }
    const whole = wholeNumber(id);
    const own = typeof id === "string" ? ownCopy(id) : id;
    const index = this.ids.push(this.asText && whole >= 0 ? whole : own) - 1;
    if (whole < 0 || whole >= DIRECT_IDS) {
      this.byText.set(String(id), index);
      return index;
    }
    if (whole >= this.byNumber.length) {
      const grown = new Int32Array(Math.min(DIRECT_IDS, 2 * whole));
      grown.set(this.byNumber);
      this.byNumber = grown;
    }
    this.byNumber[whole] = index + 1;
    return index;
  }
}
