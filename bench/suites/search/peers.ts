import { exec } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { InvalidArgumentError } from "commander";
import { gapPercent } from "../../support/sets.ts";
import { mean } from "../../support/statistics.ts";
import type { Run } from "./runs.ts";

/** Another solver, to run beside ours. */
export interface Peer {
  name: string;
  /** The problems or sets that it is run on. */
  targets: string[];
  command: string;
}

export function addPeer(text: string, peers: Peer[]): Peer[] {
  const parts = /^([^:]+):([\w,-]+)=(.+)$/s.exec(text);
  if (!parts) throw new InvalidArgumentError("Write it as name:sets=command.");
  return [...peers, { name: parts[1], targets: parts[2].split(","), command: parts[3] }];
}

/** Each peer's mean gap and time on one set. It gets the wall time that our run took, or the budget if ours ended early. */
export async function peerSummary(runs: Run[], peers: Peer[], budgetMs: number): Promise<string> {
  const { name, problem } = runs[0].instance.set;
  const summaries: string[] = [];
  for (const peer of peers.filter(({ targets }) => targets.includes(name) || targets.includes(problem))) {
    const results = [];
    for (const run of runs)
      results.push(await runPeer(peer, run, Math.max(run.wallMs, run.optimal ? budgetMs : 0)));
    const gaps = results.flatMap(({ gap }) => gap ?? []);
    const part = gaps.length < runs.length ? `, an answer on ${gaps.length}` : "";
    const seconds = mean(results.map(({ seconds }) => seconds)).toFixed(2);
    summaries.push(
      `${peer.name} ${gaps.length ? `${mean(gaps).toFixed(3)}%` : "none"} (${seconds} s${part})`,
    );
  }
  return summaries.join(", ");
}

async function runPeer(
  { name, command }: Peer,
  { instance }: Run,
  limitMs: number,
): Promise<{ gap: number | null; seconds: number }> {
  const folder = await mkdtemp(join(tmpdir(), "edgewise-peer-"));
  const env = { ...process.env, INSTANCE: join(folder, instance.file), LIMIT: (limitMs / 1000).toFixed(3) };
  try {
    await writeFile(env.INSTANCE, instance.body());
    const start = performance.now();
    const { stdout } = await promisify(exec)(command, { env, maxBuffer: Infinity });
    const seconds = (performance.now() - start) / 1000;
    const value = stdout.match(/-?\d+(\.\d+)?/g)?.at(-1);
    const gap = value === undefined ? null : gapPercent(instance, Number(value));
    console.error(`${instance.file} ${name}: gap ${gap?.toFixed(3) ?? "none"}, wall ${seconds.toFixed(2)} s`);
    return { gap, seconds };
  } finally {
    await rm(folder, { recursive: true });
  }
}
