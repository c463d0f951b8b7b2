/** What a strategy is trained and judged on. */
import { filesOf, type Listed, listInstances, naming, noInstances } from "../../node/instances.ts";
import { baseOf, problemNamed } from "../../shared/problems/index.ts";
import { readInstance } from "../../shared/solve/request.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { Random } from "../../shared/support/random.ts";
import { bodyOf, type Subject } from "./trial.ts";

const HELD_OUT_SHARE = 0.2;
const SIZES: Span = [100, 10_000];
/** Without a size asked for, generated instances leave between these many milliseconds for each item. */
const ITEM_MS: Span = [0.005, 3];

export type Span = [least: number, most: number];

export interface Subjects {
  description: string;
  draw(random: Random, budgetMs: number): Subject;
  /** The `index`th instance to validate with, which training never draws. */
  heldOut(random: Random, budgetMs: number, index: number): Subject;
}

/** Evenly over the orders of magnitude. */
function drawFrom([least, most]: Span, random: Random): number {
  return least * (most / least) ** random.float();
}

/** Short runs come more often, so that the longest do not take nearly all the time. */
export function drawBudget([least, most]: Span, random: Random): number {
  return least * (most / least) ** (random.float() ** 1.5);
}

export function generatedSubjects(problem: string, asked: string[] | undefined, sizes?: Span): Subjects {
  const known = Object.keys(baseOf(problemNamed(problem)).generators);
  const stray = asked?.find((family) => !known.includes(family));
  if (stray !== undefined || known.length === 0) {
    const advice = known.length > 0 ? `Choose from: ${known.join(", ")}.` : "Give --data.";
    throw new EdgewiseError(
      "unknown",
      "unknown-family",
      `${problem} has no family "${stray ?? "by default"}". ${advice}`,
    );
  }
  const families = asked ?? known;
  const fitting = (budgetMs: number) =>
    [ITEM_MS[1], ITEM_MS[0]].map((ms) => Math.max(SIZES[0], Math.min(SIZES[1], budgetMs / ms))) as Span;
  const draw = (random: Random, budgetMs: number): Subject => ({
    family: random.pick(families),
    size: Math.round(drawFrom(sizes ?? fitting(budgetMs), random)),
  });
  return {
    description: `generated, of size ${(sizes ?? SIZES).join(" to ")}: ${families.join(", ")}`,
    draw,
    heldOut: draw,
  };
}

/** Reads each instance once, so that a bad one stops the run at its start. */
export async function readableInstances(problem: string, path: string, options: object): Promise<Listed[]> {
  const all: Listed[] = [];
  for await (const listed of listInstances(filesOf(path))) {
    naming(listed.name, () => readInstance(problem, bodyOf(problemNamed(problem), listed, 0), options));
    all.push(listed);
  }
  if (all.length === 0) throw noInstances(path);
  return all;
}

export function ownSubjects(instances: Listed[], random: Random): Subjects {
  if (instances.length < 2) {
    throw new EdgewiseError(
      "invalid",
      "too-few-instances",
      "One instance leaves nothing to validate with. Give at least two, and better a hundred.",
    );
  }
  const training = random.shuffle([...instances]);
  const held = training.splice(0, Math.ceil(instances.length * HELD_OUT_SHARE));
  return {
    description: `${instances.length} instances, ${held.length} of them held out`,
    draw: (from) => from.pick(training),
    heldOut: (_random, _budgetMs, index) => held[index % held.length],
  };
}
