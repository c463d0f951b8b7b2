import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { hasPolicy, PROBLEM_NAMES } from "../../shared/problems/index.ts";
import { formatOption, positiveNumber, sizesOption, spanOption, wholeNumber } from "./arguments.ts";
import type { TrainFlags } from "./learn/flags.ts";
import { trainColumnsCommand } from "./train-columns.ts";

/** Averaging more learners than this gains little, and each takes its own memory. */
const MOST_DEFAULT_THREADS = 8;

const HELP = `
With --for-budget-ms it trains the strategy, which improves default answers. Without, it trains
the policy behind the method "learned", and a stopped run goes on when you repeat its command.

Examples:
  edgewise train setcover --data sites/ --for-budget-ms 200 --out models/sites
  edgewise train mvc --minutes 5 --out models/mine
  edgewise train tsp --data routes/ --from tsp --minutes 10 --out models/routes
  edgewise train maxcut --family spin-glass --sizes 125 --steps 5000 --out models/glass`;

export const trainCommand = new Command("train")
  .description("Train a model, on generated instances or on your own")
  .addHelpText("after", HELP);

for (const problem of PROBLEM_NAMES) {
  trainCommand
    .command(problem)
    .description(
      `Train the network that steers the ${problem} search${hasPolicy(problem) ? ", or the one that builds solutions" : ""}`,
    )
    .requiredOption("--out <dir/name>", 'write the model "name", and its learning curve, into dir')
    .option("--data <path>", "a folder of instances, or a JSONL file; no solutions are needed")
    .addOption(
      spanOption(
        "--for-budget-ms <ms>",
        "train the strategy, for this budget or a range such as 5-1000",
        1,
      ).makeOptionMandatory(!hasPolicy(problem)),
    )
    .addOption(formatOption())
    .addOption(new Option("--family <name>", "generate this family alone").conflicts("data"))
    .addOption(sizesOption("of generated instances; instances in --data are cut to the larger"))
    .option("--from <model>", "start from a shipped model's name, or dir/name")
    .option("--minutes <number>", "stop after this long (default: 5, without --steps)", positiveNumber)
    .option(
      "--steps <count>",
      "stop after this many gradient steps or trials, for a repeatable run",
      wholeNumber(1),
    )
    .option("--validation <count>", "instances to validate with, at most", wholeNumber(2, 100_000), 200)
    .option("--seed <number>", "for instances, weights and exploration", wholeNumber(0, 2 ** 32), 0)
    .option(
      "--threads <count>",
      "learners",
      wholeNumber(1, 64),
      Math.min(availableParallelism(), MOST_DEFAULT_THREADS),
    )
    .option("--no-imitation", "plain Q-learning, with no demonstrations from the search")
    .option("--native", "compute with @tensorflow/tfjs-node", false)
    .option("--force", "replace a model of that name", false)
    .option("--restart", "discard the checkpoint of a stopped run", false)
    .addHelpText("after", HELP)
    .action(async (flags: TrainFlags) => {
      if (flags.forBudgetMs) {
        const { runTrainStrategy } = await import("./learn/run-train-strategy.ts");
        await runTrainStrategy(problem, flags.forBudgetMs, flags);
      } else if (hasPolicy(problem)) await (await import("./learn/run-train.ts")).runTrain(problem, flags);
    });
}

trainCommand.addCommand(trainColumnsCommand);
