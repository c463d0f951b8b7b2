import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { positiveNumber, wholeNumber } from "./arguments.ts";
import type { TrainColumnsFlags } from "./learn/run-train-columns.ts";

const HELP = `
Labelled runs are saved as they end, so a stopped training goes on from them when you repeat its command.

Examples:
  edgewise train columns --data iterations.jsonl --out models/mine
  edgewise train columns --family crew --features --minutes 10 --out models/crew`;

export const trainColumnsCommand = new Command("columns")
  .description("Train the column selector, on generated instances or on a log of your solver's iterations")
  .requiredOption("--out <dir/name>", 'write the model "name" into dir')
  .option("--data <file>", "a JSONL log: one /select-columns request a line, with its instance's name")
  .addOption(
    new Option("--family <name>", "generate this family alone")
      .choices(["vrptw", "crew", "cutting"])
      .conflicts("data"),
  )
  .addOption(new Option("--features", "with --family: read the family's own features too").conflicts("data"))
  .option(
    "--from <model>",
    "start from a shipped model's name, or dir/name (default with --data: the shipped one)",
  )
  .addOption(new Option("--plain", "the paper's network, without the proximal step").conflicts("from"))
  .addOption(
    new Option(
      "--control",
      "train only the control layer of the model in --from (default: the shipped one)",
    ).conflicts("plain"),
  )
  .option("--minutes <number>", "for labelling and training together", positiveNumber, 5)
  .option("--seed <number>", "for instances and weights", wholeNumber(0, 1_000_000), 0)
  .option("--threads <count>", "processes that label", wholeNumber(1, 256), availableParallelism())
  .option("--shards <dir>", "keep the labelled runs here, to use again (default: deleted on success)")
  .option("--force", "replace a model of that name", false)
  .addHelpText("after", HELP)
  .action(async (flags: TrainColumnsFlags) => {
    const { runTrainColumns } = await import("./learn/run-train-columns.ts");
    await runTrainColumns(flags);
  });
