import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { Argument, Command } from "commander";
import { runProgram } from "../apps/cli/failure.ts";
import { allFlags, runAll } from "./all.ts";
import { writeSection } from "./support/page.ts";
import type { BenchOptions, Suite } from "./support/suite.ts";

const PATH_FLAGS = ["--data", "--peer", "--python", "--results"];

const folder = new URL("suites/", import.meta.url);
const names = readdirSync(folder)
  .filter((file) => file.endsWith(".ts"))
  .map((file) => basename(file, ".ts"));

const program = new Command("npm run bench --")
  .description(
    "Runs one benchmark suite, or all in turn, and prints the tables. `<suite> --help` adds its own options.",
  )
  .addArgument(new Argument("<suite>").choices([...names, "all"]))
  .option("--data <folder>", "the benchmark instances", "../shared/data")
  .option("--quick", "a short run on fewer or smaller instances", false)
  .option("--write", "replace the suite's section of docs/benchmarks.md", false);

const name = process.argv[2];
if (name === "all") {
  for (const flag of allFlags(names)) program.addOption(flag);
  program.action((_name, options) => runAll(names, options));
} else if (names.includes(name)) {
  const suite: Suite = await import(new URL(`${name}.ts`, folder).href);
  for (const flag of suite.flags ?? []) program.addOption(flag);
  program.action(async (_name: string, options: BenchOptions & { write: boolean }) => {
    const markdown = await suite.run(options);
    console.log(markdown);
    const words = process.argv.slice(2).filter((word) => word !== "--write");
    // The page should not show where this machine keeps things.
    const shown = words.map((word, at) =>
      PATH_FLAGS.includes(words[at - 1]) ? `<${words[at - 1].slice(2)}>` : word,
    );
    if (options.write) writeSection(name, shown.join(" "), markdown);
  });
} else {
  program.action(() => program.error("error: name the suite first, before any option"));
}

await runProgram(program);
