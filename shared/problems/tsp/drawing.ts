import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import type { Solution } from "../problem.ts";
import type { TourInput } from "./instance.ts";
import { pathOf } from "./present.ts";

export function drawTour(layout: Layout, tour: Solution, input: TourInput, picks?: number[]): Scene {
  const { route, stops } = input;
  const itemCount = layout.x.length;
  const chosen = flagsOf(layout, tour, picks);
  const solution = Array.from(tour).filter((city) => chosen[city]);
  const path = pathOf(input, Int32Array.from(solution));
  const legs = path.slice(1).flatMap((node, leg) => [path[leg], node]);
  return {
    lines: [
      { tone: "faint", ends: linksWhere(layout, () => true) },
      { tone: "chosen", ends: legs, name: route.roundTrip ? "tour" : "path", isRoute: true },
    ],
    dots: [
      {
        tone: "faint",
        nodes: nodesWhere(0, itemCount, (city) => !chosen[city]),
        name: stops ? "junction" : "not visited",
        size: 0.6,
      },
      { tone: "plain", nodes: solution, name: stops ? "stop" : "city", size: 0.6 },
      { tone: "other", nodes: solution.slice(0, 1), name: "start" },
      { tone: "open", nodes: route.roundTrip || picks ? [] : solution.slice(1).slice(-1), name: "end" },
    ],
  };
}
