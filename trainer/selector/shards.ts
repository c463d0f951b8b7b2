/** A shard holds the examples of one run. It is written whole or not at all, so labelling can resume. */
import { readdir, readFile, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { writeWhole } from "../../node/files.ts";
import { FEATURE_VERSION, type Inputs } from "../../shared/columns/network/features.ts";
import type { Example } from "./example.ts";

const FORMAT_VERSION = 1;

/** The name holds all that the examples depend on, so a shard made for other inputs is never read. */
export function shardFile(folder: string, run: string, { plain, ownFeatures }: Inputs): string {
  const inputs = `${plain ? "plain" : "full"}${ownFeatures}`;
  return join(folder, `${run}-${inputs}-v${FORMAT_VERSION}.${FEATURE_VERSION}.shard`);
}

export async function writeShard(file: string, examples: Example[]): Promise<void> {
  await writeWhole(file, serialize(examples));
}

export async function readShard(file: string): Promise<Example[]> {
  return deserialize(await readFile(file));
}

/** Leaves the folder if anything else is in it. */
export async function removeShards(folder: string): Promise<void> {
  const names = await readdir(folder);
  const shards = names.filter((name) => name.endsWith(".shard"));
  for (const name of shards) await rm(join(folder, name));
  if (shards.length === names.length) await rmdir(folder);
}
