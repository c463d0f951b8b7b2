import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { PolicyProblemName } from "../../../shared/problems/index.ts";
import { readInstance } from "../../../shared/solve/request.ts";
import { bodyOf, generateBodies } from "../../../trainer/policy/bodies.ts";
import { exampleOf } from "../../../trainer/policy/example.ts";
import { search } from "../../../trainer/policy/teacher.ts";
import { readBestKnown } from "../../support/data.ts";

export interface Case {
  body: Uint8Array | object;
  reference: number;
}

export interface CaseSet {
  name: string;
  problem: PolicyProblemName;
  /** The ratio that Dai et al. (2017) report on their own instances of this kind. */
  paper?: number;
  cases(): Case[];
}

const GENERATED: [string, number?][] = [
  ["mvc-ba-50-100", 1.0033],
  ["mvc-ba-1000-1200", 1.0062],
  ["mvc-er-50-100"],
  ["maxcut-ba-50-100", 1.015],
  ["maxcut-ba-1000-1200", 1.0038],
  ["tsp-clustered-50-100", 1.073],
  ["tsp-uniform-50-100"],
  ["tsp-clustered-1000-1200", 1.1065],
  ["tsp-uniform-1000-1200", 1.1171],
  ["setcover-300-400"],
];

const WEIGHTED_REFERENCE_MS = 100;

export function caseSets(data: string): CaseSet[] {
  const files = (folder: string) =>
    [...readBestKnown(data, folder)].map(([file, reference]) => ({
      file,
      reference,
      body: readFileSync(join(data, folder, file)),
    }));
  const isSmallPlanar = ({ file, body }: { file: string; body: Uint8Array }) => {
    if (file.startsWith("linhp")) return false;
    const { data } = readInstance("tsp", body);
    return data.kind === "points" && data.metric === "EUC_2D" && data.x.length >= 51 && data.x.length <= 318;
  };
  const asJson = ({ body, reference }: Case) => ({ reference, body: bodyOf(readInstance("mvc", body).data) });
  return [
    ...GENERATED.map(([name, paper]) => ({
      name,
      paper,
      problem: name.split("-")[0] as PolicyProblemName,
      cases: () => jsonLines(join(data, "generated", `${name}.jsonl`)),
    })),
    { name: "Weighted covers, 200-300", problem: "mvc", cases: weightedCovers },
    { name: "MemeTracker", problem: "mvc", paper: 474 / 473, cases: () => files("memetracker").map(asJson) },
    { name: "Optsicom", problem: "maxcut", paper: 1.0223, cases: () => files("optsicom") },
    {
      name: "TSPLIB EUC_2D, 51-318",
      problem: "tsp",
      paper: 1.0475,
      cases: () => files("tsplib").filter(isSmallPlanar),
    },
    { name: "Asymmetric TSPLIB", problem: "tsp", cases: () => files("tsplib-atsp") },
    { name: "OR-Library", problem: "setcover", cases: () => files("orlib-scp") },
  ];
}

function jsonLines(file: string): Case[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .map(({ instance, reference }) => ({ body: instance, reference }));
}

function weightedCovers(): Case[] {
  const bodies = generateBodies({
    problem: "mvc",
    family: "weighted",
    sizes: [200, 300],
    count: 30,
    seed: 0,
  });
  return Array.from(bodies, (body) => {
    const found = search("mvc", exampleOf(readInstance("mvc", body)), WEIGHTED_REFERENCE_MS, 0);
    return { body, reference: Number(found?.objective) };
  });
}
