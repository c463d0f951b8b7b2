import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { vrp } from "../../../../shared/problems/vrp/index.ts";
import { prepareRequest, readInstance, runRequest } from "../../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";
import { solve } from "./cases.ts";

const read = (body, options) =>
  readInstance("vrp", typeof body === "string" ? body : JSON.stringify(body), options).routing;
function refusal(body, options) {
  try {
    read(body, options);
  } catch ({ code, place, stack }) {
    return `${code ?? stack} ${place?.pointer ?? place?.line ?? ""}`.trim();
  }
}
const request = (stop, vehicle, more) => ({
  points: [
    { id: "d", x: 0, y: 0 },
    { id: "a", x: 3, y: 4, demand: [1, 2] },
    { id: "b", x: 6, y: 8, ...stop },
  ],
  vehicles: [{ start: "d", ...vehicle }],
  ...more,
});

test.each([
  [
    request({
      windows: [
        [0, 9],
        [30, 20],
      ],
    }),
    "contradiction /points/2/windows/1",
  ],
  [request({ demand: 3 }), "contradiction /points/2/demand"],
  [request({ demand: [1, -1] }), "invalid-value /points/2/demand/1"],
  [request({ service: "soon" }), "invalid-value /points/2/service"],
  [request({ windows: [["08:00", "09:00"]] }), "missing-time-unit /points/2/windows"],
  [request({ pickup: 3 }), "unused-field /points/0"],
  [request({}, { capacity: 5 }), "contradiction /vehicles/0/capacity"],
  [request({}, { start: "nowhere" }), "unknown-id /vehicles/0/start"],
  [request({}, { start: undefined }), "missing-value /vehicles/0/start"],
  [request({}, { end: "a" }), "depot-as-stop /points/1/demand"],
  [request({}, { shift: [9, 8] }), "contradiction /vehicles/0/shift"],
  [request({}, { capacity: [3, { toString: 1 }] }), "invalid-value /vehicles/0/capacity/1"],
  [request({}, { count: 1.5 }), "invalid-value /vehicles/0/count"],
  [request({}, { capacty: [5, 5] }), "unused-field /vehicles/0/capacty"],
  [request({}, { count: 2, firstStops: ["a"] }), "contradiction /vehicles/0/firstStops"],
  [request({}, { firstStops: ["a", "a"] }), "contradiction /vehicles/0/firstStops"],
  [request({}, { firstStops: ["b"], maxDuration: 9 }), "contradiction /vehicles/0/firstStops"],
  [request({}, {}, { vehicles: [] }), "missing-vehicles /vehicles"],
  [
    request(
      {},
      {},
      {
        durations: [
          [0, 1],
          [1, 0],
        ],
      },
    ),
    "count-mismatch /durations",
  ],
  [request({}, {}, { speedKmh: 30, timeUnit: "hours" }), "distances-in-metres /speedKmh"],
  [
    {
      matrix: [
        [0, -2],
        [3, 0],
      ],
      vehicles: [{ start: 0 }],
    },
    "invalid-value /matrix/0/1",
  ],
  [
    {
      points: [
        { lat: 52, lon: 5 },
        { lat: 53, lon: 5 },
      ],
      vehicles: [{ start: 0, maxDuration: 8 }],
    },
    "missing-speed /speedKmh",
  ],
  [{ edges: [[0, 1, 2]], vehicles: [{ start: 0 }] }, "invalid-option /stops"],
])("refusal %#: %2$s", (body, expected) => {
  expect(refusal(body)).toBe(expected);
});

test("skills match whatever their case", () => {
  expect(solve(request({ skills: ["Cold"] }, { skills: "cold; lift" })).unserved).toEqual([]);
});

test("more stops or vehicles than the limits allow are refused", () => {
  expect(refusal(request(), { limits: { ...NODE_LIMITS, stops: 1 } })).toBe("limit-exceeded");
  expect(refusal(request(), { limits: { ...NODE_LIMITS, vehicles: 0 } })).toBe("limit-exceeded");
});

