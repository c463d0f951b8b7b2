import { Command, Option } from "commander";
import { PROBLEM_NAMES, type ProblemName } from "../../shared/problems/index.ts";
import { formatOption, positiveNumber, problemArgument } from "./arguments.ts";
import type { EvaluateFlags } from "./learn/run-evaluate.ts";

const HELP = `
Examples:
  edgewise evaluate setcover --method best --model models/sites --data unseen/ --budget-ms 200
  edgewise evaluate mvc --data graphs/
  edgewise evaluate tsp --model models/routes --model tsp --data routes.jsonl --each`;

export const evaluateCommand = new Command("evaluate")
  .description("Compare models with each other and with the hand-written rules")
  .addArgument(problemArgument(PROBLEM_NAMES))
  .requiredOption("--data <path>", "a folder of instances, or a JSONL file")
  .option("--model <models...>", "shipped names or dir/name; the shipped default is always compared too")
  .addOption(
    new Option("--method <name>", "learned: the policies alone. best: default answers")
      .choices(["learned", "best"])
      .default("learned"),
  )
  .addOption(formatOption())
  .option(
    "--budget-ms <ms>",
    "for best, or for the search that sets a missing reference",
    positiveNumber,
    200,
  )
  .option("--each", "list every instance", false)
  .option("--json", "print everything as JSON", false)
  .addHelpText("after", HELP)
  .action(async (problem: ProblemName, flags: EvaluateFlags) => {
    const { runEvaluate } = await import("./learn/run-evaluate.ts");
    await runEvaluate(problem, flags);
  });
