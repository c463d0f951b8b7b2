/** Builds the package into dist/. It is flat, so a thread's entry is a sibling of whichever chunk starts it. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { buildPlayground } from "./build-playground.ts";
import { licenceNotices } from "./notices.ts";

/** Node takes several times as long over these packages' many files as over one. */
const BUNDLED = ["pure-rand", "zod"];

/** To import a CommonJS file, Node first scans all of it for names, which outweighs running it. */
const requiring: Plugin = {
  name: "requiring",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@tensorflow\/|^(commander|papaparse|load)$/ }, ({ path }) => ({
      path,
      namespace: "required",
    }));
    onLoad({ filter: /^load$/, namespace: "required" }, () => ({
      contents:
        'import { createRequire } from "node:module"; export const load = createRequire(import.meta.url);',
    }));
    onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require("load").load("${path}");`,
    }));
  },
};

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const threads = ["apps", "trainer", "node"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("thread.ts"))
    .map((file) => join(folder, file)),
);

// A running `npm start` serves dist/playground, and `npx edgewise` builds, so that folder must stay.
mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist"))
  if (name !== "playground") rmSync(join("dist", name), { recursive: true });
const { metafile } = await build({
  entryPoints: [
    "apps/cli/main.ts",
    "apps/library/index.ts",
    "apps/library/client.ts",
    "apps/library/node-client.ts",
    ...threads,
  ],
  outdir: "dist",
  entryNames: "[name]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  plugins: [requiring],
  metafile: true,
});
writeFileSync("dist/licenses.txt", licenceNotices(metafile));
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
  stdio: "inherit",
});
await buildPlayground();
