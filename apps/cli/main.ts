#!/usr/bin/env node
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { Command } from "commander";
import { runProgram } from "./failure.ts";
import { serveCommand } from "./serve.ts";
import { solveCommand } from "./solve.ts";

const { version, description } = createRequire(import.meta.url)("edgewise/package.json");
const program = new Command("edgewise").description(description).version(version);
for (const command of [solveCommand, serveCommand]) program.addCommand(command);
for (const name of ["train", "evaluate", "generate", "colgen"]) {
  const file = new URL(`${name}.ts`, import.meta.url);
  if (existsSync(file)) program.addCommand((await import(file.href))[`${name}Command`]);
}

await runProgram(program);
