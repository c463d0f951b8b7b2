/** The one way in which the product writes a file. */
import { randomUUID } from "node:crypto";
import { fstatSync, statSync, writeFileSync } from "node:fs";
import { chmod, chown, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * Replaces a file whole, so that a full disk or Ctrl-C leaves the old one. A link is followed, and the
 * file keeps its permissions. Devices and pipes are written in place.
 */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) return writeFile(path, content);
  const target = old ? await realpath(path) : path;
  const draft = join(dirname(target), `.${randomUUID()}.tmp`);
  try {
    // Unlike `write`, `writeFile` goes on after a short write, and so meets the disk's error.
    await writeFile(draft, content, { flag: "wx", flush: true, mode: old?.mode });
    if (old && process.getuid?.() === 0) await chown(draft, old.uid, old.gid);
    if (old) await chmod(draft, old.mode);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}

/** When standard output is a file, Node takes a short write for a whole one. This makes it an error. */
export function guardStandardOutput(): void {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return;
  stdout._write = (chunk, _encoding, done) => {
    try {
      writeFileSync(stdout.fd, chunk);
      done();
    } catch (error) {
      done(error as Error);
    }
  };
}
