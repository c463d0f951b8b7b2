/** Each vehicle's day. */
import type { JSX } from "preact";
import { seriesColour } from "../../../shared/drawing/solution.ts";
import { counted, toFigure } from "../../../shared/drawing/text.ts";
import { clockOf, SECONDS_IN, type TimeUnit } from "../../../shared/problems/vrp/read/times.ts";
import type { Answer } from "../../library/client.ts";
import { Swatch } from "./table.tsx";

type Plan = Answer<"vrp">;
type Route = Plan["solution"][number];
type Span = [from: number, to: number];

/** A day's width in the units of its drawing. */
const WIDTH = 1000;

export function Timeline({
  answer: { solution },
  clock,
}: {
  answer: Plan;
  clock: TimeUnit | null;
}): JSX.Element | null {
  if (solution.length === 0) return null;
  const hasTimes = solution[0].start !== null;
  const ticks = ticksOver(solution, clock ? SECONDS_IN.hours / SECONDS_IN[clock] : 1);
  const day: Span = [ticks[0], ticks[ticks.length - 1]];
  const time = (moment: number | null = 0): string =>
    clock ? clockOf(moment ?? 0, clock) : toFigure(moment ?? 0, 4);
  const facts = ({ stops, start, end, load = [], distance = 0 }: Route): string =>
    [
      counted(stops.length, "stops"),
      ...(hasTimes ? [`${time(start)} to ${time(end)}`] : []),
      `load ${[load]
        .flat()
        .map((measure) => toFigure(measure))
        .join(" and ")}`,
      `distance ${toFigure(distance, 5)}`,
    ].join(", ");
  return (
    <section class="timeline" aria-labelledby="timeline-title">
      <div class="actions">
        <h3 id="timeline-title">Each vehicle's day</h3>
        <span class="hint">
          {counted(solution.length, "routes")}.{" "}
          {hasTimes
            ? "A line is driving, a block is a stop, and a pale block is waiting."
            : "Give a speed to see the times."}
        </span>
      </div>
      <ol>
        {solution.map((route, at) => (
          <li key={at}>
            <p>
              <Swatch route={at} />
              <b>
                Route {at + 1}: {typeof route.vehicle === "number" && "vehicle "}
                {route.vehicle}
              </b>{" "}
              <span class="hint">{facts(route)}</span>
            </p>
            {hasTimes && <Day route={route} day={day} colour={seriesColour(at)} />}
          </li>
        ))}
      </ol>
      {hasTimes && (
        <p class="axis hint" aria-hidden="true">
          {ticks.map((tick) => (
            <span key={tick}>{time(tick)}</span>
          ))}
        </p>
      )}
    </section>
  );
}

/** A few round multiples of `unit`, from before the first route leaves until after the last one ends. */
function ticksOver(routes: Route[], unit: number): number[] {
  const first = Math.min(...routes.map(({ start }) => start ?? 0));
  const last = Math.max(...routes.map(({ end }) => end ?? 0));
  const least = (last - first) / unit / 4 || 1;
  const steps = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least)));
  const step = unit * (steps.find((size) => size >= least) ?? least);
  const [from, to] = [Math.floor(first / step), Math.ceil(last / step)];
  return Array.from({ length: to - from + 1 }, (_, at) => (from + at) * step);
}

function Day({ route, day: [dawn, dusk], colour }: { route: Route; day: Span; colour: string }): JSX.Element {
  const x = (moment: number): number => (WIDTH * (moment - dawn)) / (dusk - dawn || 1);
  // A stop that takes no time still shows.
  const blocks = (spans: Span[], top: number, least: number): string =>
    spans
      .map(([from, to]) => `M${x(from)} ${top}h${Math.max(least, x(to) - x(from))}V${10 - top}H${x(from)}z`)
      .join("");
  const calls = (route.visits ?? []).map(({ arrival, wait, departure }) =>
    [arrival, Number(arrival) + Number(wait), departure].map(Number),
  );
  return (
    <svg viewBox={`0 0 ${WIDTH + 3} 10`} preserveAspectRatio="none" fill={colour} aria-hidden="true">
      <path d={blocks([[route.start ?? 0, route.end ?? 0]], 4.4, 0)} />
      <path
        class="waits"
        opacity="0.3"
        d={blocks(
          calls.map(([arrival, begin]) => [arrival, begin]),
          0,
          0,
        )}
      />
      <path
        class="stops"
        d={blocks(
          calls.map(([, begin, departure]) => [begin, departure]),
          0,
          3,
        )}
      />
    </svg>
  );
}
