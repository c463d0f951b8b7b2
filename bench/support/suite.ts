import type { Option } from "commander";

export interface BenchOptions {
  /** The folder of benchmark instances. */
  data: string;
  quick: boolean;
}

/** What each file directly in bench/suites exports. */
export interface Suite {
  /** The suite's own options, whose values reach `run` beside the common ones. */
  flags?: Option[];
  /** Returns Markdown whose headings start at level 3. Progress goes to stderr. */
  run(options: BenchOptions): Promise<string>;
}
