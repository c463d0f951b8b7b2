/** The distances and travel times between a request's places. */
import type { ReadInstance } from "../../../formats/read-instance.ts";
import { doubt, invalid, type ReadContext, type Reading } from "../../../formats/reading.ts";
import type { EdgeData, MatrixData } from "../../../graph/instance-data.ts";
import { MatrixCosts } from "../../../graph/matrix-costs.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import { roadsOf, ShortestPaths } from "../../../graph/shortest-paths.ts";
import { textbookDistance } from "../../../graph/textbook-costs.ts";
import { enforceLimit, type Limits } from "../../../support/limits.ts";
import type { Routing } from "../routing.ts";
import type { RoutingOptions } from "../schemas.ts";
import type { Assembled } from "./assemble.ts";
import { LARGEST_AMOUNT } from "./cells.ts";
import type { RoutingInput } from "./request.ts";
import { SECONDS_IN } from "./times.ts";

type Legs = Pick<Routing, "distances" | "distance" | "durations"> & Pick<RoutingInput, "through">;

export function distancesOf(
  instance: ReadInstance,
  items: number[],
  times: MatrixData | null,
  limits: Limits,
): Legs {
  const { data, nameItem } = instance;
  const vetted = (matrix: MatrixData, what: string, pointer: string): MatrixData => {
    const { size, costs } = matrix;
    const at = costs.findIndex(
      (cost, at) => (cost < 0 || (cost > LARGEST_AMOUNT && cost < Infinity)) && at % (size + 1) !== 0,
    );
    if (at < 0) return matrix;
    const [from, to] = [Math.floor(at / size), at % size];
    const detail = `the ${what} from ${nameItem(items[from])} to ${nameItem(items[to])} is ${costs[at]}, but must lie from 0 to ${LARGEST_AMOUNT}. Use null or noArc where there is no way.`;
    throw invalid(
      "invalid-value",
      detail,
      instance.read.format === "json" ? { pointer: `${pointer}/${from}/${to}` } : {},
    );
  };
  const durations = times && new MatrixCosts(vetted(times, "duration", "/durations"));
  // A leg that has no time does not exist, and only a matrix of distances can say so.
  const lacksTimes = durations !== null && durations.missingArcs > 0;
  if (data.kind === "points" && !lacksTimes) {
    const distances = PointCosts.of(data);
    if (distances.largest > LARGEST_AMOUNT)
      throw invalid("invalid-value", `The places lie more than ${LARGEST_AMOUNT} apart. Use a larger unit.`);
    return { distances, distance: (from, to) => textbookDistance(data, from, to), durations, through: null };
  }
  enforceLimit(limits, "matrixSize", items.length);
  const paths = data.kind === "edges" ? new ShortestPaths(roadsOf(data as EdgeData).outgoing, limits) : null;
  const listed = data.kind === "points" ? tabulated(PointCosts.of(data)) : (data as MatrixData);
  const matrix = vetted(paths ? paths.matrix(Int32Array.from(items)) : listed, "distance", "/matrix");
  if (lacksTimes) {
    times?.costs.forEach((time, at) => {
      if (time === Infinity) matrix.costs[at] = Infinity;
    });
  }
  return {
    distances: new MatrixCosts(matrix),
    distance: (from, to) => matrix.costs[from * matrix.size + to],
    durations,
    through: paths && ((nodes) => Array.from(paths.through(nodes))),
  };
}

function tabulated(points: PointCosts): MatrixData {
  const { size } = points;
  const costs = new Float64Array(size * size).map((_, at) => points.cost(Math.floor(at / size), at % size));
  return { kind: "matrix", size, costs };
}

/** The time that a unit of distance takes, or null if that is unknown and no time matters. */
export function paceOf(
  { data }: Reading,
  { stops, vehicles }: Assembled,
  isExport: boolean,
  options: RoutingOptions,
  context: ReadContext,
): number | null {
  const { speedKmh, timeUnit, balance } = options;
  const onGlobe = data.kind === "points" && data.metric === "sphere";
  if (speedKmh !== undefined) {
    if (!timeUnit)
      throw invalid("missing-time-unit", '"speedKmh" needs "timeUnit": seconds, minutes or hours.', {
        pointer: "/timeUnit",
      });
    if (!onGlobe)
      doubt(
        context,
        "distances-in-metres",
        '"speedKmh" takes distances to be metres, and only latitude and longitude are sure to give those. Send "durations"',
        { pointer: "/speedKmh" },
      );
    return 3.6 / speedKmh / SECONDS_IN[timeUnit];
  }
  if (!onGlobe && !isExport) return 1;
  const timeMatters =
    balance ||
    stops.some(({ windows }) => windows.length > 0) ||
    vehicles.some(({ shift, maxDuration }) => Math.min(shift[1], maxDuration) < Infinity);
  if (!timeMatters) return null;
  const detail =
    'Times matter here, but travel has none. Set "speedKmh" and "timeUnit", or send "durations".';
  throw invalid("missing-speed", detail, { pointer: "/speedKmh" });
}
