import { Option } from "commander";
import { type BaselineSettings, baselineSelection } from "../../trainer/colgen/baseline.ts";
import { FAMILIES, type Family } from "../../trainer/colgen/families/index.ts";
import { cpuClock, generateColumns, type Removal } from "../../trainer/colgen/loop.ts";
import { TRANSFER_FAMILIES } from "../families/index.ts";
import type { BenchOptions } from "../support/suite.ts";
import { table } from "../support/table.ts";

const ALL_FAMILIES = { ...FAMILIES, ...TRANSFER_FAMILIES };
type Name = keyof typeof ALL_FAMILIES;

const TRAINING: Record<Name, { size: number; seeds: number[] }> = {
  vrptw: { size: 160, seeds: [1, 2, 3, 4] },
  crew: { size: 90, seeds: [1, 2] },
  cutting: { size: 150, seeds: [1, 2, 3, 4] },
  colouring: { size: 160, seeds: [1, 2, 3] },
  assignment: { size: 150, seeds: [1, 2] },
};
const BLOCKS = [10, 4, 2, 30, 200];
const SMOOTHING: Omit<BaselineSettings, "blocks">[] = [
  ...[0.8, 0.6, 0.9].flatMap((smoothing) => [
    { smoothing, centre: "best" as const },
    { smoothing, centre: "last" as const },
  ]),
  { smoothing: 0, centre: "last" },
];
const GRID_REMOVAL = { above: 6, downTo: 3 };
const REMOVALS = [
  GRID_REMOVAL,
  { above: 2, downTo: 1.5 },
  { above: 3, downTo: 2 },
  { above: 12, downTo: 6 },
  { above: 40, downTo: 20 },
];
/** A setting is given up once it has taken this many times as long as the best so far. */
const PATIENCE = 1.7;

export const flags = [new Option("--family <name>", "tune only this family").choices(Object.keys(TRAINING))];

export async function run({ quick, family }: BenchOptions & { family?: Name }): Promise<string> {
  const sections = [
    "### Tuning the hand-written baseline",
    "CPU seconds to solve generated training instances, summed, for each number of disjoint blocks and " +
      `each smoothing weight and centre. A dash was given up at ${PATIENCE} times the best so far. The grid ` +
      `removes columns at ${GRID_REMOVAL.above} a row; its winner is then run under each removal rule.`,
  ];
  for (const name of family ? [family] : (Object.keys(TRAINING) as Name[])) {
    const { size, seeds } = TRAINING[name];
    sections.push(await tune(name, quick ? Math.round(size / 4) : size, quick ? seeds.slice(0, 1) : seeds));
  }
  return sections.join("\n\n");
}

async function tune(name: Name, size: number, seeds: number[]): Promise<string> {
  const family: Family = ALL_FAMILIES[name];
  let best = { ms: Infinity, settings: family.baseline, removal: GRID_REMOVAL };
  const measure = async (settings: BaselineSettings, removal: Removal): Promise<number | string> => {
    let ms = 0;
    for (const seed of seeds) {
      const result = await generateColumns(family.generate(size, seed), {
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
  await generateColumns(family.generate(size >> 1, 0), { strategy: baselineSelection(family.baseline) });
  const grid = new Map<number, (number | string)[]>();
  for (const blocks of BLOCKS) {
    console.error(`${name}: ${blocks} blocks`);
    const cells = [];
    for (const smoothing of SMOOTHING) cells.push(await measure({ blocks, ...smoothing }, GRID_REMOVAL));
    grid.set(blocks, cells);
  }
  const { settings } = best;
  const removals = [];
  for (const removal of REMOVALS) removals.push(await measure(settings, removal));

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
    table(["Columns a row", ...REMOVALS.map(removalName)], [["Seconds", ...removals]]),
    `Fastest: ${describe(settings, best.removal)}.`,
  ].join("\n\n");
}
