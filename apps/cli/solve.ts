import { Command, Option } from "commander";
import { formatOption, problemArgument } from "./arguments.ts";
import type { SolveFlags } from "./solve/run.ts";

const HELP = `
Environment:
  LIMITS  changes to the limits, as JSON

Exit codes: 0 solved, 1 file not found or not writable, 2 bad input, 3 over a limit, 4 no solution.

Examples:
  edgewise solve tsp cities.csv --plot tour.svg
  edgewise solve tsp cities.csv --open --start Lisbon --out route.csv
  edgewise solve mvc network.dimacs --budget-ms 200 --out cover.json
  edgewise solve mvc network.dimacs --initial cover.json --seed 1
  cat graph.txt | edgewise solve maxcut --format edgelist --json`;

export const solveCommand = new Command("solve")
  .description("Solve one instance from a file or standard input")
  .addArgument(problemArgument())
  .argument("[file]", "JSON, CSV or a benchmark format; standard input if left out or -")
  .optionsGroup("Solving:")
  .option("--method <name>", "best (default), learned or classical")
  .option("--budget-ms <ms>", "CPU to spend; the default grows with the instance, up to 1000")
  .option("--seed <number>", "default 0")
  .option("--initial <file>", "continue from a file that --out wrote, or a JSON list of ids")
  .option("--model <name>", "a loaded model's name, or dir/name")
  .option("--models <folder>", "models to add to the shipped ones")
  .option("--trace", "with --method learned, also give the network's picks in order")
  .addOption(formatOption())
  .optionsGroup("Tours:")
  .option("--open", "a path that does not return")
  .option("--start <id>", "the city to start from")
  .option("--end <id>", "the city to end at; needs --open")
  .option("--directed", "take each edge as one-way")
  .optionsGroup("Output (default: a summary):")
  .addOption(new Option("--json", "the answer, as the HTTP API gives it").conflicts(["csv", "tour"]))
  .addOption(new Option("--csv", "the solution, one id a row").conflicts("tour"))
  .option("--tour", "a TSPLIB tour")
  .option("-o, --out <file>", "write it there; .json, .csv or .tour chooses the kind")
  .option("--plot <file>", "also draw the solution, as SVG")
  .addHelpText("after", HELP)
  .action(async (problem: string, file: string | undefined, flags: SolveFlags) => {
    const { runSolve } = await import("./solve/run.ts");
    await runSolve(problem, file === "-" ? undefined : file, flags);
  });
