/** Builds the package into dist/. It is flat, so a thread's entry is a sibling of whichever chunk starts it. */
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { buildPlayground } from "./build-playground.ts";

/** To import a CommonJS file, Node first scans all of it for names, which for tfjs outweighs running it. */
const requireTensorFlow: Plugin = {
  name: "require-tensorflow",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@tensorflow\/|^load$/ }, ({ path }) => ({ path, namespace: "required" }));
    onLoad({ filter: /^load$/, namespace: "required" }, () => ({
      contents:
        'import { createRequire } from "node:module"; export const load = createRequire(import.meta.url);',
    }));
    onLoad({ filter: /^@/, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require("load").load("${path}");`,
    }));
  },
};

const threads = ["apps", "trainer"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("thread.ts"))
    .map((file) => join(folder, file)),
);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["apps/cli/main.ts", "apps/library/index.ts", "apps/library/client.ts", ...threads],
  outdir: "dist",
  entryNames: "[name]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
  plugins: [requireTensorFlow],
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
  stdio: "inherit",
});
await buildPlayground();
