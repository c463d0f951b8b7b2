#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { colgenCommand } from "./colgen.ts";
import { evaluateCommand } from "./evaluate.ts";
import { runProgram } from "./failure.ts";
import { generateCommand } from "./generate.ts";
import { serveCommand } from "./serve.ts";
import { solveCommand } from "./solve.ts";
import { trainCommand } from "./train.ts";

const HELP = `
Examples:
  edgewise solve tsp cities.csv --plot tour.svg
  edgewise train mvc --data graphs/ --minutes 5 --out my-models/roads
  edgewise serve --models my-models`;

const { version, description } = createRequire(import.meta.url)("edgewise/package.json");
const program = new Command("edgewise").description(description).version(version).addHelpText("after", HELP);
for (const command of [
  solveCommand,
  serveCommand,
  trainCommand,
  evaluateCommand,
  generateCommand,
  colgenCommand,
]) {
  program.addCommand(command);
}

await runProgram(program);
