import { EdgewiseError } from "../support/errors.ts";
import { clique } from "./clique/index.ts";
import { domset } from "./domset/index.ts";
import { maxcut } from "./maxcut/index.ts";
import { mis } from "./mis/index.ts";
import { mvc } from "./mvc/index.ts";
import type { Policy } from "./policy.ts";
import type { AnyProblem, Input, Problem } from "./problem.ts";
import { qubo } from "./qubo/index.ts";
import { setcover } from "./setcover/index.ts";
import { tsp } from "./tsp/index.ts";
import { vrp } from "./vrp/index.ts";

export const PROBLEMS = {
  mvc,
  mis,
  clique,
  maxcut,
  qubo,
  tsp,
  setcover,
  domset,
  vrp,
} satisfies Record<string, AnyProblem>;

export type ProblemName = keyof typeof PROBLEMS;

export const PROBLEM_NAMES = Object.keys(PROBLEMS) as [ProblemName, ...ProblemName[]];

/** A problem whose solutions a network can build. */
export type PolicyProblem = Problem & { policy: Policy<unknown> };

export type PolicyProblemName = {
  [Name in ProblemName]: (typeof PROBLEMS)[Name] extends { policy: object } ? Name : never;
}[ProblemName];

export function hasPolicy(name: ProblemName): name is PolicyProblemName {
  return "policy" in PROBLEMS[name] && PROBLEMS[name].policy !== undefined;
}

export const POLICY_PROBLEM_NAMES = PROBLEM_NAMES.filter(hasPolicy);

export function problemNamed(name: string): AnyProblem {
  if (Object.hasOwn(PROBLEMS, name)) return PROBLEMS[name as ProblemName];
  const detail = `There is no problem ${JSON.stringify(name.slice(0, 60))}. Use ${PROBLEM_NAMES.join(", ")}.`;
  throw new EdgewiseError("unknown", "unknown-problem", detail);
}

/** The problem whose solver and models serve this one. */
export function baseOf(problem: AnyProblem): Problem<unknown, Input, unknown> {
  return "base" in problem ? problem.base : problem;
}
