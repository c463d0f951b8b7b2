import { Command, Option } from "commander";
import type { ZodType } from "zod";
import { READ_OPTIONS } from "../../shared/formats/options.ts";
import { PROBLEM_NAMES, PROBLEMS } from "../../shared/problems/index.ts";
import { OUTPUTS } from "../../shared/results/index.ts";
import { SOLVE_OPTIONS } from "../../shared/solve/options.ts";
import { positiveNumber, problemArgument } from "./arguments.ts";
import { flagsFor, queryOf } from "./solve/flags.ts";
import type { SolveFlags } from "./solve/run.ts";

const HELP = `
Environment:
  LIMITS  changes to the limits, as JSON

Exit codes: 0 solved, 1 file not found or not writable, 2 bad input, 3 over a limit, 4 no solution,
130 ended by Ctrl-C, with the best answer so far written.

Examples:
  edgewise solve tsp cities.csv --plot tour.svg
  edgewise solve tsp cities.csv --open --start Lisbon --out route.csv
  edgewise solve mvc network.dimacs --budget-ms 200 --out cover.json
  edgewise solve mvc network.dimacs --initial cover.json --seed 1
  edgewise solve maxcut graphs/ --time-limit 2 --out results.csv
  cat graph.txt | edgewise solve maxcut --format edgelist --json`;

/** Options whose flags differ from them, and are declared by hand. */
const OWN_FLAGS = ["model", "roundTrip", "timeLimitMs", "output"];

export const solveCommand = new Command("solve")
  .description("Solve one instance, or many on every core")
  .addArgument(problemArgument(PROBLEM_NAMES))
  .argument("[files...]", "instance files, folders or JSONL; standard input if left out or -");

const optionNames = new Set(OWN_FLAGS);

function addFlags(heading: string, schemas: Record<string, ZodType>): Command {
  solveCommand.optionsGroup(heading);
  for (const [name, schema] of Object.entries(schemas)) {
    if (!optionNames.has(name)) for (const flag of flagsFor(name, schema)) solveCommand.addOption(flag);
    optionNames.add(name);
  }
  return solveCommand;
}

addFlags("Solving:", SOLVE_OPTIONS)
  .option(
    "--time-limit <seconds>",
    "Wall time for the search. Without --budget-ms, all of it is used.",
    positiveNumber,
  )
  .option("--initial <file>", "Continue from a file that --out wrote, or a JSON list of ids.")
  .option("--model <name>", "A loaded model's name, or dir/name.")
  .option("--models <folder>", "Models to add to the shipped ones.");
addFlags("Reading:", READ_OPTIONS).option(
  "--sheet <name>",
  "The sheet to read, if an .xlsx workbook has several.",
);
addFlags("For tsp:", PROBLEMS.tsp.contract.options).option("--open", "A path that does not return.");
for (const { name, contract } of Object.values(PROBLEMS)) addFlags(`For ${name}:`, contract.options);

solveCommand
  .optionsGroup("Output (default: a summary):")
  .addOption(
    new Option("--json", "The answer, as the HTTP API gives it.").conflicts(["csv", "geojson", "tour"]),
  )
  .addOption(
    new Option("--csv", "A table, with a row for each visit or chosen item.").conflicts(["geojson", "tour"]),
  )
  .addOption(new Option("--geojson", "A map, for instances with latitudes and longitudes.").conflicts("tour"))
  .option("--tour", "A TSPLIB tour.")
  .addOption(new Option("--output <kind>", "The same as the flag of that name.").choices(OUTPUTS))
  .option("-o, --out <file>", "Write it there. The extension chooses the kind.")
  .option("--plot <file>", "Also draw the solution, as SVG.")
  .addHelpText("after", HELP)
  .action(async (problem: string, files: string[], flags: SolveFlags) => {
    const { runSolve } = await import("./solve/run.ts");
    const query = queryOf(
      { ...flags, roundTrip: flags.open && false, timeLimitMs: flags.timeLimit && 1000 * flags.timeLimit },
      optionNames,
    );
    await runSolve(problem, files, flags, query);
  });
