/** Default answers beside native solvers, timed in one run. It needs an idle machine. */
import { Option } from "commander";
import { mean } from "../support/statistics.ts";
import { type Cell, table } from "../support/table.ts";
import { addPeer, type Peer, peerSummary } from "./search/peers.ts";
import { forEachSet, meanGap, SET_FLAGS, type SetOptions } from "./search/runs.ts";

export const flags = [
  ...SET_FLAGS,
  new Option(
    "--peer <name:sets=command>",
    "also run this shell command on each $INSTANCE for $LIMIT seconds; the last number it prints is its objective",
  )
    .argParser(addPeer)
    .default([], "none"),
];

export async function run(options: SetOptions & { peer: Peer[] }): Promise<string> {
  const rows: Cell[][] = [];
  await forEachSet(options, async (set, solveAll) => {
    const budgetMs = options.budgetMs ?? set.budgetMs;
    const runs = await solveAll(budgetMs);
    const seconds = mean(runs.map(({ wallMs }) => wallMs / 1000)).toFixed(2);
    const slowest = (Math.max(...runs.map(({ wallMs }) => wallMs)) / 1000).toFixed(2);
    rows.push([
      set.title,
      runs.length,
      budgetMs,
      `${meanGap(runs)} (${seconds} s)`,
      slowest,
      await peerSummary(runs, options.peer, budgetMs),
    ]);
    console.error(rows.at(-1)?.join(" | "));
  });
  return [
    "Mean gap and mean wall time. Ours is a whole request to a warm Worker, reading included. A peer's limit is the wall time that we took on that " +
      "instance, or the budget if we ended sooner with a proof. Its start-up comes on top, and shows in its time.",
    table(["Set", "Instances", "budgetMs", "edgewise", "Slowest, s", "Peer"], rows),
  ].join("\n\n");
}
