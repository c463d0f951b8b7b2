import * as z from "zod";
import type { OpenBody } from "../../formats/body.ts";
import { idSchema as id, type ReadOptions } from "../../formats/options.ts";
import { type ReadInstance, readOpenBody } from "../../formats/read-instance.ts";
import type { Limits } from "../../support/limits.ts";
import { amountSchema, listOfIds } from "../common/contracts.ts";
import { drawSetCover } from "./drawing.ts";

export const setCoverContract = {
  ...listOfIds("The chosen sets."),
  options: {},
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
  },
  // biome-ignore format: one example a line
  example: { sets: [[1, 2], { id: "north", cost: 3, elements: [2, 3] }, [3, 4]] },
  read: (body: OpenBody, options: ReadOptions, limits: Limits): ReadInstance =>
    readOpenBody({ shape: "sets", weights: "sets" }, body, options, limits),
  draw: drawSetCover,
};
