import type { EdgewiseError } from "../support/errors.ts";
import { parseDecimal } from "./decimal.ts";
import type { Id } from "./ids.ts";
import { LARGEST_NUMBER, lineFault, quote } from "./reading.ts";

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const ZERO = 48;

/**
 * Reads words and numbers apart by spaces or tabs, on lines that end in LF, CRLF or CR. It reads in
 * place, so that a large file costs no string for each line and number.
 */
export class Tokenizer {
  /** Counted from 1. */
  line = 1;
  private readonly text: string;
  private position = 0;
  private tokenStart = 0;

  constructor(text: string) {
    this.text = text;
  }

  get atEnd(): boolean {
    return this.position >= this.text.length;
  }

  /** Characters left: no honest header claims more numbers than this. */
  get remaining(): number {
    return this.text.length - this.position;
  }

  /** The first character code of this line's next token, or 0 if the line has no more. */
  peek(): number {
    const { text } = this;
    for (let at = this.position; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > SPACE || code === LINE_FEED || code === RETURN) {
        this.position = at;
        return code > SPACE ? code : 0;
      }
    }
    this.position = text.length;
    return 0;
  }

  /** Moves to the start of the next line, and drops what is left of this one. */
  nextLine(): void {
    const { text } = this;
    let at = this.lineEnd();
    if (at + 1 < text.length && text.charCodeAt(at) === RETURN && text.charCodeAt(at + 1) === LINE_FEED) at++;
    this.position = Math.min(at + 1, text.length);
    if (!this.atEnd) this.line++;
  }

  /** Moves to the next token, past blank lines and lines that start with one of `comments`. */
  seek(comments = ""): boolean {
    while (!this.atEnd) {
      const code = this.peek();
      if (code !== 0 && !isAmong(code, comments)) return true;
      this.nextLine();
    }
    return false;
  }

  /** Whether the line has another token that starts no remark. */
  hasMore(comments: string): boolean {
    const code = this.peek();
    return code !== 0 && !isAmong(code, comments);
  }

  /** Leaves a line that must have nothing more on it but a remark. */
  endLine(comments = ""): void {
    if (this.hasMore(comments)) {
      throw this.fault("unexpected-text", `expected the end of the line, but found ${quote(this.word())}.`);
    }
    this.nextLine();
  }

  /** The line's next token, or "". */
  word(): string {
    this.scan();
    return this.token();
  }

  restOfLine(): string {
    const start = this.position;
    this.position = this.lineEnd();
    return this.text.slice(start, this.position);
  }

  number(what: string): number {
    const whole = this.scan();
    if (whole >= 0) return whole;
    const value = parseDecimal(this.text, this.tokenStart, this.position);
    if (Math.abs(value) <= LARGEST_NUMBER) return value;
    throw this.expected(Number.isNaN(value) ? what : `${what} of at most ${LARGEST_NUMBER}`);
  }

  /** A weight or cost that must not be negative. */
  amount(what: string): number {
    const value = this.number(what);
    if (value < 0) throw this.expected(`${what} of 0 or more`);
    return value;
  }

  count(what: string): number {
    const value = this.number(what);
    if (value < 0 || !Number.isInteger(value)) throw this.expected(what);
    return value;
  }

  /** Reads a number from 1 to `count`, and returns it counted from 0. */
  index(what: string, count: number): number {
    let value = this.scan();
    if (value < 0) value = parseDecimal(this.text, this.tokenStart, this.position);
    if (value >= 1 && value <= count && Number.isInteger(value)) return value - 1;
    throw this.expected(`${what} from 1 to ${count}`);
  }

  /** A token for a table of text ids. A plain whole number stands for its digits, which spares a string. */
  label(what: string): Id {
    const whole = this.scan();
    const length = this.position - this.tokenStart;
    if (length === 0) throw this.expected(what);
    const plain = whole >= 0 && (length === 1 || this.text.charCodeAt(this.tokenStart) !== ZERO);
    return plain ? whole : this.token();
  }

  fault(code: string, detail: string): EdgewiseError {
    return lineFault(this.line, code, detail);
  }

  /** The fault of a file that holds another number of things than its header says. */
  miscount(things: string, claimed: number, found: number): EdgewiseError {
    const detail = `the header calls for ${claimed} ${things}, but the file has`;
    return found < claimed
      ? this.fault("cut-short", `${detail} ${found}. Was it cut short?`)
      : this.fault("count-mismatch", `${detail} more. Correct the header.`);
  }

  /** The fault of finding the token just read where `what` belongs. */
  private expected(what: string): EdgewiseError {
    const token = this.token();
    if (token !== "") return this.fault("invalid-value", `expected ${what}, but found ${quote(token)}.`);
    if (this.atEnd) return this.fault("cut-short", `expected ${what}, but the file ends. Was it cut short?`);
    return this.fault("missing-value", `expected ${what}, but the line ends.`);
  }

  /** Passes one token. Returns its value if it is up to nine digits, else -1. */
  private scan(): number {
    this.peek();
    const { text } = this;
    const start = this.position;
    let at = start;
    let value = 0;
    let digitsOnly = true;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code <= SPACE) break;
      if (code < ZERO || code > ZERO + 9) digitsOnly = false;
      value = (Math.imul(value, 10) + code - ZERO) | 0;
    }
    this.tokenStart = start;
    this.position = at;
    return digitsOnly && at > start && at - start <= 9 ? value : -1;
  }

  private token(): string {
    return this.text.slice(this.tokenStart, this.position);
  }

  private lineEnd(): number {
    const { text } = this;
    let at = this.position;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === LINE_FEED || code === RETURN) break;
    }
    return at;
  }
}

function isAmong(code: number, characters: string): boolean {
  for (let at = 0; at < characters.length; at++) if (characters.charCodeAt(at) === code) return true;
  return false;
}

export function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}
