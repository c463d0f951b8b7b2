import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { runSolve } from "../../../apps/cli/solve/run.ts";

const folder = mkdtempSync(join(tmpdir(), "edgewise-solve-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function solveFile(problem, files, { budgetMs = "5", start, ...flags } = {}) {
  return runSolve(problem, [files].flat(), flags, new URLSearchParams({ budgetMs, ...(start && { start }) }));
}

async function printed(problem, file, flags) {
  const write = vi.spyOn(process.stdout, "write").mockImplementation(() => true);
  await solveFile(problem, file, flags);
  const text = write.mock.calls.map(([chunk]) => chunk).join("");
  write.mockRestore();
  return text;
}

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// The optima come from enumeration.
test.each([
  ["tsp", "drive-times.csv", /6 cities, one-way, read as csv\nobjective +45\b/],
  ["mvc", "network.dimacs", /12 nodes and 18 edges, read as dimacs\nobjective +9\b/],
  ["maxcut", "interference.txt", /7 nodes and 12 edges, read as edgelist\nobjective +27\b/],
  [
    "setcover",
    "stations.json",
    /6 sets of 9 elements, read as json\nfields +id=id, weight=cost, element=elements\nobjective +14\b/,
  ],
])("summarises the %s example", async (problem, file, summary) => {
  expect(await printed(problem, `examples/${file}`)).toMatch(summary);
});

test("reads standard input, and takes flags as options", () => {
  const flags = ["tsp", "--open", "--start", "007", "--seed", "3", "--no-arc", "-1", "--json"];
  const { stdout, status } = spawnSync(
    process.execPath,
    ["--import", "tsx", "apps/cli/main.ts", "solve", ...flags],
    {
      input: ",far,007,near\nfar,0,-1,5\n007,-1,0,4\nnear,5,4,0\n",
    },
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ solution: ["007", "near", "far"], objective: 9, seed: 3 });
});

test.each(["json", "tour", "csv"])("continues from a saved .%s", async (extension) => {
  const out = join(folder, `first.${extension}`);
  const summary = await printed("tsp", "examples/cities.csv", { out, start: "Lisbon" });
  const flags = { initial: out, budgetMs: "0", json: true };
  const answer = JSON.parse(await printed("tsp", "examples/cities.csv", flags));
  expect(answer.startedFrom).toBe("initial");
  expect(answer.objective).toBeCloseTo(Number(/objective +([\d.]+) m/.exec(summary)[1]), 2);
});

test("ids in CSV stay text in a spreadsheet", async () => {
  const risky = [
    "=1+1",
    "@SUM(A1)",
    "+49 30",
    "-x",
    "\tx",
    "=a\nb",
    "007",
    "1e5",
    "1.10",
    "3/4",
    "12:30",
    "SEPT2",
    "TRUE",
    "123456789012345678",
  ];
  const plain = ["Zürich", "12 Main St", "42", "a,b", 'say "hi"', "a;=b", "Marseille 2"];
  const file = saved("loops.json", JSON.stringify({ edges: [...risky, ...plain].map((id) => [id, id]) }));
  const csv = await printed("mvc", file, { csv: true });
  const rows = Papa.parse(csv, { delimiter: ",", skipEmptyLines: true }).data.flat();
  expect(rows.toSorted()).toEqual(["id", ...risky.map((id) => `'${id}`), ...plain].toSorted());
  expect(csv).toContain('"a;=b"');
  expect(await printed("mvc", file, { initial: saved("cover.csv", csv) })).toMatch(/start +initial/);
});

test("a summary passes no control characters to the terminal", async () => {
  const file = saved("escape.json", JSON.stringify({ edges: [["\u001b[2J", "\u001b[2J"]] }));
  expect(await printed("mvc", file)).toContain("solution   ?[2J");
});

test("draws the solution", async () => {
  const plot = join(folder, "tour.svg");
  await printed("tsp", "examples/cities.csv", { plot });
  expect(readFileSync(plot, "utf8")).toMatch(/<svg.*Lisbon/s);
});

test("never writes over the instance, and refuses an unusable output before solving", async () => {
  const file = join(folder, "cities.csv");
  copyFileSync("examples/cities.csv", file);
  await expect(solveFile("tsp", file, { out: file })).rejects.toThrow("the instance itself");
  await expect(solveFile("tsp", file, { plot: file })).rejects.toThrow("the instance itself");
  await expect(solveFile("tsp", file, { out: join(folder, "absent", "a.json") })).rejects.toThrow("ENOENT");
  await expect(solveFile("tsp", file, { out: join(folder, "a.xlsx") })).rejects.toThrow(
    ".json, .csv, .geojson or .tour",
  );
  await expect(solveFile("tsp", "examples/cities.csv", { plot: file })).rejects.toThrow("End --plot in .svg");
  await expect(solveFile("tsp", file, { initial: "examples/cities.csv" })).rejects.toThrow(
    /^examples\/cities/,
  );
  expect(readFileSync(file)).toEqual(readFileSync("examples/cities.csv"));
});

test("solves a folder in order, and goes on past a bad instance", async () => {
  mkdirSync(join(folder, "many"));
  saved("many/a.txt", "a b\nb c\n");
  saved("many/b.jsonl", '{"edges": [[1]]}\n\n{"instance": {"edges": [[1, 2], [3, 4]]}}\n');
  saved("many/README.md", "Not an instance.");
  const out = join(folder, "results.csv");
  const lines = await printed("mvc", [join(folder, "many"), join(folder, "absent.txt")], { out });
  expect(process.exitCode).toBe(2);
  process.exitCode = undefined;
  expect(lines).toMatch(
    /a.txt +1 \(optimal\)\n.*b.jsonl:1 +error: at \/edges\/0.*\n.*b.jsonl:3 +2 .*\n.*ENOENT.*\n$/,
  );
  const { data } = Papa.parse(readFileSync(out, "utf8"), { header: true, skipEmptyLines: true });
  expect(data.map(({ objective, error }) => objective || error !== "")).toEqual(["1", true, "2", true]);
});

test("Ctrl-C writes the best answer so far", async () => {
  const edges = Array.from({ length: 6000 }, (_, at) => [at % 997, (at * at + 7 * at) % 991]);
  const [file, out] = [saved("hard.json", JSON.stringify({ edges })), join(folder, "stopped.json")];
  const flags = ["solve", "maxcut", file, "--time-limit", "600", "--out", out];
  const child = spawn(process.execPath, ["--import", "tsx", "apps/cli/main.ts", ...flags]);
  expect(String(await once(child.stderr, "data"))).toContain("Searching");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  const { solution, objective } = JSON.parse(readFileSync(out, "utf8"));
  expect(objective).toBe(edges.filter(([u, v]) => solution.includes(u) !== solution.includes(v)).length);
  expect(objective).toBeGreaterThan(edges.length / 2);
});
