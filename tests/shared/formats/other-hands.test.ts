/** Files as other programs and people write them, each with a result that can be worked out by hand. */
import { expect, test } from "vitest";
import { lines, refusal, solve } from "./helpers.ts";

const stops = (name, cell) => lines(`name,x,y,${name}`, `gate,0,0,${cell}`, `barn,3,4,${cell}`);
const priced = (name, write) => lines(`set;elements;${name}`, `all;a,b;${write(9)}`, `one;a;${write(2)}`);
const star = (hub) => ({
  nodes: [{ id: "hub", ...hub }, "a", "b"],
  links: [
    ["hub", "a"],
    ["hub", "b"],
  ],
});
const layer = (code, ...positions) => ({
  type: "FeatureCollection",
  crs: { type: "name", properties: { name: `urn:ogc:def:crs:EPSG::${code}` } },
  features: positions.map((coordinates) => ({ geometry: { type: "Point", coordinates } })),
});

// biome-ignore format: one case a line
test.each([
  ["tsp", stops("Zeitfenster", "8:00 - 9:30"), "Zeitfenster"],
  ["tsp", stops("Pallets", "2"), "Pallets"],
  ["tsp", "lat,NS,lon\n1.5,N,2\n1.5,S,2\n", '"NS"'],
  ["tsp", "lat_deg,lat_min,lon_deg,lon_min\n50,5,8,0\n50,45,8,0\n", "lat_min"],
  ["tsp", 'name,position\ngate,"[8.125, 50.5]"\nbarn,"[8.25, 50.5]"\n', "fields.lonLat"],
  ["tsp", "name,wkt\ngate,POINT (0 0)\nbarn,POINT (3 4)\n", "fields.xy"],
  ["tsp", "from,to,cost,closed\na,b,1,no\nb,c,1,no\nc,a,1,yes\n", "closed"],
  ["tsp", "from,to,drive\na,b,PT5M\nb,a,PT1H30M\n", "drive"],
  ["tsp", "from,to,drive\na,b,0 days 00:05:00\nb,a,0 days 01:30:00\n", "drive"],
  ["tsp", ",a,b,Total\na,0,4,4\nb,4,0,4\nTotal,4,4,8\n", "summary"],
  ["tsp", ",a,b,c\np,1,2,3\nq,4,5,6\n", "square"],
  ["tsp", { code: "TooBig", message: "Too many places" }, "Too many places"],
  ["maxcut", "from,to,overlap index\na,b,0.25\n", "overlap index"],
  ["mvc", "source,target,source_weight\na,b,5\n", "source_weight"],
  ["setcover", priced("€", String), '"€"'],
  ["setcover", priced("fee", (fee) => `CHF ${fee}`), "fee"],
  ["setcover", priced("fee", (fee) => `₹${fee}`), "fee"],
  ["setcover", priced("available", (fee) => (fee > 5 ? "no" : "yes")), "available"],
  ["setcover", { text: "test,login,price\nt1,1,0\nt2,0,1\n", setsAre: "rows" }, "fields.weight"],
  ["setcover", { text: "test,required,login\nt1,1,1\nt2,0,1\n", setsAre: "rows" }, "required"],
  ["qubo", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 4\n", "u v bias"],
  ["qubo", { linear: { roof: -1 }, quadratic: [["Roof ", "solar", 2]] }, "Spell them alike"],
  ["vrp", { text: stops("demand", "0"), vehicles: "id,start,capacity\nvan,gate,5\nas of May\n" }, "as of May"],
  ["maxcut", { edges: [[0, 1, 0], [1, 2, 0], [0, 1, 1]] }, "[u, v, key]"],
  ["setcover", { sets: [["Mill Ltd"], ["Mill Ltd."]] }, "full stop"],
  ["qubo", "-1,4\n0,-2\n", '"matrix"'],
  ["qubo", "p qubo 0 2 2 1\n0 0 -1\n1 1 -2\n", "3"],
  ["vrp", { text: stops("Von,Bis", "8:00,9:00"), vehicles: [{ start: "gate" }] }, "Von"],
])("%s from %j is refused, naming %s", (problem, body, words) => {
  expect(refusal(problem, body).message).toContain(words);
});

// biome-ignore format: one case a line
test.each([
  ["tsp", '"name" "x" "y"\n"1" "gate" 0 0\n"2" "barn" 3 4\n', 10],
  ["tsp", '"1" "2" "3"\n"1" 0 2 9\n"2" 2 0 3\n"3" 9 3 0\n', 14],
  ["tsp", { text: ",a,b,zone\na,0,1,east\nb,2,0,west\n", ignore: ["zone"] }, 3],
  ["tsp", { points: [{ pos: [0, 0] }, { pos: [3, 4] }], fields: { xy: "pos" } }, 10],
  ["tsp", { points: [{ x: 0, y: 0, window: { start: 1, end: 2 } }, { x: 3, y: 4 }], ignore: ["window"] }, 10],
  ["tsp", layer(7844, [0, -30], [0, -31]), (2 * Math.PI * 6_371_008.8) / 180],
  ["tsp", layer(3857, [0, 0], [3, 4]), 10],
  ["tsp", "from,to,cost,two_way\na,b,1,no\nb,a,9,no\nb,c,1,yes\na,c,1,no\nc,a,5,no\n", 7],
  ["tsp", "from,to,cost,rcost\na,b,5,1\nb,c,5,1\nc,a,5,2\n", 4],
  ["tsp", "source,target,cost,reverse_cost,reverse_time\na,b,5,1,60\n", 6],
  ["tsp", { weights: [[0, 2], [3, 0]], info: {} }, 5],
  ["mvc", star({ cost_centre: 4711, style: { fontWeight: "bold" } }), 1],
  ["maxcut", star({ fontWeight: 700 }), 2],
  ["maxcut", ",a,b,c\na,1,0.5,-0.25\nb,0.5,1,0.25\nc,-0.25,0.25,1\n", 0.75],
  ["setcover", 'name,elements\nA,"(1, 2)"\nB,"c(2, 1)"\nC,set()\nD,\n', 1],
  ["setcover", { text: "a,test,b\n1,t1,0\n0,t2,1\n1,t3,1\n", setsAre: "rows" }, 1],
  ["vrp", { text: stops("demand", "0"), vehicles: "id,count,start,capacity\n,1,gate,5\n,2,gate,7\n" }, 10],
  ["tsp", stops("mac", "00:11:22:33:44:55"), 10],
  ["setcover", priced("room", (floor) => `Lab ${floor}`), 1],
  ["setcover", priced("priority", (rank) => `P${rank}`), 1],
  ["qubo", "c two terms and a coupler\np qubo 0 2 2 1\n0 0 -1\n1 1 -2\n0 1 4\n", -2],
  ["qubo", { linear: { a: 1 }, vartype: "SPIN" }, -1],
  ["vrp", { text: stops("From,To", "0:00,9:00"), vehicles: [{ start: "gate" }], timeUnit: "minutes" }, 10],
])("%s from %j gives %d", (problem, body, objective) => {
  expect(solve(problem, body).objective).toBeCloseTo(objective);
});

test.each([
  ["X,Y\n8.25,50.5\n8.5,50.75\n", "degrees"],
  [
    {
      matrix: [
        [0, 3, 0],
        [3, 0, 4],
        [0, 4, 0],
      ],
    },
    "noArc",
  ],
])("the answer to %j notes another reading", (body, word) => {
  expect(solve("tsp", body).read.notes.join()).toContain(word);
});
