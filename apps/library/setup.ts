import type { Limits } from "../../shared/support/limits.ts";

export interface Setup {
  /** A folder of models to add to the shipped ones. It is read once. */
  models?: string;
  limits?: Partial<Limits>;
}
