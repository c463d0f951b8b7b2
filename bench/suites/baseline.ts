import { Option } from "commander";
import { cpuClock } from "../../node/colgen/clock.ts";
import { loadHighs } from "../../node/highs.ts";
import { type BaselineSettings, baselineSelection } from "../../shared/colgen/baseline.ts";
import { FAMILIES, type Family } from "../../shared/colgen/families/index.ts";
import { generateColumns, type Removal } from "../../shared/colgen/loop.ts";
import { TRANSFER_FAMILIES } from "../families/index.ts";
import type { BenchOptions } from "../support/suite.ts";
import { table } from "../support/table.ts";

const ALL_FAMILIES = { ...FAMILIES, ...TRANSFER_FAMILIES };
type Name = keyof typeof ALL_FAMILIES;

interface Training {
  size: number;
  seeds: number[];
  /** The grid runs under the first. */
  removals: Removal[];
}

const rules = (...pairs: number[][]): Removal[] => pairs.map(([above, downTo]) => ({ above, downTo }));
const USUAL = rules([6, 3], [2, 1.5], [3, 2], [12, 6], [40, 20]);
const TRAINING: Record<Name, Training> = {
  vrptw: { size: 160, seeds: [1, 2, 3, 4], removals: USUAL },
  crew: { size: 90, seeds: [1, 2], removals: rules([2, 1.5], [1.5, 1.2], [2, 1.2], [3, 2], [6, 3]) },
  cutting: { size: 150, seeds: [1, 2, 3, 4], removals: USUAL },
  colouring: { size: 160, seeds: [1, 2, 3], removals: USUAL },
  assignment: { size: 150, seeds: [1, 2], removals: USUAL },
};
const BLOCKS = [10, 4, 2, 30, 200];
const SMOOTHING: Omit<BaselineSettings, "blocks">[] = [
  ...[0.8, 0.6, 0.9].flatMap((smoothing) => [
    { smoothing, centre: "best" as const },
    { smoothing, centre: "last" as const },
  ]),
  { smoothing: 0, centre: "last" },
];
/** A setting is given up once it has taken this many times as long as the best so far. */
const PATIENCE = 1.7;

export const flags = [new Option("--family <name>", "tune only this family").choices(Object.keys(TRAINING))];

export async function run({ quick, family }: BenchOptions & { family?: Name }): Promise<string> {
  const sections = [
    "### Tuning the hand-written baseline",
    "CPU seconds to solve generated training instances, summed, for each number of disjoint blocks and " +
      `each smoothing weight and centre. A dash was given up at ${PATIENCE} times the best so far. The grid ` +
      "runs under the first of the removal rules below it; its winner is then run under each.",
  ];
  for (const name of family ? [family] : (Object.keys(TRAINING) as Name[])) {
    const { size, seeds, removals } = TRAINING[name];
    const brief = { size: Math.round(size / 4), seeds: seeds.slice(0, 1), removals };
    sections.push(await tune(name, quick ? brief : TRAINING[name]));
  }
  return sections.join("\n\n");
}

async function tune(name: Name, { size, seeds, removals }: Training): Promise<string> {
  const family: Family = ALL_FAMILIES[name];
  let best = { ms: Infinity, settings: family.baseline, removal: removals[0] };
  const measure = async (settings: BaselineSettings, removal: Removal): Promise<number | string> => {
    let ms = 0;
    for (const seed of seeds) {
      const result = await generateColumns(await loadHighs(), family.generate(size, seed), {
        strategy: baselineSelection(settings),
        removal,
        clock: cpuClock,
        timeLimitMs: PATIENCE * best.ms - ms,
      });
      if (!result.optimal) return "-";
      ms += result.ms.total;
    }
    if (ms < best.ms) best = { ms, settings, removal };
    return ms / 1000;
  };

  // The first run also pays for compiling, so it does not count.
  await generateColumns(await loadHighs(), family.generate(size >> 1, 0), {
    strategy: baselineSelection(family.baseline),
  });
  const grid = new Map<number, (number | string)[]>();
  for (const blocks of BLOCKS) {
    console.error(`${name}: ${blocks} blocks`);
    const cells = [];
    for (const smoothing of SMOOTHING) cells.push(await measure({ blocks, ...smoothing }, removals[0]));
    grid.set(blocks, cells);
  }
  const { settings } = best;
  const byRemoval = [];
  for (const removal of removals) byRemoval.push(await measure(settings, removal));

  const smoothingName = ({ smoothing, centre }: (typeof SMOOTHING)[number]): string =>
    smoothing === 0 ? "none" : `${smoothing} ${centre}`;
  const removalName = ({ above, downTo }: Removal): string => `${above} to ${downTo}`;
  const describe = (chosen: BaselineSettings, removal: Removal): string =>
    `${chosen.blocks} blocks, smoothing ${smoothingName(chosen)}, removal ${removalName(removal)}`;
  return [
    `#### ${name}, ${seeds.length} of size ${size}`,
    table(
      ["Blocks", ...SMOOTHING.map(smoothingName)],
      [...grid].sort((a, b) => a[0] - b[0]).map(([blocks, cells]) => [blocks, ...cells]),
    ),
    table(["Columns a row", ...removals.map(removalName)], [["Seconds", ...byRemoval]]),
    `Fastest: ${describe(settings, best.removal)}.`,
  ].join("\n\n");
}
