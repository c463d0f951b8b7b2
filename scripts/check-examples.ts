/**
 * Runs the manual's examples against `npm start`. An example is a `js` or `python` block, or an `sh` block that
 * calls curl or solves a file. A `json` block right after it shows some or all of what it prints.
 */
import { deepStrictEqual, match, ok } from "node:assert";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { withWranglerDev } from "../bench/support/service.ts";

const PAGES = ["README.md", "docs/api.md", "docs/recipes.md"];
const BLOCKS = /^```(sh|js|python)\n(.*?)^```\n(?:\s*```json\n(.*?)^```)?/gms;

const INTERPRETERS: Record<string, string[]> = {
  sh: ["bash", "-ec"],
  js: ["node", "--input-type=module", "-e"],
  python: [process.env.EDGEWISE_PYTHON ?? "python3", "-c"],
};

// The examples write files. Inside the checkout, `npx edgewise` and `import "edgewise"` still find the package.
mkdirSync("runs", { recursive: true });
const scratch = mkdtempSync("runs/examples-");
symlinkSync(resolve("examples"), join(scratch, "examples"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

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
    const [program, ...args] = INTERPRETERS[language];
    const env = { ...process.env, EDGEWISE_URL: url, PYTHONPATH: resolve("apps/python") };
    const { stdout } = await promisify(execFile)(program, [...args, code], {
      cwd: scratch,
      env,
      timeout: 120_000,
    });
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
