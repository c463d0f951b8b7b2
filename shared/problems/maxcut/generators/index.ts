/** Seeded instances of the structures that people bring, to tune and train on. */
import type { Random } from "../../../support/random.ts";
import { hubFormOfBinaries } from "../hub-form.ts";
import { GRAPHS } from "./graphs.ts";
import { QUBOS } from "./qubos.ts";
import { pairsOf, type Term } from "./terms.ts";

function asCut(terms: Term[]): Term[] {
  const [sources, targets] = [0, 1].map((end) => Int32Array.from(terms, (term) => term[end]));
  const nodeCount = 1 + terms.reduce((most, [a, b]) => Math.max(most, a, b), 0);
  const weights = Float64Array.from(terms, (term) => term[2]);
  const { data } = hubFormOfBinaries({
    kind: "edges",
    nodeCount,
    sources,
    targets,
    weights,
    nodeWeights: null,
    directed: false,
  });
  return pairsOf(data).map(([a, b], at): Term => [a, b, data.weights?.[at] ?? 1]);
}

/** Each edge once and no loops, so that no reader has to guess what a repeat means. */
function bodyOf(terms: Term[]): object {
  const edges = new Map<string, Term>();
  for (const [a, b, weight] of terms) {
    const [low, high] = a < b ? [a, b] : [b, a];
    if (a !== b) edges.set(`${low} ${high}`, [low, high, weight + (edges.get(`${low} ${high}`)?.[2] ?? 0)]);
  }
  return { edges: [...edges.values()] };
}

export const GENERATORS = Object.fromEntries(
  Object.entries({ ...GRAPHS, ...QUBOS }).map(([name, generate]) => [
    name,
    (random: Random, size: number) =>
      bodyOf(name in QUBOS ? asCut(generate(random, size)) : generate(random, size)),
  ]),
);
