import type { Problem } from "../../problem.ts";
import {
  circuit,
  dominatingHubs,
  dominatingLattice,
  dominatingRandom,
  gridSquares,
  progressions,
  randomUnicost,
  randomWeighted,
  smallGroups,
} from "./combinatorial.ts";
import { crews, pricedSites, routes, shifts, sites, testSuite } from "./planning.ts";

export const SET_COVER_GENERATORS: Problem["generators"] = {
  "random-weighted": randomWeighted,
  "random-unicost": randomUnicost,
  "small-groups": smallGroups,
  "dominating-lattice": dominatingLattice,
  "dominating-random": dominatingRandom,
  "dominating-hubs": dominatingHubs,
  "grid-squares": gridSquares,
  progressions,
  circuit,
  sites,
  "priced-sites": pricedSites,
  crews,
  shifts,
  routes,
  "test-suite": testSuite,
};
