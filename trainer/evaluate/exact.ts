/** Exact optima of small instances, from integer programs that share nothing with the searches. */
import type { Highs } from "highs";
import type { PolicyProblemName } from "../../shared/problems/index.ts";
import type { CutInstance } from "../../shared/problems/maxcut/instance.ts";
import type { CoverInstance } from "../../shared/problems/mvc/instance.ts";
import type { Solution } from "../../shared/problems/problem.ts";
import { unitFree } from "../../shared/problems/residual-graph.ts";
import type { SetCoverInstance } from "../../shared/problems/setcover/instance.ts";
import type { TourInstance } from "../../shared/problems/tsp/instance.ts";

/** Past these, a proof takes longer than an evaluation should. */
const MAX_VARIABLES = { mvc: 100, maxcut: 40, setcover: 100, tsp: 40 };
const MAX_BRANCHES = 500;

/** A program over binary variables x0, x1, ..., to be minimised. */
interface Program {
  costs: Float64Array;
  rows: string[];
}

const SOLVERS: Record<PolicyProblemName, (highs: Highs, instance: never) => Solution | null> = {
  mvc(highs, { graph, weights, forced }: CoverInstance) {
    if (weights.length > MAX_VARIABLES.mvc) return null;
    const rows = edgesOf(graph).map(({ from, to }) => `${sum([from, to])} >= 1`);
    return minimise(highs, {
      costs: weights,
      rows: [...rows, ...Array.from(forced, (node) => `x${node} = 1`)],
    });
  },

  maxcut(highs, { graph }: CutInstance) {
    const size = graph.offsets.length - 1;
    if (size > MAX_VARIABLES.maxcut) return null;
    const edges = edgesOf(graph);
    const costs = Float64Array.from([
      ...Array(size).fill(0),
      ...edges.map(({ entry }) => -graph.weights[entry]),
    ]);
    // The variable after the nodes' for each edge is 1 just when its ends differ.
    const rows = edges.flatMap(({ from, to, entry }, edge) => {
      const [cut, a, b] = [size + edge, from, to].map((index) => `x${index}`);
      return graph.weights[entry] > 0
        ? [`${cut} - ${a} - ${b} <= 0`, `${cut} + ${a} + ${b} <= 2`]
        : [`${cut} - ${a} + ${b} >= 0`, `${cut} + ${a} - ${b} >= 0`];
    });
    return minimise(highs, { costs, rows: [...rows, "x0 = 0"] })?.filter((index) => index < size) ?? null;
  },

  setcover(highs, { rows: { offsets, targets }, costs }: SetCoverInstance) {
    if (costs.length > MAX_VARIABLES.setcover) return null;
    const rowOf = (end: number, element: number) => `${sum(targets.subarray(offsets[element], end))} >= 1`;
    return minimise(highs, { costs, rows: Array.from(offsets.subarray(1), rowOf) });
  },

  tsp: (highs, instance: TourInstance) =>
    instance.size > MAX_VARIABLES.tsp ? null : shortestTour(highs, instance),
};

/** An optimal solution, or null if the instance is too large or too hard to prove. */
export function exactSolution(highs: Highs, problem: PolicyProblemName, instance: unknown): Solution | null {
  return SOLVERS[problem](highs, instance as never);
}

/** Solves the assignment problem, forbids each subtour that turns up, and repeats. */
function shortestTour(highs: Highs, { size, route, cost }: TourInstance): Solution | null {
  if (size < 3) return null;
  // An open path is a tour through one more stop, which its allowed ends reach for nothing.
  const stops = [...Array(route.roundTrip ? size : size + 1).keys()];
  const costOf = (from: number, to: number): number => {
    if (from < size && to < size) return cost(from, to);
    const [city, fixed] = from === size ? [to, route.start] : [from, route.end];
    return fixed === null || fixed === city ? 0 : Number.POSITIVE_INFINITY;
  };
  const arcs = stops.flatMap((from) =>
    stops.filter((to) => to !== from && Number.isFinite(costOf(from, to))).map((to) => ({ from, to })),
  );
  const sumWhere = (test: (arc: (typeof arcs)[0]) => boolean) =>
    sum([...arcs.keys()].filter((at) => test(arcs[at])));
  const rows = stops.flatMap((stop) => [
    `${sumWhere(({ from }) => from === stop)} = 1`,
    `${sumWhere(({ to }) => to === stop)} = 1`,
  ]);
  const costs = Float64Array.from(arcs, ({ from, to }) => costOf(from, to));
  for (;;) {
    const chosen = minimise(highs, { costs, rows });
    if (!chosen) return null;
    const next = new Int32Array(stops.length);
    for (const arc of chosen) next[arcs[arc].from] = arcs[arc].to;
    const unvisited = new Set([route.roundTrip ? (route.start ?? 0) : size, ...stops]);
    for (const first of unvisited) {
      const cycle: number[] = [];
      for (let stop = first; unvisited.delete(stop); stop = next[stop]) cycle.push(stop);
      if (cycle.length === stops.length) return Int32Array.from(cycle).filter((stop) => stop < size);
      rows.push(
        `${sumWhere(({ from, to }) => cycle.includes(from) && cycle.includes(to))} <= ${cycle.length - 1}`,
      );
    }
  }
}

/** The variables that are 1 at a proven optimum. */
function minimise(highs: Highs, { costs, rows }: Program): Int32Array | null {
  const names = Array.from(costs, (_, index) => `x${index}`);
  // The solver's tolerances are absolute, so the unit of cost is taken out.
  const terms = Array.from(
    unitFree(costs),
    (cost, at) => `${cost < 0 ? "-" : "+"} ${Math.abs(cost)} ${names[at]}`,
  );
  const text = ["Minimize", terms.join(" "), "Subject To", ...rows, "Binary", ...names, "End"].join("\n");
  const result = highs.solve(text, { mip_rel_gap: 0, mip_max_nodes: MAX_BRANCHES, output_flag: false });
  if (result.Status !== "Optimal") return null;
  return Int32Array.from(names.keys()).filter((index) => result.Columns[names[index]].Primal > 0.5);
}

function sum(variables: Iterable<number>): string {
  return Array.from(variables, (index) => `x${index}`).join(" + ");
}

function edgesOf({
  offsets,
  targets,
}: CoverInstance["graph"]): { from: number; to: number; entry: number }[] {
  const edges = [];
  for (let from = 0; from + 1 < offsets.length; from++) {
    for (let entry = offsets[from]; entry < offsets[from + 1]; entry++) {
      if (from < targets[entry]) edges.push({ from, to: targets[entry], entry });
    }
  }
  return edges;
}
