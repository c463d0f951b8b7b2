import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { colgenCommand } from "../../../apps/cli/colgen.ts";
import { readRequest } from "../../../shared/columns/request/read.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { feedFolder, scratchFolder } from "../../shared/colgen/families/feed.ts";

afterEach(() => vi.restoreAllMocks());

async function colgen(...words) {
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  await colgenCommand.parseAsync(words, { from: "user" });
  return printed.mock.lastCall[0];
}

function fileOf(text) {
  const path = join(scratchFolder(), "own.txt");
  writeFileSync(path, text);
  return path;
}

/** Two routes are shorter, since the windows make one route cross the depot twice. */
const zigzag = (vehicles, capacity = 9) =>
  fileOf(
    `zigzag\nVEHICLE\nNUMBER CAPACITY\n${vehicles} ${capacity}\n0 0 0 0 0 200 0\n1 10 0 1 10 10 0\n2 -10 0 1 40 40 0\n3 10 0 1 70 70 0\n`,
  );

it("prints the bound and the patterns of a cutting stock file", async () => {
  const text = await colgen("cutting", fileOf("\uFEFF2\n10\n6 3\n2 5\n"));
  expect(text).toMatch(/^LP bound {2}3\n/);
  expect(text).toContain(
    "Plan      3, checked; gap 0.00%\n\n2 rolls: 6 + 2 x 2 (waste 0)\n1 roll: 6 + 2 (waste 2)",
  );
});

it("rounds a whole-number bound up, unless only the LP is asked for", async () => {
  const file = fileOf("1\n10\n5 3\n");
  expect(JSON.parse(await colgen("cutting", file, "--json"))).toMatchObject({
    bound: 2,
    lpValue: 1.5,
    objective: 2,
    gap: 0,
  });
  expect(JSON.parse(await colgen("cutting", file, "--json", "--bound-only"))).toMatchObject({
    bound: 1.5,
    plan: null,
  });
});

it.each(["crew --generate 30", "vrptw --generate 25"])(
  "gives a checked plan and a true bound when there is no time: %s",
  async (words) => {
    const solve = async (...more) => JSON.parse(await colgen(...words.split(" "), "--json", ...more));
    const [hurried, exact] = [await solve("--time-limit", "0.000001"), await solve("--bound-only")];
    expect(hurried.lpValue).toBeNull();
    expect(hurried.bound).toBeGreaterThan(0.3 * exact.bound);
    expect(hurried.bound).toBeLessThanOrEqual(exact.bound);
    expect(hurried.objective).toBeGreaterThanOrEqual(exact.bound);
  },
);

it("keeps to the fleet of the file", async () => {
  const solve = async (file) => JSON.parse(await colgen("vrptw", file, "--json"));
  expect(await solve(zigzag(2))).toMatchObject({ bound: 40, objective: 40, gap: 0 });
  expect(await solve(zigzag(1))).toMatchObject({ bound: 60, objective: 60, plan: { routes: [[1, 2, 3]] } });
  await expect(solve(zigzag(1, 2))).rejects.toThrow("more vehicles than the 1");
});

it("refuses degrees that rounding would put at one place, until told how to round", async () => {
  const file = fileOf(
    "town\nNUMBER CAPACITY\n2 9\n0 48.1 9.1 0 0 90 0\n1 48.13 9.1 1 0 80 5\n2 48.13 9.14 1 0 80 5\n",
  );
  await expect(colgen("vrptw", file)).rejects.toThrow("rounding");
  expect(JSON.parse(await colgen("vrptw", file, "--rounding", "none", "--json"))).toMatchObject({
    bound: 0.12,
    objective: 0.12,
  });
});

it("schedules a day of a GTFS feed", async () => {
  const day = ["crew", feedFolder(), "--date", "2025-03-03", "--speed", "30"];
  const text = await colgen(...day, "--depot", "B");
  expect(text).toContain("Plan      150161, checked");
  expect(text).toContain(
    "Buses: 1, drivers: 2\nDuty 1: 07:30 to 09:11\n  bus 1, 07:40 depot to 09:01 depot: trips out",
  );
  await expect(colgen(...day, "--depot", "8,50")).rejects.toThrow(/trip .* fits no duty/);
});

it("reaches one bound with every strategy", async () => {
  const bounds = [];
  for (const strategy of ["gnn", "baseline", "none", "milp", "sort", "random"]) {
    bounds.push(
      JSON.parse(await colgen("vrptw", "--generate", "20", "--strategy", strategy, "--bound-only", "--json"))
        .bound,
    );
  }
  expect(new Set(bounds).size).toBe(1);
});

it("appends runs to a log of valid requests, each closed by one with no candidates", async () => {
  const log = join(scratchFolder(), "iterations.jsonl");
  for (const seed of ["1", "2"])
    await colgen("crew", "--generate", "8", "--seed", seed, "--bound-only", "--features", "--log", log);
  const lines = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const line of lines) expect(readRequest(line, NODE_LIMITS).iteration.master.featureCount).toBe(7);
  expect(lines.filter((line) => line.candidates.length === 0).map((line) => line.instance)).toEqual([
    "crew-8-1",
    "crew-8-2",
  ]);
  // The trainer needs the state to see each iteration as the selector did. A run's first request has none.
  expect(lines.filter((line) => typeof line.state !== "string")).toHaveLength(2);
});

it("leaves only whole lines in a log when the disk fills", () => {
  const log = join(scratchFolder(), "iterations.jsonl");
  const fill = `import { openLog } from "./apps/cli/colgen/log.ts";
    const append = openLog(process.argv[1], "run");
    for (;;) append({ duals: Array(300).fill(1) });`;
  const limited = 'ulimit -f 4; exec "$0" --import tsx --input-type=module -e "$1" "$2"';
  const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
  expect(String(spawnSync("sh", ["-c", limited, process.execPath, fill, log], { env }).stderr)).toContain(
    "EFBIG",
  );
  expect(readFileSync(log, "utf8")).toMatch(/^(\{.*\}\n)+$/);
});

it("never appends a log to another kind of file", async () => {
  const file = fileOf("1\n10\n6 3\n");
  await expect(colgen("cutting", file, "--log", file)).rejects.toThrow("other than a log");
  expect(readFileSync(file, "utf8")).toBe("1\n10\n6 3\n");
});

it.each([
  ["either an instance file or", "vrptw"],
  ["--ng applies only to vrptw", "crew --generate 5 --ng 4"],
  ["--url applies only to --strategy gnn", "crew --generate 5 --strategy sort --url http://127.0.0.1"],
  ["needs --date", "crew feed.zip"],
  ["needs --date", "crew feed.zip --time-limit 60"],
])("refuses with: %s", async (message, words) => {
  await expect(colgen(...words.split(" "))).rejects.toThrow(message);
});
