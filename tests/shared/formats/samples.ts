/** A small valid body of each format, with the problems that read it and its options. */
import { lines } from "./helpers.ts";

const GRAPHS = ["mvc", "maxcut", "tsp", "mis", "clique", "domset"];
const json = (value) => JSON.stringify(value, null, 1);
const square = [
  [0, 2, 5],
  [3, 0, 4],
  [6, 1, 0],
];
const corners = ["NODE_COORD_SECTION", "1 0 0", "2 30 0", "3 30 40"];
const place = (name, lon) => ({
  type: "Feature",
  properties: { name },
  geometry: { type: "Point", coordinates: [lon, 50.5] },
});
const van = { "vehicles.start": "yard", "vehicles.capacity": "9", speedKmh: "30", timeUnit: "minutes" };

// biome-ignore format: one body a line, or a few
export const SAMPLES = {
  "an edge list": [GRAPHS, "# roads\na b 2\nb c 3\nc a 4\n"],
  "networkx's edge list": [GRAPHS, "a b {'weight': 2}\nb c {'weight': 3}\nc a {}\n"],
  DIMACS: [["mvc", "clique", "domset"], "c path\np edge 3 2\nn 1 5\ne 1 2\ne 2 3\n"],
  METIS: [GRAPHS, "3 3 1\n2 7 3 8\n1 7 3 9\n1 8 2 9\n"],
  Gset: [GRAPHS, "3 3\n1 2 5\n2 3 -2\n1 3 4\n"],
  "Matrix Market": [GRAPHS, "%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n2 1 1.5\n3 2 2\n3 1 4\n"],
  GraphML: [GRAPHS, lines('<graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key>', '<graph edgedefault="directed">',
    '<node id="a"/><node id="b"/>', '<edge source="a" target="b"><data key="w">3</data></edge>', '<edge source="b" target="a"/>', "</graph></graphml>")],
  "CSV edges": [GRAPHS, "from;to;cost;oneway\na;b;1,5;yes\nb;c;2;no\nc;a;3;no\n"],
  "CSV roads": [["tsp"], "source,target,cost,reverse_cost\n1,2,5,5\n2,3,1,-1\n3,1,2,2\n", { stops: "1,3" }],
  "a CSV matrix": [["tsp", "mvc"], ",a,b,c\na,0,2,5\nb,3,0,\nc,6,1,0\n"],
  "a bare matrix": [["tsp", "maxcut"], "0 2 5 1\n2 0 4 7\n5 4 0 3\n1 7 3 0\n"],
  "CSV places": [["tsp"], 'sep=,\nname,position\n"yard, north","50°30\'N, 8°15\'E"\nmill,POINT (8.5 50.25)\n', { start: "mill" }],
  "CSV sites": [["setcover"], "name,x,y,cost\na,0,0,2\nb,3,4,1\nc,9,9,1\n", { radius: "5" }],
  "CSV sets": [["setcover"], 'set,elements,cost\nA,"x, y",3\nB,y;z,1\n'],
  "a 0/1 matrix": [["setcover"], ",p,q,r\nx,1,0,1\ny,0,1,1\ncost,1,2,4\n", { setsAre: "columns" }],
  "a planner's sheet": [["vrp"], "Name,Lat,Lon,Demand,Window,Service (min)\nyard,50.5,8.25,,,\nmill,50.6,8.3,4,8:00-9:30; 2 pm-3 pm,10\n", van],
  "a table of vehicles": [["vrp"], json({ text: "id,x,y,demand,skills\nd,0,0,,\na,3,4,2,cold\n", vehicles: "id,count,start,end,capacity,shift,skills\nvan,2,d,none,5,0-90,cold\n" })],
  "TSPLIB points": [["tsp"], lines("TYPE: TSP", "DIMENSION: 3", "EDGE_WEIGHT_TYPE: EUC_2D", corners, "EOF")],
  "a TSPLIB matrix": [["tsp"], lines("DIMENSION: 3", "EDGE_WEIGHT_TYPE: EXPLICIT", "EDGE_WEIGHT_FORMAT: UPPER_ROW", "EDGE_WEIGHT_SECTION", "4 5", "6")],
  VRPLIB: [["vrp"], lines("TYPE: VRPTW", "DIMENSION: 3", "VEHICLES: 2", "CAPACITY: 9", "SERVICE_TIME: 1", "EDGE_WEIGHT_TYPE: EUC_2D", corners,
    "DEMAND_SECTION", "1 0", "2 4", "3 6", "TIME_WINDOW_SECTION", "1 0 500", "2 0 90", "3 10 90", "VEHICLES_DEPOT_SECTION", "1 1", "2 1", "DEPOT_SECTION", "1", "-1")],
  Solomon: [["vrp"], lines("TOWN", "VEHICLE", "NUMBER CAPACITY", "2 9", "CUSTOMER", "CUST NO. XCOORD. YCOORD. DEMAND READY TIME DUE DATE SERVICE TIME",
    "0 0 0 0 0 500 0", "1 30 0 4 0 90 5", "2 30 40 6 10 90 5")],
  "OR-Library": [["setcover"], "3 2\n4 5\n1 1\n2 1 2\n1 2\n", { format: "orlib" }],
  rail: [["setcover"], "3 2\n4 2 1 2\n5 2 2 3\n"],
  "a hitting set": [["setcover"], "p hs 3 2\n1 2\n2 3\n"],
  COO: [["qubo"], "# vartype=SPIN\n0 0 1\n0 1 -2.5\n"],
  qbsolv: [["qubo"], "p qubo 0 2 1 1\n0 0 1\n0 1 -2\n"],
  "Biq Mac": [["qubo"], "2 2\n1 1 -1\n1 2 3\n", { format: "biqmac" }],
  "a JSON graph": [GRAPHS, json({ nodes: [{ id: "a" }, "b"], edges: [["a", "b", 2], { source: "b", target: "c", weight: 3 }, ["c", "a", { weight: 1 }]] })],
  "JSON sets": [["setcover"], json({ sets: [[1, 2], { id: "s", cost: 3, elements: [2, 3] }], elements: [1, 3], include: ["s"] })],
  "JSON terms": [["qubo"], json({ linear: { a: -1 }, quadratic: [["a", "b", 2]], offset: 1 })],
  "a JSON fleet": [["vrp"], json({ matrix: square, durations: square, nodes: ["d", { id: "a", demand: [1, 2], windows: [[0, 9]] }, { id: "b", prize: 4 }],
    vehicles: [{ start: "d", capacity: [3, 3], firstStops: ["a"] }], initial: [{ vehicle: 0, stops: ["a"] }] })],
  dimod: [["qubo"], json({ variable_labels: ["a", "b"], variable_type: "SPIN", linear_biases: [1, 0], quadratic_biases: [2], quadratic_head: [0], quadratic_tail: [1] })],
  records: [["tsp"], json([{ name: "yard", at: { lat: 50.5, lon: 8.25 } }, { name: "mill", at: { lat: 50.6, lon: 8.5 } }]), { output: "csv" }],
  GeoJSON: [["tsp"], json({ type: "FeatureCollection", features: [place("yard", 8.25), place("mill", 8.5)] })],
  OSRM: [["tsp"], json({ durations: [[0, 1], [2, 0]], sources: [{ location: [8, 50] }, { location: [9, 50] }], destinations: [{ location: [8, 50] }, { location: [9, 50] }] })],
  Valhalla: [["tsp"], json({ sources_to_targets: [[{ time: 0 }, { time: 4 }], [{ time: 5 }, { time: 0 }]] })],
  "Google's matrix": [["tsp"], json({ origin_addresses: ["a"], destination_addresses: ["a"], rows: [{ elements: [{ duration: { value: 0 } }] }], status: "OK" })],
  "Google's routes": [["tsp"], json([0, 1, 2, 3].map((at) => ({ originIndex: at >> 1, destinationIndex: at & 1, duration: `${at}s` })))],
};
