import * as z from "zod";

const id = z.union([z.string(), z.number()]);
const numbers = z.array(z.number());
const positions = z.array(z.int().min(0));

export const packedSchema = z
  .strictObject({ type: z.enum(["int8", "int16", "int32", "float64"]), base64: z.base64() })
  .describe("A list of numbers as little-endian bytes, which is faster to write and to read.");
const packable = <List extends z.ZodType>(list: List) => z.union([list, packedSchema]);

/** One column. The reader checks these by hand, for speed, and takes its field names from here. */
export const columnSchema = z.strictObject({
  cost: z.number(),
  rows: positions.describe("The master rows that the column touches. A repeated row adds up."),
  coefs: numbers.optional().describe("One for each of `rows`. Default 1."),
  id: id.optional(),
  reducedCost: z.number().optional().describe("At `duals`. Needed when a row is left out."),
  lower: z.number().optional().describe("The column's lower bound. Default 0."),
  upper: z.number().optional().describe("The column's upper bound. A size of 1e20 or more is infinite."),
  removable: z
    .boolean()
    .optional()
    .describe("Whether `drop` may name this master column. By default, only if the service selected it."),
  value: z.number().optional().describe("For a master column, its value in the solution. Default 0."),
  features: numbers.optional().describe("Your own features, for a model trained with them."),
});

/** Many columns in compressed sparse column form. */
export const columnTableSchema = z
  .strictObject({
    costs: packable(numbers),
    starts: packable(positions).describe("Where each column begins in `rows`, then one past the last entry."),
    rows: packable(positions),
    coefs: packable(numbers).optional(),
    ids: z.array(id).optional(),
    reducedCosts: packable(numbers).optional(),
    lowers: packable(z.array(z.number().nullable())).optional(),
    uppers: packable(z.array(z.number().nullable())).optional(),
    removables: packable(z.array(z.union([z.boolean(), z.literal([0, 1])]).nullable())).optional(),
    values: packable(numbers).optional(),
    features: z.array(numbers).optional(),
  })
  .describe("The same columns with one array a field, which is smaller and faster.");

const columns = z.union([z.array(columnSchema), columnTableSchema]);

export const selectOptionsSchema = z.strictObject({
  sense: z.enum(["min", "max"]).default("min"),
  indexBase: z
    .literal([0, 1])
    .default(0)
    .describe("Governs `rows`, `starts`, `convexity`, `selected` and `drop`."),
  tolerance: z.number().min(0).default(1e-6).describe("By how much a reduced cost must improve. Absolute."),
  maxColumns: z.int().min(1).optional(),
  model: z.string().optional().describe("A name from /models. Default `columns`."),
  method: z.enum(["best", "classical"]).default("best").describe("`classical` runs no network."),
  advise: z
    .boolean()
    .default(false)
    .describe("Also return `pricingDuals`, `blend`, `drop`, `next` and `state`."),
  exactPricing: z
    .boolean()
    .default(false)
    .describe(
      "Each subproblem's best column at `pricedAt` is in `candidates` or `master`, or does not improve there.",
    ),
  skipSolves: z.boolean().default(false).describe('The caller can follow `"next": "price"`.'),
  farkas: z
    .boolean()
    .default(false)
    .describe("`duals` is a ray of an infeasible master, so costs count as 0."),
  newNode: z.boolean().default(false).describe("This is the first request of a branch-and-price node."),
  state: z.string().optional().describe("From the previous answer of this run."),
  instance: id.optional().describe("Names the run in a training log. No effect on the answer."),
  version: z.literal(1).optional().describe("The version of a training log's format."),
});

export const selectRequestSchema = z
  .strictObject({
    duals: packable(numbers).describe("One for each row of the master as solved."),
    candidates: columns,
    master: columns.optional().describe("The master's columns, at least those in use."),
    rhs: packable(numbers).optional(),
    senses: z.array(z.enum(["=", ">=", "<=", "range"])).optional(),
    rhsUpper: packable(z.array(z.number().nullable()))
      .optional()
      .describe("One for each row: the upper side of a `range` row, whose lower side is in `rhs`."),
    convexity: packable(positions).optional().describe("The rows that each belong to one subproblem."),
    rowFeatures: z
      .array(numbers)
      .optional()
      .describe("Your own numbers for each row, for a model that predicts first duals from them."),
    pricedAt: packable(numbers).optional().describe("The duals that `candidates` were priced at."),
    ...selectOptionsSchema.shape,
  })
  .meta({
    example: {
      duals: [2, 2, 2],
      candidates: [
        { id: "ab", cost: 3, rows: [0, 1] },
        { id: "abc", cost: 4, rows: [0, 1, 2] },
        { id: "c", cost: 2.5, rows: [2] },
      ],
    },
  });

export const selectAnswerSchema = z.object({
  selected: positions.describe("Positions in `candidates`, best first. Empty only if none improves."),
  ids: z.array(id.nullable()).optional().describe("The ids of `selected`, when ids were sent."),
  scores: numbers.describe("From 0 to 1, one for each candidate."),
  model: z.object({ name: z.string(), sha256: z.string() }).nullable().describe("Null if no network ran."),
  pricingDuals: numbers.optional().describe("Price at `blend * pricingDuals + (1 - blend) * new duals`."),
  blend: z.number().min(0).max(1).optional(),
  drop: positions.optional().describe("Positions in `master` that can be deleted."),
  next: z
    .enum(["solve", "price"])
    .optional()
    .describe("`price`: leave the master unsolved, and price at `pricingDuals`."),
  bound: z
    .number()
    .nullable()
    .optional()
    .describe("With `exactPricing`: the best Lagrangian bound on this master so far."),
  state: z.string().optional().describe("Opaque. Send it back with the next request."),
});

export type Packed = z.output<typeof packedSchema>;
export type SelectOptions = z.output<typeof selectOptionsSchema>;
export type SelectRequest = z.input<typeof selectRequestSchema>;
export type SelectAnswer = z.output<typeof selectAnswerSchema>;
