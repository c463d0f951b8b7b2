import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";

/** Replaces a file whole, so that a full disk or Ctrl-C leaves the old one. Devices and pipes are written in place. */
export async function writeOutput(path: string, text: string): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  await (existing && !existing.isFile() ? writeFile(path, text) : writeFileAtomic(path, text));
}
