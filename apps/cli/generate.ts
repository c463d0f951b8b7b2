import { once } from "node:events";
import { Command } from "commander";
import { POLICY_PROBLEM_NAMES, type PolicyProblemName } from "../../shared/problems/index.ts";
import { problemArgument, sizesOption, wholeNumber } from "./arguments.ts";

interface GenerateFlags {
  family?: string;
  sizes?: [number, number];
  count: number;
  seed: number;
}

export const generateCommand = new Command("generate")
  .description("Print random instances as JSONL, one request body a line")
  .addArgument(problemArgument(POLICY_PROBLEM_NAMES))
  .option("--family <name>", "one family; by default, the mix that the shipped model is trained on")
  .addOption(sizesOption("in nodes, cities, or sets plus elements"))
  .option("--count <number>", "how many", wholeNumber(1), 100)
  .option("--seed <number>", "the same seed gives the same instances", wholeNumber(0), 0)
  .addHelpText(
    "after",
    "\nExample:\n  edgewise generate maxcut --family spin-glass --sizes 125 > glasses.jsonl",
  )
  .action(async (problem: PolicyProblemName, { family, sizes, count, seed }: GenerateFlags) => {
    const { generateBodies } = await import("../../trainer/policy/bodies.ts");
    for (const body of generateBodies({ problem, family, sizes, count, seed })) {
      if (!process.stdout.write(`${JSON.stringify(body)}\n`)) await once(process.stdout, "drain");
    }
  });
