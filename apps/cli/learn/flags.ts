import { basename } from "node:path";
import type { Format } from "../../../shared/formats/reading.ts";

const DEFAULT_MINUTES = 5;

export interface TrainFlags {
  out: string;
  data?: string;
  format?: Format;
  family?: string;
  sizes?: [number, number];
  forBudgetMs?: [number, number];
  from?: string;
  minutes?: number;
  steps?: number;
  validation: number;
  seed: number;
  threads: number;
  imitation: boolean;
  native: boolean;
  force: boolean;
  restart: boolean;
}

export function limitsOf({ minutes, steps }: TrainFlags): { minutes: number; steps: number } {
  return {
    minutes: minutes ?? (steps ? Number.POSITIVE_INFINITY : DEFAULT_MINUTES),
    steps: steps ?? Number.POSITIVE_INFINITY,
  };
}

/** `/models` shows the card to anyone, so paths are cut to their last part. */
export function commandOf(problem: string, flags: TrainFlags): string {
  const { data, format, family, sizes, forBudgetMs, from, minutes, steps, validation, seed, threads, out } =
    flags;
  const values = {
    data,
    format,
    family,
    sizes: sizes?.join("-"),
    "for-budget-ms": forBudgetMs && [...new Set(forBudgetMs)].join("-"),
    from,
    minutes,
    steps,
    validation: forBudgetMs ? undefined : validation,
    seed,
    threads,
  };
  return [
    `edgewise train ${problem}`,
    ...Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : `--${name} ${basename(`${value}`)}`,
    ),
    ...(flags.imitation ? [] : ["--no-imitation"]),
    ...(flags.native ? ["--native"] : []),
    `--out models/${basename(out)}`,
  ].join(" ");
}
