/** Bodies and answers, as OpenAPI and the library's types show them. */
import * as z from "zod";
import { idSchema, type READ_OPTIONS } from "../formats/options.ts";
import { readReportSchema } from "../formats/report.ts";
import type { Parsed } from "../problems/contract.ts";
import type { PolicyProblemName, PROBLEMS, ProblemName } from "../problems/index.ts";
import type { AnyProblem } from "../problems/problem.ts";
import { optionsOf, type SOLVE_OPTIONS } from "./options.ts";

const TEXT = { text: z.string().optional().describe("An instance file, in place of the lists.") };

const stage = z.object({ name: z.string(), usedMs: z.number(), gain: z.number(), boundGain: z.number() });

const COMMON_ANSWER = {
  objective: z.number().describe("Recomputed from `solution` and the request's own numbers."),
  bound: z
    .number()
    .nullable()
    .describe("Proven: lower for a minimum, upper for a maximum. Null if none was computed."),
  gap: z.number().nullable().describe("|objective - bound| / |objective|, or null where that is undefined."),
  optimal: z.boolean().describe("True only when proven."),
  startedFrom: z
    .enum(["learned", "classical", "initial"])
    .describe("What built the solution that the search set out from."),
  model: z.object({ name: z.string(), sha256: z.string() }).nullable().describe("Null if no network ran."),
  seed: z.int(),
  usedMs: z.number().describe("Counted work, in the unit of `budgetMs`."),
  read: readReportSchema,
  trace: z.array(idSchema).optional().describe("The network's picks in order, if `trace` was set."),
  stages: z.array(stage).optional().describe("With `details`: what each stage spent, and what it gained."),
};

export function solveBodySchema(problem: AnyProblem): z.ZodObject {
  const { lists, example } = problem.contract;
  return z.strictObject({ ...optionsOf(problem), ...lists, ...TEXT }).meta({ example });
}

export function answerSchema({ name, contract }: AnyProblem): z.ZodObject {
  return z.object({ problem: z.literal(name), ...contract.answer, ...COMMON_ANSWER });
}

type ContractOf<Name extends ProblemName> = (typeof PROBLEMS)[Name]["contract"];
type Sent<Shape> = { [Name in keyof Shape]?: z.input<Shape[Name]> };

export type CommonAnswer = Parsed<typeof COMMON_ANSWER>;

export type Answer<Name extends ProblemName = PolicyProblemName> = Name extends ProblemName
  ? { problem: Name } & Parsed<ContractOf<Name>["answer"]> & CommonAnswer
  : never;

/** Without `output`, which decides the type of what a call returns. */
export type SolveOptions<Name extends ProblemName = PolicyProblemName> = Name extends ProblemName
  ? Sent<Omit<typeof SOLVE_OPTIONS, "output"> & typeof READ_OPTIONS & ContractOf<Name>["options"]> & {
      initial?: z.input<ContractOf<Name>["answer"]["solution"]>;
    }
  : never;

export type SolveBody<Name extends ProblemName = PolicyProblemName> = Name extends ProblemName
  ? SolveOptions<Name> & Sent<ContractOf<Name>["lists"] & typeof TEXT>
  : never;
