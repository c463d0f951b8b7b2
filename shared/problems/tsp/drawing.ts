import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import type { Solution } from "../problem.ts";
import type { TourInput } from "./instance.ts";

export function drawTour(layout: Layout, tour: Solution, { route }: TourInput, picks?: number[]): Scene {
  const itemCount = layout.x.length;
  const chosen = flagsOf(layout, tour, picks);
  const solution = Array.from(tour).filter((city) => chosen[city]);
  const legs = solution.slice(1).flatMap((city, leg) => [solution[leg], city]);
  if (route.roundTrip && solution.length > 1) legs.push(solution[solution.length - 1], solution[0]);
  return {
    lines: [
      { tone: "faint", ends: linksWhere(layout, () => true) },
      { tone: "chosen", ends: legs, name: route.roundTrip ? "tour" : "path", isRoute: true },
    ],
    dots: [
      {
        tone: "faint",
        nodes: nodesWhere(0, itemCount, (city) => !chosen[city]),
        name: "not visited",
        size: 0.6,
      },
      { tone: "plain", nodes: solution, name: "city", size: 0.6 },
      { tone: "other", nodes: solution.slice(0, 1), name: "start" },
    ],
  };
}
