import { exec } from "node:child_process";
import { promisify } from "node:util";
import { InvalidArgumentError } from "commander";
import { readCsv } from "../../support/data.ts";
import { mean } from "../../support/statistics.ts";
import { gapPercent, type Instance } from "./sets.ts";

/** Another solver, to run beside ours. */
export interface Peer {
  name: string;
  problem: string;
  command: string;
}

interface PeerRun {
  file: string;
  peer: string;
  value: number;
  wall_seconds: number;
}

export function addPeer(text: string, peers: Peer[]): Peer[] {
  const parts = /^([^:]+):(\w+)=(.+)$/s.exec(text);
  if (!parts) throw new InvalidArgumentError("Write it as name:problem=command.");
  return [...peers, { name: parts[1], problem: parts[2], command: parts[3] }];
}

/** Each peer's mean gap and time on one set: those recorded in peers.csv, then those run now. */
export async function peerSummary(
  instances: Instance[],
  data: string,
  peers: Peer[],
  budgetMs: number,
): Promise<string> {
  const byFile = new Map(instances.map((instance) => [`${instance.set.folder}/${instance.file}`, instance]));
  const runs = readCsv<PeerRun>(data, "peers.csv");
  for (const peer of peers.filter(({ problem }) => problem === instances[0].set.problem)) {
    for (const [file, { path }] of byFile) runs.push({ file, ...(await runPeer(peer, path, budgetMs)) });
  }
  const results = runs.flatMap((run) => {
    const instance = byFile.get(run.file);
    return instance && run.value ? [{ ...run, gap: gapPercent(instance, run.value) }] : [];
  });
  return [...new Set(results.map(({ peer }) => peer))]
    .map((name) => {
      const own = results.filter(({ peer }) => peer === name);
      const seconds = mean(own.map((run) => run.wall_seconds));
      const part = own.length < instances.length ? `, on ${own.length}` : "";
      return `${name} ${mean(own.map(({ gap }) => gap)).toFixed(3)}% (${seconds.toFixed(2)} s${part})`;
    })
    .join(", ");
}

async function runPeer({ name, command }: Peer, path: string, budgetMs: number) {
  const env = { ...process.env, INSTANCE: path, LIMIT: String(budgetMs / 1000) };
  const start = performance.now();
  const { stdout } = await promisify(exec)(command, { env, maxBuffer: Infinity });
  const value = stdout.match(/-?\d+(\.\d+)?/g)?.at(-1);
  if (value === undefined) throw new Error(`${name} printed no objective for ${path}`);
  return {
    peer: `${name}, this run`,
    value: Number(value),
    wall_seconds: (performance.now() - start) / 1000,
  };
}
