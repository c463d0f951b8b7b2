import { expect, test } from "vitest";
import { loadHighs } from "../../../../node/highs.ts";
import { Random } from "../../../../shared/support/random.ts";
import { bodyWith, solve, someRules } from "./cases.ts";
import { judgeAnswer, judgeRoute, stopsOf } from "./judge.ts";

const REQUIRED = 10_000;

/** The least objective by set partitioning over every route of up to `maxStops`, with `REQUIRED` for each stop missed. */
async function optimumOf(body) {
  const stops = stopsOf(body);
  const columns = new Map();
  for (const vehicle of body.vehicles) {
    const extend = (ids) => {
      const route = ids.length > 0 && judgeRoute(body, vehicle, ids);
      const key = `${vehicle.id} ${ids.toSorted()} ${body.balance && route?.duration}`;
      if (route && !(columns.get(key)?.cost <= route.cost)) columns.set(key, { ...route, ids, vehicle });
      for (const { id } of ids.length < vehicle.maxStops ? stops : [])
        if (!ids.includes(id)) extend([...ids, id]);
    };
    extend([]);
  }
  const routes = [...columns.values()];
  const sum = (of) => routes.map((route, at) => (+of(route) ? `+ ${+of(route)} x${at}\n` : "")).join("");
  const text = [
    `Minimize\n${body.balance ?? 0} longest ${sum(({ cost }) => cost)}`,
    ...stops.map(({ id, prize = REQUIRED }) => `+ ${prize} ${id}`),
    "Subject To",
    ...stops.map(({ id }) => `${id} ${sum(({ ids }) => ids.includes(id))} = 1`),
    ...stops.map(
      ({ id }) =>
        `- longest ${sum(({ ids, duration }) => body.balance && ids.includes(id) && duration)} <= 0`,
    ),
    ...body.vehicles.map(
      (own) =>
        `0 longest ${sum(({ vehicle }) => vehicle === own)} ${own.firstStops ? "=" : "<="} ${own.count ?? 1}`,
    ),
    "Binary",
    ...routes.map((_, at) => `x${at}`),
    "End",
  ].join("\n");
  return (await loadHighs()).solve(text, { output_flag: false, mip_rel_gap: 0 }).ObjectiveValue;
}

test.each([1, 2, 3, 4, 5, 6])(
  "the search matches HiGHS on 11 stops with mixed rules, seed %i",
  async (seed) => {
    const random = new Random(seed);
    const body = bodyWith(
      [...someRules(random).filter((rule) => rule !== "missingArcs"), "maxStops"],
      11,
      random,
    );
    Object.assign(body.vehicles[0], { count: 4, maxStops: 3 });
    const [missing, cost] = judgeAnswer(body, solve(body, { budgetMs: 25 }));
    expect(REQUIRED * missing + cost).toBeCloseTo(await optimumOf(body), 4);
  },
);
