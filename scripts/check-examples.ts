/**
 * Runs the manual's examples against `npm start`. An example is a `js` block, or an `sh` block that
 * calls curl or solves a file. A `json` block right after it shows some or all of what it prints.
 */
import { deepStrictEqual, match, ok } from "node:assert";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { withWranglerDev } from "../bench/support/service.ts";

const PAGES = ["README.md", "docs/api.md"];
const BLOCKS = /^```(sh|js)\n(.*?)^```\n(?:\s*```json\n(.*?)^```)?/gms;

/** Cuts `actual` down to what `shown` claims of it. Counted work is left out: it moves with all tuning. */
function asShown(actual: unknown, shown: unknown): unknown {
  if (typeof shown === "string" && shown.endsWith("...")) {
    return typeof actual === "string" && actual.startsWith(shown.slice(0, -3)) ? shown : actual;
  }
  if (!isObject(shown) || !isObject(actual)) return actual;
  if (Array.isArray(actual)) return actual.map((item, at) => asShown(item, shown[at]));
  return Object.fromEntries(
    Object.entries(shown).map(([key, value]) => [
      key,
      key === "usedMs" && key in actual ? value : asShown(actual[key], value),
    ]),
  );
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

async function checkPage(page: string, url: string): Promise<void> {
  let compared = 0;
  for (const [, language, written, answer] of readFileSync(page, "utf8").matchAll(BLOCKS)) {
    if (language === "sh" && !/^(curl|npx edgewise solve) /.test(written)) continue;
    const code = written.replace(/(http:\/\/)?(localhost|127\.0\.0\.1):8787/g, url);
    console.log(`${page}: ${written.split("\n")[0]}`);
    const [program, ...args] = language === "sh" ? ["bash", "-ec"] : ["node", "--input-type=module", "-e"];
    const { stdout } = await promisify(execFile)(program, [...args, code], { timeout: 60_000 });
    if (answer === undefined) {
      ok(!/"status":[45]\d\d/.test(stdout), `The example was refused: ${stdout}`);
      continue;
    }
    deepStrictEqual(asShown(JSON.parse(stdout), JSON.parse(answer)), JSON.parse(answer));
    compared++;
  }
  ok(compared > 0, `${page} shows no answer to compare.`);
}

await withWranglerDev(async ({ url }) => {
  // A user's first `npx edgewise` builds the package while `npm start` runs. Later ones may not.
  await promisify(execFile)("npm", ["run", "build"]);
  for (const page of PAGES) await checkPage(page, url);
  match(await (await fetch(url)).text(), /^<!doctype html>/i, "The playground no longer answers.");
});
