import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

const PAGE = new URL("../../docs/benchmarks.md", import.meta.url);

/** Replaces what stands between a suite's markers, or adds a section for a suite that has none. */
export function writeSection(suite: string, command: string, markdown: string): void {
  const [open, close] = [`<!-- ${suite} -->`, `<!-- /${suite} -->`];
  let page = readFileSync(PAGE, "utf8");
  if (!page.includes(open)) page += `\n## ${suite}\n\n${open}\n${close}\n`;
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`;
  const section = `\n\n\`npm run bench -- ${command}\` on ${machine}.\n\n${markdown.trim()}\n\n`;
  writeFileSync(
    PAGE,
    page.slice(0, page.indexOf(open) + open.length) + section + page.slice(page.indexOf(close)),
  );
}
