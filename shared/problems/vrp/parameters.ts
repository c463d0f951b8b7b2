import type { ParameterTable, ValuesOf } from "../parameters.ts";

const SHARE = "share of the remaining work";
const CHANCE = "chance a step";
const SCALE = "costs of a typical leg";
const WEIGHT = "relative frequency";

// biome-ignore format: one parameter a line
export const PARAMETERS = {
  ruinNeighbours: { value: 48, range: [16, 100], unit: "stops", meaning: "How far a ruin looks for further routes." },
  insertionNeighbours: { value: 20, range: [6, 33], unit: "stops", meaning: "A stop is tried beside this many of its nearest." },
  firstNeighbours: { value: 3, range: [1, 15], unit: "stops", meaning: "The nearest that are tried first, to set a price for the rest." },
  routeEnds: { value: 1, range: [0, 12], unit: "routes", meaning: "Unruined routes whose ends are tried too, in turn." },
  waitProximity: { value: 0.25, range: [0, 1], unit: "weight of travel time", meaning: "How far apart a forced wait puts two stops." },
  lateProximity: { value: 1, range: [0, 5], unit: "weight of travel time", meaning: "How far apart a forced delay puts two stops." },
  savingsNeighbours: { value: 15, range: [1, 48], unit: "stops", meaning: "The savings start joins a stop only to this many of its nearest." },

  thoroughShare: { value: 0.1, range: [0, 0.5], unit: SHARE, meaning: "While it lasts, a start tries every position for a stop that fits nowhere near." },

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
  tailSwapRate: { value: 0.2, range: [0, 0.6], unit: CHANCE, meaning: "How often two ruined routes swap their tails.", steered: true },
  tailTries: { value: 5, range: [0, 16], unit: "stops", meaning: "Neighbours tried for a tail swap alone, after each step." },
  newRouteRate: { value: 0.01, range: [0, 0.2], unit: CHANCE, meaning: "How often a removed stop is made to open a route.", steered: true },
  splitRouteRate: { value: 0.02, range: [0, 0.2], unit: CHANCE, meaning: "How often a ruined route is split in two." },
  vehicleChangeRate: { value: 0.5, range: [0, 0.9], unit: CHANCE, meaning: "How often ruined routes change vehicles, in a mixed fleet.", steered: true },
  likeVehicleRate: { value: 0.15, range: [0, 1], unit: "share of that chance", meaning: "What is left of it if all vehicles have the same size and costs." },
  vehicleDraws: { value: 12, range: [1, 40], unit: "draws", meaning: "Choices of vehicles that such a step looks at." },
  vehicleMargin: { value: 0.15, range: [0, 0.5], unit: "share of the routes' cost", meaning: "How much dearer a choice may seem, and still be tried." },
  vehicleShort: { value: 0.3, range: [0, 3], unit: "mean demands", meaning: "How much capacity it may lack." },
  takeAllRate: { value: 0.2, range: [0, 1], unit: CHANCE, meaning: "How often optional stops go in whatever each one costs." },

  depotLegWeight: { value: 0.3, range: [0, 1], unit: "exponent", meaning: "How much a typical leg's cost leans to the whole cost a stop." },
  startHeat: { value: 1.1, range: [0.05, 6], unit: SCALE, meaning: "The first temperature.", steered: true },
  endHeat: { value: 0.04, range: [0.003, 0.2], unit: SCALE, meaning: "The last temperature.", steered: true },
  fullHeatMs: { value: 1, range: [0.05, 20], unit: "ms a stop", meaning: "With less work than this, the first temperature falls with its root." },
  firstSoftness: { value: 0.15, range: [0.01, 1], unit: "share of the longest route", meaning: "With `balance`, routes this near the longest count as well, at first." },
  lastSoftness: { value: 0.005, range: [0.0005, 0.05], unit: "share of the longest route", meaning: "The same at the end." },
  startPenalty: { value: 10, range: [1, 100], unit: SCALE, meaning: "The first price of one mean demand too many, or one stop's time too late." },
  leastPenalty: { value: 0.05, range: [0.01, 10], unit: SCALE, meaning: "The lowest that those prices fall." },
  penaltyRate: { value: 100, range: [20, 600], unit: "logarithm a run", meaning: "How fast the prices move." },
  feasibleShare: { value: 0.6, range: [0.3, 0.98], unit: "share of the time", meaning: "The prices move so that each rule is kept this often.", steered: true },

  roundMs: { value: 25, range: [1, 10_000], unit: "ms", meaning: "Rounds are the root of the work in this unit, for 100 stops. They fall with the square of the stops." },
  leastRoundMs: { value: 0.4, range: [0.05, 10], unit: "ms a stop", meaning: "No further round is made shorter than this." },
  reheat: { value: 1, range: [0.05, 2], unit: "share of startHeat", meaning: "The first temperature of later rounds.", steered: true },
  poolHeat: { value: 0.4, range: [0, 6], unit: SCALE, meaning: "Routes are pooled below this temperature." },
  partitionShare: { value: 0.08, range: [0, 0.5], unit: "share of a round", meaning: "The most that set partitioning takes.", steered: true },
  pricingHeats: { value: 6, range: [1, 20], unit: "temperatures", meaning: "The routes are priced at so many, each lower than the last." },
  pricingSweeps: { value: 12, range: [2, 100], unit: "sweeps", meaning: "Passes over the stops at each." },
  firstPricingHeat: { value: 1, range: [0.2, 5], unit: SCALE, meaning: "The first of them." },
  lastPricingHeat: { value: 0.04, range: [0.005, 0.2], unit: SCALE, meaning: "The last." },
  chainColumns: { value: 10, range: [1, 100], unit: "columns a stop", meaning: "The cheapest columns that ejection chains may use." },
  chainCredit: { value: 1, range: [0, 50], unit: "mean reduced costs of the plan's routes", meaning: "What a chain may owe." },
  polishShare: { value: 0.03, range: [0.005, 0.5], unit: SHARE, meaning: "For a last, cool annealing." },
  polishHeat: { value: 0.08, range: [0.01, 1], unit: SCALE, meaning: "Its first temperature." },

  enumeratedStops: { value: 8, range: [0, 12], unit: "stops", meaning: "Up to this many are planned exactly, if the work allows." },
  enumerationShare: { value: 0.8, range: [0, 1], unit: SHARE, meaning: "For that." },
  serveShare: { value: 0.5, range: [0, 0.9], unit: SHARE, meaning: "For serving stops that are left out. It ends once none is." },
  servePatience: { value: 2, range: [0.1, 20], unit: "stops", meaning: "With n left out, it gives up after this / n of its share with no gain." },
  serveHeat: { value: 0.3, range: [0.01, 3], unit: SCALE, meaning: "Its temperature." },
  absenceGrowth: { value: 0.1, range: [0.005, 1], unit: "stops", meaning: "What a stop gains in weight for each batch of steps that it is left out." },
} as const satisfies ParameterTable;

export type Parameters = ValuesOf<typeof PARAMETERS>;
