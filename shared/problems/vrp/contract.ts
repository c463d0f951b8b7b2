import type { ReadInstance } from "../../formats/read-instance.ts";
import { checkPlan } from "./check.ts";
import { drawPlan, presentPlan, tabulatePlan } from "./present.ts";
import { type RoutingInput, readRouting } from "./read/request.ts";
import type { RoutingPlan } from "./routing.ts";
import { ROUTING_ANSWER, ROUTING_LISTS, ROUTING_OPTIONS, type RouteAnswer } from "./schemas.ts";

export const routingContract = {
  options: ROUTING_OPTIONS,
  lists: ROUTING_LISTS,
  // biome-ignore format: one place a line
  example: {
    points: [
      { id: "depot", x: 0, y: 0 },
      { id: "a", x: 3, y: 4, demand: 6, service: 5, windows: [[0, 30], [60, 90]] },
      { id: "b", x: 6, y: 8, demand: 1, prize: 40, skills: ["cold"] },
      { id: "c", x: -4, y: 3, demand: 7 },
    ],
    vehicles: [{ id: "van", count: 3, start: "depot", capacity: 10, shift: [0, 480], skills: ["cold"] }],
  },
  answer: ROUTING_ANSWER,
  read: readRouting,
  readSolution: readEarlierPlan,
  present: presentPlan,
  tabulate: tabulatePlan,
  draw: drawPlan,
};

/** Stops that are gone are dropped. A plan that no longer keeps the rules becomes a draft for the search to mend. */
function readEarlierPlan(initial: RouteAnswer[], input: RoutingInput & ReadInstance): RoutingPlan {
  const { routing, items, ids, vehicleIds } = input;
  const unlisted = new Map(routing.stops.map(({ place }, stop) => [items[place], stop]));
  const vehicleOf = new Map(vehicleIds.map((id, vehicle) => [String(id), vehicle]));
  const take = (item: number): number[] => {
    const stop = unlisted.get(item);
    unlisted.delete(item);
    return stop === undefined ? [] : [stop];
  };
  const earlier = initial
    .map(({ vehicle, stops }) => ({
      vehicle: vehicleOf.get(String(vehicle)) ?? -1,
      stops: stops.flatMap((id) => take(ids.indexOf(id))),
    }))
    .filter(({ stops }) => stops.length > 0);
  if ("objective" in checkPlan(input, { routes: earlier })) return { routes: earlier };
  const underWay = routing.vehicles.map(({ firstStops }, vehicle) => ({ vehicle, stops: [...firstStops] }));
  return { routes: underWay.filter(({ stops }) => stops.length > 0), draft: earlier };
}
