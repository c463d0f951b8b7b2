import { type Needs, WEIGHT_NAMES } from "./reading.ts";

const SPELLINGS = ["weight", "Weight", "WEIGHT"];

/**
 * Which of an edge's attributes is its weight. A tour also takes a cost, distance or length, since one that
 * counted each road as 1 would be wrong. To a cut those are extra attributes, as they are to networkx.
 */
export function weightName(
  attributes: Record<string, unknown>,
  { shape }: Needs,
  fault: (detail: string) => Error,
): string {
  if (attributes.weight !== undefined) return "weight";
  const spelt = SPELLINGS.find((name) => attributes[name] !== undefined);
  if (spelt || shape !== "tour") return spelt ?? "weight";
  const [name = "weight", other] = Object.keys(attributes).filter((key) =>
    WEIGHT_NAMES.includes(key.toLowerCase()),
  );
  if (other)
    throw fault(`both "${name}" and "${other}" could be this edge's cost. Call one of them "weight".`);
  return name;
}
