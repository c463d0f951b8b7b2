import type { ParameterTable, ValuesOf } from "../parameters.ts";

const SHARE = "share of the remaining work";
const CHANCE = "chance a step";
const SCALE = "costs of a typical leg";
const WEIGHT = "relative frequency";

// biome-ignore format: one parameter a line
export const PARAMETERS = {
  ruinNeighbours: { value: 48, range: [16, 100], unit: "stops", meaning: "How far a ruin looks for further routes." },
  insertionNeighbours: { value: 16, range: [6, 33], unit: "stops", meaning: "A stop is tried beside this many of its nearest." },
  firstNeighbours: { value: 3, range: [1, 15], unit: "stops", meaning: "The nearest that are tried first, to set a price for the rest." },
  routeEnds: { value: 2, range: [0, 12], unit: "routes", meaning: "Unruined routes whose ends are tried too, in turn." },
  waitProximity: { value: 0.25, range: [0, 1], unit: "weight of travel time", meaning: "How far apart a forced wait puts two stops." },
  lateProximity: { value: 1, range: [0, 5], unit: "weight of travel time", meaning: "How far apart a forced delay puts two stops." },
  savingsNeighbours: { value: 15, range: [1, 48], unit: "stops", meaning: "The savings start joins a stop only to this many of its nearest." },

  meanRemoved: { value: 12, range: [4, 30], unit: "stops", meaning: "About how many stops a ruin removes.", steered: true },
  longestString: { value: 12, range: [3, 40], unit: "stops", meaning: "The most that a ruin removes from one route.", steered: true },
  splitRate: { value: 0.2, range: [0, 1], unit: "chance a string", meaning: "How often a string keeps stops in its middle." },
  splitKept: { value: 10, range: [1, 50], unit: "stops", meaning: "The most that it keeps." },
  byChance: { value: 4, range: [1, 10], unit: WEIGHT, meaning: "Stops go back in a random order." },
  byDemand: { value: 5, range: [0, 10], unit: WEIGHT, meaning: "The largest go back first." },
  byFar: { value: 2, range: [0, 10], unit: WEIGHT, meaning: "The farthest from a depot go back first." },
  byNear: { value: 1, range: [0, 10], unit: WEIGHT, meaning: "The nearest to a depot go back first." },
  byWindow: { value: 2, range: [0, 10], unit: WEIGHT, meaning: "The narrowest windows go back first." },
  blinkRate: { value: 0.007, range: [0, 0.1], unit: "chance a position", meaning: "How often the best position so far is passed over." },
  tailSwapRate: { value: 0.15, range: [0, 0.6], unit: CHANCE, meaning: "How often two ruined routes swap their tails.", steered: true },
  tailTries: { value: 5, range: [0, 16], unit: "stops", meaning: "Neighbours tried for a tail swap alone, after each step." },
  newRouteRate: { value: 0.01, range: [0, 0.2], unit: CHANCE, meaning: "How often a removed stop is made to open a route.", steered: true },
  vehicleChangeRate: { value: 0.2, range: [0, 0.8], unit: CHANCE, meaning: "How often ruined routes change vehicles, in a mixed fleet.", steered: true },
  takeAllRate: { value: 0.2, range: [0, 1], unit: CHANCE, meaning: "How often optional stops go in whatever each one costs." },

  depotLegWeight: { value: 0.3, range: [0, 1], unit: "exponent", meaning: "How much a typical leg's cost leans to the whole cost a stop." },
  startHeat: { value: 1.2, range: [0.05, 6], unit: SCALE, meaning: "The first temperature.", steered: true },
  endHeat: { value: 0.04, range: [0.003, 0.2], unit: SCALE, meaning: "The last temperature.", steered: true },
  fullHeatMs: { value: 1, range: [0.05, 20], unit: "ms a stop", meaning: "With less work than this, the first temperature falls with its root." },
  startPenalty: { value: 10, range: [1, 100], unit: SCALE, meaning: "The first price of one mean demand too many, or one stop's time too late." },
  leastPenalty: { value: 0.05, range: [0.01, 10], unit: SCALE, meaning: "The lowest that those prices fall." },
  penaltyRate: { value: 150, range: [20, 600], unit: "logarithm a run", meaning: "How fast the prices move." },
  feasibleShare: { value: 0.7, range: [0.3, 0.98], unit: "share of the time", meaning: "The prices move so that each rule is kept this often.", steered: true },

  serveShare: { value: 0.3, range: [0, 0.9], unit: SHARE, meaning: "For serving stops that are left out. It ends once none is." },
  serveMost: { value: 0.1, range: [0, 1], unit: "share of the stops", meaning: "With more left out than this, the fleet is plainly too small, and that stage is skipped." },
  serveHeat: { value: 0.3, range: [0.01, 3], unit: SCALE, meaning: "Its temperature." },
  absenceGrowth: { value: 0.1, range: [0.005, 1], unit: "stops", meaning: "What a stop gains in weight for each batch of steps that it is left out." },
} as const satisfies ParameterTable;

export type Parameters = ValuesOf<typeof PARAMETERS>;
