import type { PolicyProblemName } from "../../shared/problems/index.ts";
import { Random } from "../../shared/support/random.ts";
import {
  clusteredCities,
  type Generator,
  radioMasts,
  roadNetwork,
  scatteredCities,
  socialNetwork,
} from "./generators.ts";

/** The files of examples/ by name, put in by the build. */
declare const EXAMPLE_FILES: Record<string, string>;

interface Entry {
  /** What the objective measures. */
  objective: string;
  maximises?: boolean;
  /** The first is shown when the problem is chosen. */
  examples: Record<string, () => string>;
  generators: Record<string, Generator>;
}

const file = (name: string) => (): string => EXAMPLE_FILES[name];
const made = (generator: Generator, size: number) => (): string => generator(size, new Random(0));
const graphs = { Roads: roadNetwork, Friendships: socialNetwork };

export const CATALOGUE: Record<PolicyProblemName, Entry> = {
  tsp: {
    objective: "Length",
    examples: {
      "European capitals": file("cities.csv"),
      "One-way drive times": file("drive-times.csv"),
      "400 cities in clusters": made(clusteredCities, 400),
      "10,000 cities": made(scatteredCities, 10_000),
    },
    generators: { Scattered: scatteredCities, Clustered: clusteredCities },
  },
  mvc: {
    objective: "Cover weight",
    examples: {
      "Cameras at junctions": made(roadNetwork, 120),
      "Monitors on routers": file("network.dimacs"),
    },
    generators: graphs,
  },
  maxcut: {
    objective: "Cut weight",
    maximises: true,
    examples: {
      "Two teams": made(roadNetwork, 90),
      "Radio channels": file("interference.txt"),
    },
    generators: graphs,
  },
  setcover: {
    objective: "Cost",
    examples: {
      "Masts for every home": made(radioMasts, 70),
      "Stations for a town": file("stations.json"),
    },
    generators: { "Radio masts": radioMasts },
  },
};

export const METHOD_NOTES = {
  best: "The network's start if it fits the budget, then search.",
  learned: "The network alone, with no search.",
  classical: "A hand-written start, then search.",
};
