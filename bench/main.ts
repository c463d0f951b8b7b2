import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { Argument, Command } from "commander";
import { runProgram } from "../apps/cli/failure.ts";
import { writeSection } from "./support/page.ts";
import type { BenchOptions, Suite } from "./support/suite.ts";

const folder = new URL("suites/", import.meta.url);
const names = readdirSync(folder)
  .filter((file) => file.endsWith(".ts"))
  .map((file) => basename(file, ".ts"));

const program = new Command("npm run bench --")
  .description(
    "Runs one benchmark suite and prints its tables. `<suite> --help` adds the suite's own options.",
  )
  .addArgument(new Argument("<suite>").choices(names))
  .option("--data <folder>", "the benchmark instances", "../shared/data")
  .option("--quick", "a short run on fewer or smaller instances", false)
  .option("--write", "replace the suite's section of docs/benchmarks.md", false);

const name = process.argv[2];
if (names.includes(name)) {
  const suite: Suite = await import(new URL(`${name}.ts`, folder).href);
  for (const flag of suite.flags ?? []) program.addOption(flag);
  program.action(async (_name: string, options: BenchOptions & { write: boolean }) => {
    const markdown = await suite.run(options);
    console.log(markdown);
    const words = process.argv.slice(2).filter((word) => word !== "--write");
    // The page should not show where this machine keeps its data.
    const shown = words.map((word, at) => (words[at - 1] === "--data" ? "<data>" : word));
    if (options.write) writeSection(name, shown.join(" "), markdown);
  });
} else {
  program.action(() => program.error("error: name the suite first, before any option"));
}

await runProgram(program);
