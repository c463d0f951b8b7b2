/** What went wrong, in terms that each interface maps to its own signal (a status, an exit code). */
export type FaultKind = "invalid" | "unknown" | "limit" | "unsolved";

/** Where in the caller's input the fault lies: a JSON pointer, or a 1-based line of a file. */
export interface FaultPlace {
  pointer?: string;
  line?: number;
}

/** A fault in what the caller sent. Any other exception is a bug of ours. */
export class EdgewiseError extends Error {
  override readonly name: string = "EdgewiseError";
  readonly kind: FaultKind;
  /** Stable and kebab-case: programs branch on it. */
  readonly code: string;
  readonly place: FaultPlace;

  /** `detail` names the cause and the fix. */
  constructor(kind: FaultKind, code: string, detail: string, place: FaultPlace = {}) {
    super(detail);
    this.kind = kind;
    this.code = code;
    this.place = place;
  }
}

/** Gives the caller's own name for a dense index, ready to put in a sentence. */
export type Namer = (index: number) => string;
