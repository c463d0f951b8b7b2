import type { Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";

/**
 * A sample belongs to the first stage whose pattern its stack matches. Stacks have a line a frame,
 * from the outermost, each "function file".
 */
const PATTERNS = {
  kernels: /^(fusedBatchMatMul|batchMatMul|sparseSegmentReduction|gatherNd) /m,
  network: /\/shared\/nn\//,
  features: /^constructWithin |\/columns\/(features|neighbourhood)\./m,
  validate: /^(verify|resolveOptions) /m,
  read: /^(readSolve|readColumns|readRequest) /m,
  bound: /^startAndSearch .*\nbound /m,
  search: /^startAndSearch .*\nsearch |^answerColumns /m,
  start: /^runPipeline /m,
  write: /^runJob /m,
};

export type Stage = keyof typeof PATTERNS;
export type Shares = Record<Stage, number>;

/** How the time of `act` divides, by sampling its stack. Garbage collection is left out. */
export async function profileStages(act: () => void): Promise<Shares> {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: 100 });
  await session.post("Profiler.start");
  act();
  const { profile } = await session.post("Profiler.stop");
  session.disconnect();
  return sharesOf(profile);
}

function sharesOf({ nodes }: Profiler.Profile): Shares {
  const stages = Object.keys(PATTERNS) as Stage[];
  const shares = Object.fromEntries(stages.map((stage) => [stage, 0])) as Shares;
  const stacks = new Map<number, string>();
  let total = 0;
  // Parents come before their children.
  for (const { id, callFrame, children = [], hitCount = 0 } of nodes) {
    const stack = `${stacks.get(id) ?? ""}${callFrame.functionName} ${callFrame.url}\n`;
    for (const child of children) stacks.set(child, stack);
    const stage = stages.find((name) => PATTERNS[name].test(stack));
    if (!stage) continue;
    shares[stage] += hitCount;
    total += hitCount;
  }
  for (const stage of stages) shares[stage] /= total;
  return shares;
}
