import { ROUND_TRIP } from "../../shared/graph/instance-data.ts";
import { type PolicyProblemName, PROBLEMS } from "../../shared/problems/index.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import type { Random } from "../../shared/support/random.ts";
import type { Example } from "./example.ts";
import { pieceOf, sizeOfData } from "./pieces.ts";

/** Where training instances come from: the user's examples if there are any, else generators. */
export interface Source {
  problem: PolicyProblemName;
  sizes: [least: number, most: number];
  /** A family stands here once for each of its shares. */
  families: string[];
  examples: Example[];
}

/** The named family alone, or the problem's default mix. */
export function generatedSource(
  problem: PolicyProblemName,
  family?: string,
  sizes?: Source["sizes"],
): Source {
  return {
    problem,
    sizes: sizes ?? PROBLEMS[problem].policy.recipe.sizes,
    families: familyMix(problem, family),
    examples: [],
  };
}

function familyMix(problem: PolicyProblemName, family?: string): string[] {
  const { families } = PROBLEMS[problem].policy.recipe;
  if (family === undefined)
    return Object.entries(families).flatMap(([name, { share }]) => Array(share).fill(name));
  if (Object.hasOwn(families, family)) return [family];
  const detail = `${problem} has no family "${family}". Choose one of: ${Object.keys(families).join(", ")}.`;
  throw new EdgewiseError("unknown", "unknown-family", detail);
}

export function drawExample({ problem, sizes, families, examples }: Source, random: Random): Example {
  if (examples.length > 0) return pieceOf(random.pick(examples), sizes[1], random);
  const family = PROBLEMS[problem].policy.recipe.families[random.pick(families)];
  return { data: family.generate(random, random.between(...sizes)), route: ROUND_TRIP };
}

const HELD_OUT_SHARE = 0.2;

/** Splits a source into what is trained on and up to `count` instances, or pieces of them, to validate with. */
export function holdOut(
  source: Source,
  count: number,
  random: Random,
): { training: Source; validation: Example[] } {
  const draw = (from: Source) => Array.from({ length: count }, () => drawExample(from, random));
  const isLarge = ({ data }: Example) => sizeOfData(data) > source.sizes[1];
  // A lone large instance gives fresh pieces, which may overlap those trained on.
  if (source.examples.length < 2 && source.examples.every(isLarge))
    return { training: source, validation: draw(source) };
  if (source.examples.length < 2) {
    const detail =
      "One small instance leaves nothing to validate with. Give at least two, and better a hundred.";
    throw new EdgewiseError("invalid", "too-few-instances", detail);
  }
  const examples = random.shuffle([...source.examples]);
  const held = examples.splice(0, Math.min(count, Math.ceil(examples.length * HELD_OUT_SHARE)));
  const validation = held.some(isLarge) ? draw({ ...source, examples: held }) : held;
  return { training: { ...source, examples }, validation };
}

export function nothingToLearn(): EdgewiseError {
  const detail =
    "The instances, or their pieces, are empty or have no solution. Give others, or raise --sizes.";
  return new EdgewiseError("invalid", "nothing-to-learn", detail);
}
