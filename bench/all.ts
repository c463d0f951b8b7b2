import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { Option } from "commander";
import type { BenchOptions } from "./support/suite.ts";

interface AllOptions extends BenchOptions {
  write: boolean;
  skip: string[];
  python: string;
}

const READING_DATA = [
  "bounds",
  "columns",
  "formats",
  "learned",
  "masters",
  "peers",
  "search",
  "stages",
  "strategy",
];

export function allFlags(suites: string[]): Option[] {
  return [
    new Option("--skip <suites...>", "leave these out").choices(suites).default([], "none"),
    new Option("--python <path>", "a Python that has highspy").default("python3"),
  ];
}

/** Each suite gets a process of its own, so that none is timed with another's heap or compiled code. */
export function runAll(suites: string[], { data, quick, write, skip, python }: AllOptions): void {
  const outcomes = suites.map((suite) => {
    const words = [suite, ...(quick ? ["--quick"] : []), ...(write ? ["--write"] : [])];
    if (skip.includes(suite)) return "left out";
    if (READING_DATA.includes(suite)) {
      if (!existsSync(data)) return `skipped: there is no folder ${data}. Give one with --data`;
      words.push("--data", data);
    }
    if (suite === "highspy") {
      const probe = spawnSync(python, ["-c", "import highspy"]);
      if (probe.status !== 0) return `skipped: ${python} cannot import highspy. Give another with --python`;
      words.push("--python", python);
    }
    console.error(`\n== ${suite}`);
    const start = performance.now();
    const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1], ...words], {
      stdio: "inherit",
    });
    if (status === 0) return `done in ${((performance.now() - start) / 60_000).toFixed(1)} minutes`;
    process.exitCode = 1;
    return "FAILED";
  });
  console.error(`\n${suites.map((suite, at) => `${suite.padEnd(10)}${outcomes[at]}`).join("\n")}`);
}
