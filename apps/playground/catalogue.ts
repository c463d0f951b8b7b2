/** What the page says and offers for each problem. The options follow from its contract. */
import type { ProblemName } from "../../shared/problems/index.ts";
import { Random } from "../../shared/support/random.ts";
import {
  clusteredCities,
  deliveries,
  type Generator,
  radioMasts,
  roadNetwork,
  scatteredCities,
  socialNetwork,
  spinGlass,
} from "./generators.ts";
import type { Options } from "./task.ts";

/** The files of examples/ by name, put in by the build. */
declare const EXAMPLE_FILES: Record<string, string>;

type Example = () => { text: string; options?: Options };

interface Entry {
  title: string;
  /** Only the problems on the first screen have one. */
  motto?: string;
  /** What the objective measures. */
  objective: string;
  /** The heading of its own options, and of its result table. */
  rules: string;
  listing: string;
  /** What a column can be used as. */
  roles: string[];
  /** The first is shown when the problem is chosen. */
  examples: Record<string, Example>;
  generators: Record<string, Generator>;
}

function file(name: string, options?: Options): Example {
  return () => ({ text: EXAMPLE_FILES[name], options });
}

function made(generator: Generator, size: number): Example {
  return () => ({ text: generator(size, new Random(0)) });
}

const PLACE_ROLES = ["id", "lat", "lon", "latLon", "lonLat", "x", "y", "z"];
const EDGE_ROLES = ["source", "target", "weight"];
const ROUTE_ROLES = [...PLACE_ROLES, ...EDGE_ROLES, "direction"];

const ON_GRAPHS = {
  rules: "Rules",
  listing: "Chosen nodes",
  roles: ["id", ...EDGE_ROLES],
  generators: { Roads: roadNetwork, Friendships: socialNetwork },
};

const BAKERY_FLEET = [
  { id: "Chilled truck", start: "Depot", capacity: [1200, 70], shift: "07:00-15:00", skills: "cold" },
  { id: "Van", count: 2, start: "Depot", capacity: [800, 45], shift: "07:00-16:00" },
];

export const CATALOGUE: Record<ProblemName, Entry> = {
  tsp: {
    title: "Tour",
    motto: "Visit every city by the shortest way",
    objective: "Length",
    rules: "Route",
    listing: "Visiting order",
    roles: ROUTE_ROLES,
    examples: {
      "European capitals": file("cities.csv"),
      "One-way drive times": file("drive-times.csv"),
      "Stops on a road network": file("roads.json"),
      "400 cities in clusters": made(clusteredCities, 400),
      "10,000 cities": made(scatteredCities, 10_000),
    },
    generators: { Scattered: scatteredCities, Clustered: clusteredCities },
  },
  vrp: {
    title: "Fleet",
    motto: "Share the stops among vehicles",
    objective: "Cost",
    rules: "Vehicles",
    listing: "Stops by route",
    roles: [...ROUTE_ROLES, "demand", "service", "windows", "windowStart", "windowEnd", "prize", "skills"],
    examples: {
      "A day's deliveries": file("deliveries.csv", {
        vehicles: BAKERY_FLEET,
        speedKmh: 25,
        timeUnit: "minutes",
      }),
      "100 stops with time windows": made(deliveries, 100),
    },
    generators: { Deliveries: deliveries },
  },
  mvc: {
    ...ON_GRAPHS,
    title: "Vertex cover",
    motto: "Touch every edge with the fewest nodes",
    objective: "Cover weight",
    examples: {
      "Cameras at junctions": made(roadNetwork, 120),
      "Monitors on routers": file("network.dimacs"),
    },
  },
  maxcut: {
    ...ON_GRAPHS,
    title: "Maximum cut",
    motto: "Split the nodes across the most edges",
    objective: "Cut weight",
    listing: "Nodes on one side",
    examples: { "Two teams": made(roadNetwork, 90), "Radio channels": file("interference.txt") },
  },
  setcover: {
    title: "Set cover",
    motto: "Hold every element in the cheapest sets",
    objective: "Cost",
    rules: "Rules",
    listing: "Chosen sets",
    roles: ["set", "element", "elements", "weight", ...PLACE_ROLES],
    examples: {
      "Masts for every home": made(radioMasts, 70),
      "Stations for a town": file("stations.json"),
      "Bins within 400 m": file("addresses.csv", { radius: 400 }),
      "Tests for every feature": file("coverage.csv", { setsAre: "rows" }),
    },
    generators: { "Radio masts": radioMasts },
  },
  mis: {
    ...ON_GRAPHS,
    title: "Independent set",
    objective: "Set weight",
    examples: { "Shops that are no neighbours": made(roadNetwork, 120) },
  },
  clique: {
    ...ON_GRAPHS,
    title: "Clique",
    objective: "Clique weight",
    examples: { "A circle of friends": made(socialNetwork, 50) },
  },
  domset: {
    ...ON_GRAPHS,
    title: "Dominating set",
    objective: "Set weight",
    examples: { "A post next to every junction": made(roadNetwork, 120) },
  },
  qubo: {
    title: "QUBO or Ising model",
    objective: "Energy",
    rules: "Variables",
    listing: "Variables at 1",
    roles: [],
    examples: { "Projects for a house": file("projects-qubo.json") },
    generators: { "Spin glass": spinGlass },
  },
};