describe("a planner's spreadsheet", () => {
  const options = {
    timeUnit: "minutes",
    speedKmh: 30,
    vehicles: { start: "Yard", capacity: "2.5", shift: "7:00-17:00" },
  };
  const stop = { demand: [1.5], service: 15, windows: [[510, 840]] };

  test.each([
    "name,lat,lon,demand,service,windows\nYard,52,5,,,\nShop,52.1,5,1.5,15,08:30-14:00",
    "Name;Latitude;Longitude;Weight (kg);Service time (s);Earliest;Latest\nYard;52,0;5,0;0;0;;\nShop;52,1;5,0;1,5;900;8:30 AM;2 pm",
    "Name\tLat\tLng\tLoad\tservice_hours\tTW start\tTW end\nYard\t52\t5\t\t\t\t\nShop\t52.1\t5\t1.5\t0.25\t08:30:00\t14h00",
    'name,lat,lon,qty,duration,Time window\nYard,52,5,,,\nShop,52.1,5,1.5,15 min,"12:00 to 14:00, 8:30 – 12:30"',
  ])("reads the same however it is typed: %#", (text) => {
    expect(read(text, options)).toMatchObject({
      stops: [stop],
      vehicles: [{ capacity: [2.5], shift: [420, 1020] }],
      pace: 0.002,
    });
  });

  test("takes other names from fields, and refuses a time that reads as a number", () => {
    const text = "name,lat,lon,Menge,von,bis\nYard,52,5,,,\nShop,52.1,5,1.5,08:30,14:00";
    const fields = { demand: "Menge", windowStart: "von", windowEnd: "bis" };
    expect(read(text, { ...options, fields }).stops).toMatchObject([{ ...stop, service: 0 }]);
    expect(refusal(text.replace("08:30", "08.30"), { ...options, fields })).toBe("invalid-value 3");
  });

  test.each([
    ["demand,arrive by", "1,09:00", "unused-field 1"],
    ["demand,window", "1,9-12", "bare-hours 3"],
    ["boxes,window", "1,9:00-12:00", "unknown-columns"],
  ])("refuses the columns %s, which would be misread", (names, cells, expected) => {
    expect(refusal(`name,lat,lon,${names}\nYard,52,5,,\nShop,52.1,5,${cells}`, options)).toBe(expected);
  });

  test("pairs the fleet's measures with the stops' by name", () => {
    const text = "id,x,y,weight,volume\ndepot,0,0,,\na,1,1,100,2";
    expect(read(text, { vehicles: "id,max volume,max weight,end\nvan,9,800,none" }).vehicles).toMatchObject([
      { capacity: [800, 9], end: null },
    ]);
    expect(refusal(text, { vehicles: "id,capacity 1,capacity 2\nvan,9,800" })).toBe("ambiguous-columns");
  });

  test("the example is served whole, and its table has times of day", () => {
    const [body, vehicles] = ["deliveries", "fleet"].map((name) =>
      readFileSync(`examples/${name}.csv`, "utf8"),
    );
    const given = { vehicles, speedKmh: 25, timeUnit: "minutes", budgetMs: 10 };
    const prepared = prepareRequest({
      problem: "vrp",
      body,
      options: given,
      models: new Map(),
      limits: NODE_LIMITS,
    });
    const { columns, rows, lines } = vrp.contract.tabulate(runRequest(prepared).solution, prepared.instance);
    expect(rows).toHaveLength(18);
    for (const { cells } of rows) expect(cells[columns.indexOf("arrival")]).toMatch(/^(0[7-9]|1[0-6]):\d\d$/);
    for (const { items } of lines) expect([items[0], items.at(-1)]).toEqual([0, 0]);
  });
});

test("a Solomon file has customer numbers for ids, distances cut to tenths, and the depot's hours", () => {
  const text =
    "T1\n\nVEHICLE\nNUMBER CAPACITY\n2 10\n\nCUSTOMER\nCUST NO. XCOORD.\n0 0 0 0 0 50 0\n7 10 10 6 0 20 5\n9 0 30 6 0 99 5\n";
  expect(solve(text)).toMatchObject({
    objective: 28.2,
    solution: [{ stops: [7] }],
    unserved: [{ id: 9, reason: "shift" }],
  });
  expect(solve(text, { rounding: "none" }).objective).toBeCloseTo(20 * Math.SQRT2);
  expect(refusal(text.replace("0 20 5", "30 20 5"))).toBe("invalid-value 10");
});

test("a VRPLIB file may describe each vehicle, and is refused if it has a rule that we lack", () => {
  const text = `NAME: t\nTYPE: MDVRPTW\nDIMENSION: 4\nVEHICLES: 2\nVEHICLES_MAX_DURATION: 90\nSERVICE_TIME: 3\nEDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION\n1 0 0\n2 50 0\n3 1 3\n4 50 4\nDEMAND_SECTION\n1 0\n2 0\n3 4\n4 6\nCAPACITY_SECTION\n1 5\n2 7
VEHICLES_FIXED_COST_SECTION\n1 100\n2 200\nVEHICLES_DEPOT_SECTION\n1 1\n2 2\nDEPOT_SECTION\n1\n2\n-1\nEOF\n`;
  expect(solve(text)).toMatchObject({
    objective: 314,
    solution: [
      { vehicle: 1, stops: [3], duration: 9 },
      { vehicle: 2, stops: [4] },
    ],
  });
  expect(refusal(text.replace("SERVICE_TIME", "VEHICLES_MAX_DISTANCE"))).toBe("unsupported-feature 6");
  expect(refusal(text.replace("4 6\n", ""))).toBe("count-mismatch 13");
});

test("on a network, vehicles take shortest paths between the stops", () => {
  const edges = [
    ["d", "x", 1],
    ["x", "a", 1],
    ["x", "b", 2],
    ["d", "a", 9],
    ["far", "away", 1],
  ];
  const nodes = [{ id: "b", demand: 2, windows: [[0, 3]] }, { id: "a", demand: 1 }, "d", "x", "far", "away"];
  expect(solve({ edges, nodes, stops: ["a", "b", "far"], vehicles: [{ start: "d" }] })).toMatchObject({
    objective: 8,
    solution: [{ stops: ["b", "a"], load: 3, path: ["d", "x", "b", "x", "a", "x", "d"] }],
    unserved: [{ id: "far", reason: "unreachable" }],
  });
});

test("a routing engine's seconds are converted, and a leg with no time does not exist", () => {
  const osrm = {
    code: "Ok",
    durations: [
      [0, 600],
      [300, 0],
    ],
    distances: [
      [0, 7],
      [8, 0],
    ],
  };
  const options = { vehicles: [{ start: 0 }], timeUnit: "minutes", fields: { weight: "distance" } };
  expect(solve(osrm, options).solution).toMatchObject([{ distance: 15, duration: 15 }]);
  const durations = [
    [0, 1, null],
    [1, 0, 1],
    [1, 1, 0],
  ];
  expect(solve(request({}, {}, { durations })).solution).toMatchObject([{ stops: ["a", "b"], duration: 3 }]);
});

test("no stops, or no vehicle to spare, is an empty plan", () => {
  expect(solve({ points: [[0, 0]], vehicles: [{ start: 0 }] })).toMatchObject({
    solution: [],
    objective: 0,
    optimal: true,
  });
  expect(solve(request({}, { count: 0 }))).toMatchObject({
    solution: [],
    unserved: [{ reason: "fleet-full" }, { reason: "fleet-full" }],
  });
});
