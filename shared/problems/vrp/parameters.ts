import { type ParameterTable, steered, tuned, type ValuesOf } from "../parameters.ts";

const SHARE = "share of the remaining work";
const CHANCE = "chance a step";
const SCALE = "costs of a typical leg";
const WEIGHT = "relative frequency";

// biome-ignore format: one parameter a line
export const PARAMETERS = {
  ruinNeighbours: tuned(48, [16, 100], "stops", "How far a ruin looks for further routes."),
  insertionNeighbours: tuned(20, [6, 33], "stops", "A stop is tried beside this many of its nearest."),
  firstNeighbours: tuned(3, [1, 15], "stops", "The nearest that are tried first, to set a price for the rest."),
  routeEnds: tuned(1, [0, 12], "routes", "Unruined routes whose ends are tried too, in turn."),
  waitProximity: tuned(0.25, [0, 1], "weight of travel time", "How far apart a forced wait puts two stops."),
  lateProximity: tuned(1, [0, 5], "weight of travel time", "How far apart a forced delay puts two stops."),
  savingsNeighbours: tuned(15, [1, 48], "stops", "The savings start joins a stop only to this many of its nearest."),

  thoroughShare: tuned(0.1, [0, 0.5], SHARE, "While it lasts, a start tries every position for a stop that fits nowhere near."),

  meanRemoved: steered(12, [4, 30], "stops", "About how many stops a ruin removes."),
  longestString: steered(12, [3, 40], "stops", "The most that a ruin removes from one route."),
  splitRate: tuned(0.2, [0, 1], "chance a string", "How often a string keeps stops in its middle."),
  splitKept: tuned(10, [1, 50], "stops", "The most that it keeps."),
  byChance: tuned(4, [1, 10], WEIGHT, "Stops go back in a random order."),
  byDemand: tuned(5, [0, 10], WEIGHT, "The largest go back first."),
  byFar: tuned(2, [0, 10], WEIGHT, "The farthest from a depot go back first."),
  byNear: tuned(1, [0, 10], WEIGHT, "The nearest to a depot go back first."),
  byWindow: tuned(2, [0, 10], WEIGHT, "The narrowest windows go back first."),
  blinkRate: tuned(0.007, [0, 0.1], "chance a position", "How often the best position so far is passed over."),
  tailSwapRate: steered(0.2, [0, 0.6], CHANCE, "How often two ruined routes swap their tails."),
  tailTries: tuned(5, [0, 16], "stops", "Neighbours tried for a tail swap alone, after each step."),
  newRouteRate: steered(0.01, [0, 0.2], CHANCE, "How often a removed stop is made to open a route."),
  splitRouteRate: tuned(0.02, [0, 0.2], CHANCE, "How often a ruined route is split in two."),
  vehicleChangeRate: steered(0.5, [0, 0.9], CHANCE, "How often ruined routes change vehicles, in a mixed fleet."),
  likeVehicleRate: tuned(0.15, [0, 1], "share of that chance", "What is left of it if all vehicles have the same size and costs."),
  vehicleDraws: tuned(12, [1, 40], "draws", "Choices of vehicles that such a step looks at."),
  vehicleMargin: tuned(0.15, [0, 0.5], "share of the routes' cost", "How much dearer a choice may seem, and still be tried."),
  vehicleShort: tuned(0.3, [0, 3], "mean demands", "How much capacity it may lack."),
  takeAllRate: tuned(0.2, [0, 1], CHANCE, "How often optional stops go in whatever each one costs."),

  depotLegWeight: tuned(0.3, [0, 1], "exponent", "How much a typical leg's cost leans to the whole cost a stop."),
  startHeat: steered(1.1, [0.05, 6], SCALE, "The first temperature."),
  endHeat: steered(0.04, [0.003, 0.2], SCALE, "The last temperature."),
  fullHeatMs: tuned(1, [0.05, 20], "ms a stop", "With less work than this, the first temperature falls with its root."),
  firstSoftness: tuned(0.15, [0.01, 1], "share of the longest route", "With `balance`, routes this near the longest count as well, at first."),
  lastSoftness: tuned(0.005, [0.0005, 0.05], "share of the longest route", "The same at the end."),
  startPenalty: tuned(10, [1, 100], SCALE, "The first price of one mean demand too many, or one stop's time too late."),
  leastPenalty: tuned(0.05, [0.01, 10], SCALE, "The lowest that those prices fall."),
  penaltyRate: tuned(100, [20, 600], "logarithm a run", "How fast the prices move."),
  feasibleShare: steered(0.6, [0.3, 0.98], "share of the time", "The prices move so that each rule is kept this often."),

  roundMs: tuned(25, [1, 10_000], "ms", "Rounds are the root of the work in this unit, for 100 stops. They fall with the square of the stops."),
  leastRoundMs: tuned(0.4, [0.05, 10], "ms a stop", "No further round is made shorter than this."),
  reheat: steered(1, [0.05, 2], "share of startHeat", "The first temperature of later rounds."),
  poolHeat: tuned(0.4, [0, 6], SCALE, "Routes are pooled below this temperature."),
  partitionShare: steered(0.08, [0, 0.5], "share of a round", "The most that set partitioning takes."),
  pricingHeats: tuned(6, [1, 20], "temperatures", "The routes are priced at so many, each lower than the last."),
  pricingSweeps: tuned(12, [2, 100], "sweeps", "Passes over the stops at each."),
  firstPricingHeat: tuned(1, [0.2, 5], SCALE, "The first of them."),
  lastPricingHeat: tuned(0.04, [0.005, 0.2], SCALE, "The last."),
  chainColumns: tuned(10, [1, 100], "columns a stop", "The cheapest columns that ejection chains may use."),
  chainCredit: tuned(1, [0, 50], "mean reduced costs of the plan's routes", "What a chain may owe."),
  polishShare: tuned(0.03, [0.005, 0.5], SHARE, "For a last, cool annealing."),
  polishHeat: tuned(0.08, [0.01, 1], SCALE, "Its first temperature."),

  enumeratedStops: tuned(8, [0, 12], "stops", "Up to this many are planned exactly, if the work allows."),
  enumerationShare: tuned(0.8, [0, 1], SHARE, "For that."),
  serveShare: tuned(0.5, [0, 0.9], SHARE, "For serving stops that are left out. It ends once none is."),
  servePatience: tuned(2, [0.1, 20], "stops", "With n left out, it gives up after this / n of its share with no gain."),
  serveHeat: tuned(0.3, [0.01, 3], SCALE, "Its temperature."),
  absenceGrowth: tuned(0.1, [0.005, 1], "stops", "What a stop gains in weight for each batch of steps that it is left out."),
} as const satisfies ParameterTable;

export type Parameters = ValuesOf<typeof PARAMETERS>;
