import * as z from "zod";
import type { OpenBody, Source } from "../../formats/body.ts";
import { readAny } from "../../formats/detect.ts";
import { idSchema as id, type ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import { type FormatReading, invalid, type ReadContext } from "../../formats/reading.ts";
import type { Limits } from "../../support/limits.ts";
import { amountSchema, FORCING_OPTIONS, listOfIds, PLACE_LISTS, readForcing } from "../common/contracts.ts";
import type { Parsed } from "../contract.ts";
import { drawSetCover } from "./drawing.ts";
import type { SetCoverInput } from "./instance.ts";
import { readSiting } from "./siting.ts";

const OPTIONS = {
  ...FORCING_OPTIONS,
  radius: z
    .number()
    .min(0)
    .optional()
    .describe(
      "Chooses sites: each covers the points within this distance, in metres for latitude and longitude.",
    ),
  sites: z
    .union([PLACE_LISTS.points.unwrap(), z.string()])
    .optional()
    .meta({ contentMediaType: "text/csv" })
    .describe(
      "Where sites may be, as a list or a CSV table. Each may have a `cost` and its own `radius`. Default: the points.",
    ),
};

export const setCoverContract = {
  ...listOfIds("The chosen sets or sites."),
  options: OPTIONS,
  lists: {
    sets: z
      .array(
        z.union([
          z.array(id),
          z.looseObject({ id: id.optional(), cost: amountSchema, elements: z.array(id) }),
        ]),
      )
      .optional(),
    elements: z.array(id).optional().describe("What must be covered. Default: all that the sets hold."),
    points: PLACE_LISTS.points.describe("With `radius`, the places to cover."),
  },
  // biome-ignore format: one example a line
  example: { sets: [[1, 2], { id: "north", cost: 3, elements: [2, 3] }, [3, 4]] },
  read,
  draw: drawSetCover,
};

function read(
  body: OpenBody,
  options: ReadOptions & Parsed<typeof OPTIONS>,
  limits: Limits,
): SetCoverInput & ReadInstance {
  const { radius } = options;
  const lists = typeof body.instance === "string" ? {} : body.instance;
  const sites = options.sites ?? lists.sites ?? undefined;
  if (options.sites !== undefined && lists.sites)
    throw invalid("conflicting-options", '"sites" is given twice, in the body and beside it. Keep one.');
  if (radius === undefined && (sites !== undefined || lists.points || lists.features))
    throw invalid(
      "missing-option",
      'Choosing sites needs "radius": how far a site reaches, in metres for latitude and longitude.',
    );
  if (radius !== undefined && (lists.sets || lists.elements))
    throw invalid("conflicting-fields", 'Send "sets" and "elements", or "points" and "radius", not both.');
  const reader = (source: Source, context: ReadContext): FormatReading =>
    radius === undefined ? readAny(source, context) : readSiting(source, context, { radius, sites });
  const instance = readOpenBody(
    { shape: "sets", weights: "sets", lists: ["points", "sites"] },
    body,
    options,
    limits,
    reader,
  );
  return { ...instance, ...readForcing(options, instance) };
}
