import { describe, expect, test } from "vitest";
import { lines, read, refusal } from "./helpers.ts";

// biome-ignore format: a matrix
const matrix = [[0, 5, 8, 3], [6, 0, 2, Infinity], [7, 4, 0, 9], [1, 2, 3, 0]];
const costs = matrix.map((row) => row.map((cost) => (cost === Infinity ? null : cost)));
const doubled = costs.map((row) => row.map((cost) => cost && 2 * cost));
const NAMES = ["kiln", "old quay", "12", "ferry"];

describe("a matrix from", () => {
  const rows = (labels, mark = ",") =>
    costs.map((row, at) => [...(labels ? [labels[at]] : []), ...row.map((cost) => cost ?? "NA")].join(mark));
  test.each([
    ["pandas, with no index", lines("0,1,2,3", rows()), [..."0123"]],
    ["pandas, with named columns", lines(`,${NAMES}`, rows("0123")), NAMES],
    ["R's write.csv", lines('"","V1","V2","V3","V4"', rows("1234")), [..."1234"]],
    ["R, with names mangled on top", lines('"","kiln","old.quay","X12","ferry"', rows(NAMES)), NAMES],
    ["R's write.table", lines("V1 V2 V3 V4", rows("1234", " ")), [..."1234"]],
    ["a sheet with labels on the left", lines(rows(NAMES)), NAMES],
    ["Excel, with its delimiter stated", lines("sep=;", rows(null, ";")), [0, 1, 2, 3]],
  ])("%s", (_, text, ids) => {
    expect(read("tsp", text)).toEqual({ format: "csv", ids, matrix });
  });

  test("a sheet with numbers for labels and 0 in the corner needs the option header", () => {
    const text = lines("0,1,2,3,4", rows("1234"));
    expect(refusal("tsp", text).message).toContain("header");
    expect(read("tsp", text, { header: true }).matrix).toEqual(matrix);
    expect(read("tsp", text, { header: false }).ids).toHaveLength(5);
  });
});

describe("a routing engine's matrix", () => {
  const cells = (write) => costs.map((row, from) => row.map((cost, to) => write(cost, from, to)));
  const places = NAMES.map((_, at) => ({ lat: 50, lon: at }));
  const waypoints = places.map(({ lat, lon }) => ({ location: [lon, lat] }));
  const element = (cost) =>
    cost === null
      ? { status: "ZERO_RESULTS" }
      : { duration: { value: cost }, distance: { value: 2 * cost }, status: "OK" };
  const pair = (cost, originIndex, destinationIndex) => ({
    originIndex,
    destinationIndex,
    ...(cost === null
      ? { condition: "ROUTE_NOT_FOUND" }
      : { duration: `${cost}s`, distanceMeters: 2 * cost }),
  });
  // biome-ignore format: one engine a line
  test.each([
    ["OSRM", { code: "Ok", durations: costs, distances: doubled, sources: waypoints, destinations: waypoints }],
    ["OpenRouteService", { durations: costs, distances: doubled, sources: waypoints, destinations: waypoints, metadata: {} }],
    ["GraphHopper", { times: costs, distances: doubled, info: { took: 1 } }],
    ["Valhalla", { sources: [places], targets: [places], units: "km", sources_to_targets: cells((time) => ({ time, distance: time && 2 * time })) }],
    ["Valhalla, in short", { sources_to_targets: { durations: costs, distances: doubled } }],
    ["Google", { origin_addresses: NAMES, destination_addresses: NAMES, status: "OK", rows: cells(element).map((elements) => ({ elements })) }],
    ["Google's Routes", cells(pair).flat().reverse()],
  ])("%s", (_, answer) => {
    const body = JSON.stringify(answer);
    expect(refusal("tsp", body).message).toContain("fields.weight");
    expect(read("tsp", body, { fields: { weight: "duration" } }).matrix).toEqual(matrix);
    expect(read("tsp", body, { fields: { weight: "distance" } }).matrix[0]).toEqual(doubled[0]);
  });
});

describe("a 0/1 matrix of sets", () => {
  test.each([
    ["test,f,g,h,cost\ns,1,0,1,5\nt,0,1,,2\n", "rows"],
    [",s,t\ncost,5,2\nf,x,\ng,,x\nh,x,\n", "columns"],
  ])("%j has its sets in the %s", (text, setsAre) => {
    expect(refusal("setcover", text).message).toContain("setsAre");
    expect(read("setcover", text, { setsAre })).toMatchObject({
      ids: ["s", "t"],
      sets: [["f", "h"], ["g"]],
      costs: [5, 2],
    });
  });

  test.each([
    "1 0 1\n0 1 1\n",
    {
      matrix: [
        [true, false, true],
        [0, 1, 1],
      ],
    },
  ])("%j is numbered from 0", (body) => {
    expect(refusal("setcover", body).message).toContain("setsAre");
    expect(read("setcover", body, { setsAre: "columns" }).sets).toEqual([[0], [1], [0, 1]]);
  });

  test("a column of other numbers is not taken for marks", () => {
    expect(refusal("setcover", "test,f,g,seconds\ns,1,0,5\n", { setsAre: "rows" }).message).toContain(
      '"seconds"',
    );
  });
});
