import { maxcut } from "./maxcut/index.ts";
import { mvc } from "./mvc/index.ts";
import type { Problem } from "./problem.ts";
import { setcover } from "./setcover/index.ts";

export const PROBLEMS = { mvc, maxcut, setcover } satisfies Record<string, Problem>;

export type ProblemName = keyof typeof PROBLEMS;

export const PROBLEM_NAMES = Object.keys(PROBLEMS) as [ProblemName, ...ProblemName[]];
