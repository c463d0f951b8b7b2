import * as z from "zod";
import { FORMATS } from "./reading.ts";

export const idSchema = z.union([z.string(), z.number()], "expected an id (a string or a number)");

const MOST_NAMES = 100;
const names = z.array(z.string()).max(MOST_NAMES);

/** The options that change how a body is read. Every problem takes them. */
export const READ_OPTIONS = {
  format: z.enum(FORMATS).optional().describe("Needed only where the text can be read in more than one way."),
  fields: z
    .record(z.string(), z.string())
    .refine((fields) => Object.keys(fields).length <= MOST_NAMES, "too many roles")
    .optional()
    .describe(
      "Which column or attribute plays a role, such as `id`, `lat`, `lon`, `x`, `y`, `source`, `target`, `weight`, `set` or `element`. `none` leaves the role empty.",
    ),
  ignore: names
    .optional()
    .describe("Columns or attributes to pass over, although they look as if they matter."),
  noArc: z
    .union([z.number(), z.literal("none")], 'expected a number or "none"')
    .optional()
    .describe("The number that marks a missing arc, or `none`."),
  setsAre: z.enum(["rows", "columns"]).optional().describe("Which side of a 0/1 matrix holds the sets."),
  rounding: z
    .enum(["none", "nearest", "tenths"])
    .optional()
    .describe("How distances are rounded; `tenths` cuts to one decimal. The default is the format's own."),
  encoding: z
    .string()
    .optional()
    .describe("A WHATWG label such as `windows-1252`. The default is UTF-8, or what a byte order mark says."),
  header: z
    .boolean()
    .optional()
    .describe("Whether a table's first row names its columns, where that is unclear."),
  comments: z
    .boolean()
    .optional()
    .describe("Whether lines that start with # or % are remarks, where that is unclear."),
  accept: names
    .optional()
    .describe("The codes of refusals to overrule, where the data only looks like a mistake."),
};

export type ReadOptions = z.output<z.ZodObject<typeof READ_OPTIONS>> & {
  /** An option of the problems that take edges. */
  directed?: boolean;
  /** Whether the instance offers `ownColumns`, for which it keeps the body's text alive. */
  keepColumns?: boolean;
};
