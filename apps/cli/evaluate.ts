import { Command } from "commander";
import { POLICY_PROBLEM_NAMES, type PolicyProblemName } from "../../shared/problems/index.ts";
import { formatOption, positiveNumber, problemArgument } from "./arguments.ts";
import type { EvaluateFlags } from "./learn/run-evaluate.ts";

const HELP = `
Examples:
  edgewise evaluate mvc --data graphs/
  edgewise evaluate tsp --model models/routes --model tsp --data routes.jsonl --each`;

export const evaluateCommand = new Command("evaluate")
  .description("Compare models with each other and with the hand-written rules")
  .addArgument(problemArgument(POLICY_PROBLEM_NAMES))
  .requiredOption("--data <path>", "a folder of instances, or a JSONL file")
  .option("--model <models...>", "shipped names or dir/name; the shipped default is always compared too")
  .addOption(formatOption())
  .option("--budget-ms <ms>", "for the search that sets a reference where none is given", positiveNumber, 200)
  .option("--each", "list every instance", false)
  .option("--json", "print everything as JSON", false)
  .addHelpText("after", HELP)
  .action(async (problem: PolicyProblemName, flags: EvaluateFlags) => {
    const { runEvaluate } = await import("./learn/run-evaluate.ts");
    await runEvaluate(problem, flags);
  });
