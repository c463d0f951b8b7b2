import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

/** Bundling drops the licences that must travel with the code. `copied` are packages shipped as they are. */
export function licenceNotices({ outputs }: Metafile, copied: string[] = []): string {
  const bundled = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = bundled.flatMap(
    (path) => /^(?!\(disabled\)).*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return [...new Set([...copied, ...packages])].flatMap(noticeOf).join("\n\n");
}

function noticeOf(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  const texts = names.map((name) => readFileSync(join(folder, name), "utf8"));
  return [`== ${folder.split("node_modules/").pop()}`, ...texts];
}
