import { maxcut } from "./maxcut/index.ts";
import { mvc } from "./mvc/index.ts";
import type { Problem } from "./problem.ts";
import { setcover } from "./setcover/index.ts";
import { tsp } from "./tsp/index.ts";

export const PROBLEMS = { mvc, maxcut, tsp, setcover } satisfies Record<string, Problem>;

export type ProblemName = keyof typeof PROBLEMS;

export const PROBLEM_NAMES = Object.keys(PROBLEMS) as [ProblemName, ...ProblemName[]];
