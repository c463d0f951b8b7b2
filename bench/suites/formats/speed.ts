import { readInstance } from "../../../shared/solve/request.ts";
import { GRAPH_FILES, orlibFile, tsplibFile } from "../../support/files.ts";
import { GRAPHS, POINTS, randomSets, roadMatrix } from "../../support/shapes.ts";
import { median } from "../../support/statistics.ts";
import type { BenchOptions } from "../../support/suite.ts";
import { table } from "../../support/table.ts";

/** Each size is timed for about this much input, after one run to warm up. */
const TIMED_BYTES = 15e6;

/** `share` is the part of the Worker's limits to fill. */
function bodies(share: number): [name: string, problem: string, text: () => string][] {
  const graph = GRAPHS.random(100_000 * share);
  const points = POINTS.uniform(50_000 * share).map(([x, y]) => [x / 1e4 - 50, y / 1e4]);
  const matrix = roadMatrix(Math.round(1000 * Math.sqrt(share))).map((row) =>
    row.map((cost) => Math.round(10 * (cost ?? 0)) / 10),
  );
  const sets = randomSets(20_000 * share, 10_000 * share, 50);
  const rows = (list: unknown[][], delimiter: string): string =>
    `${list.map((row) => row.join(delimiter)).join("\n")}\n`;
  const rounded = points.map((point) => point.map((value) => Number(value.toFixed(4))));
  const explicit = `DIMENSION: ${matrix.length}\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n`;
  return [
    ["DIMACS", "mvc", () => GRAPH_FILES.dimacs(graph)],
    ["METIS", "mvc", () => GRAPH_FILES.metis(graph)],
    ["Matrix Market", "mvc", () => GRAPH_FILES.mtx(graph)],
    ["Gset", "maxcut", () => GRAPH_FILES.gset(graph)],
    ["Edge list", "mvc", () => rows(graph.edges, "\t")],
    ["TSPLIB points", "tsp", () => tsplibFile(rounded)],
    ["TSPLIB matrix", "tsp", () => explicit + rows(matrix, " ")],
    ["OR-Library", "setcover", () => orlibFile(sets, 10_000 * share)],
    ["CSV edges", "mvc", () => `source,target\n${rows(graph.edges, ",")}`],
    ["CSV points", "tsp", () => `lat,lon\n${rows(rounded, ",")}`],
    ["CSV matrix", "tsp", () => rows(matrix, ",")],
    ["JSON edges", "mvc", () => JSON.stringify({ edges: graph.edges })],
    ["JSON points", "tsp", () => JSON.stringify({ points: rounded })],
    ["JSON matrix", "tsp", () => JSON.stringify({ matrix })],
    ["JSON sets", "setcover", () => JSON.stringify({ sets })],
    ["OR-Library, rail", "setcover", () => rows([[10_000 * share, sets.length], ...sets.map(railRow)], " ")],
    [
      "GeoJSON points",
      "tsp",
      () => JSON.stringify({ type: "FeatureCollection", features: rounded.map(feature) }),
    ],
    ["GraphML", "mvc", () => `<graphml><graph>\n${graph.edges.map(edgeTag).join("")}</graph></graphml>\n`],
    ["Edge list, words as ids", "mvc", () => GRAPH_FILES.edgelist(graph)],
    ["CSV edges, words as ids", "mvc", () => GRAPH_FILES.csv(graph)],
  ];
}

function railRow({ cost, elements }: { cost: number; elements: number[] }): number[] {
  return [cost, elements.length, ...elements.map((element) => element + 1)];
}

function feature([lat, lon]: number[], stop: number): object {
  return {
    type: "Feature",
    properties: { name: `stop ${stop}` },
    geometry: { type: "Point", coordinates: [lon, lat] },
  };
}

function edgeTag([source, target]: unknown[]): string {
  return `<edge source="${source}" target="${target}"/>\n`;
}

function encoded(share: number): { name: string; problem: string; bytes: Uint8Array }[] {
  return bodies(share).map(([name, problem, text]) => ({ name, problem, bytes: Buffer.from(text()) }));
}

function megabytesPerSecond(problem: string, bytes: Uint8Array): number {
  readInstance(problem, bytes);
  const rates = Array.from({ length: Math.max(3, Math.round(TIMED_BYTES / bytes.length)) }, () => {
    const start = performance.now();
    readInstance(problem, bytes);
    return bytes.length / 1e3 / (performance.now() - start);
  });
  return median(rates);
}

export function measureReaders({ quick }: BenchOptions): string {
  const share = quick ? 0.1 : 1;
  const [small, large] = [encoded(share / 10), encoded(share)];
  const rows = large.map(({ name, problem, bytes }, at) => {
    console.error(`Reading ${name}`);
    const [rate, smallRate] = [bytes, small[at].bytes].map((body) => megabytesPerSecond(problem, body));
    return [name, bytes.length / 1e6, rate, smallRate, smallRate / rate];
  });
  return [
    "### Speed",
    `From bytes to typed arrays and ids on Node, with no \`format\` given; medians. The full size is ${quick ? "a tenth of " : ""}the Worker's limits: 500,000 edges, 50,000 cities, a 1,000 by 1,000 matrix, or a million set members. The last column is 1 for a linear reader.`,
    table(["Body", "MB", "MB/s", "MB/s at a tenth", "Time a byte, full / tenth"], rows),
  ].join("\n\n");
}
