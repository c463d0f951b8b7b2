import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import * as z from "zod";
import { writeWhole } from "../../node/files.ts";
import type { Shapes } from "../../shared/nn/layers.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";

const FORMAT_VERSION = 1;

export interface CurvePoint {
  step: number;
  ratio: number;
}

/** How far a run has come. Replay memories and Adam's moments are left out: they refill in seconds. */
export interface RunState {
  step: number;
  seconds: number;
  parameters: Parameters;
  best: CurvePoint & { parameters: Parameters };
  /** Every validation so far. The first is of the weights that the run started from. */
  curve: CurvePoint[];
}

/** `identity` is a digest of all that must stay the same for a run to go on. */
export async function writeCheckpoint(file: string, identity: string, state: RunState): Promise<void> {
  const content = { format: "edgewise-checkpoint", formatVersion: FORMAT_VERSION, identity, state };
  const listed = (_key: string, value: unknown) =>
    value instanceof Float32Array ? Array.from(value) : value;
  await writeWhole(file, JSON.stringify(content, listed));
}

/** null if there is no checkpoint. */
export async function readCheckpoint(
  file: string,
  identity: string,
  shapes: Shapes,
): Promise<RunState | null> {
  if (!existsSync(file)) return null;
  const refuse = (fault: string) =>
    new EdgewiseError("invalid", "bad-checkpoint", `${file} ${fault}. Pass --restart to discard it.`);
  let content: { formatVersion?: number; identity: string; state: unknown } | null;
  try {
    content = JSON.parse(await readFile(file, "utf8"));
  } catch (error) {
    throw error instanceof SyntaxError ? refuse("is damaged") : error;
  }
  if (content?.formatVersion !== FORMAT_VERSION) throw refuse("is not a checkpoint that this build reads");
  if (content.identity !== identity) {
    throw refuse("is from a run with other data or settings. Repeat that command to resume it");
  }
  const { success, data: state } = stateSchema(shapes).safeParse(content.state);
  if (!success) throw refuse("is damaged");
  return state;
}

function stateSchema(shapes: Shapes): z.ZodType<RunState> {
  const tensor = (shape: number[]) =>
    z.object({
      shape: z.array(z.int()).refine((found) => String(found) === String(shape)),
      values: z
        .array(z.number())
        .length(shape.reduce((size, side) => size * side, 1))
        .transform((values) => Float32Array.from(values)),
    });
  const parameters = z.strictObject(
    Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, tensor(shape)])),
  );
  const point = z.object({ step: z.int().min(0), ratio: z.number() });
  return z.object({
    step: z.int().min(0),
    seconds: z.number().min(0),
    parameters,
    best: point.extend({ parameters }),
    curve: z.array(point).min(1),
  });
}
