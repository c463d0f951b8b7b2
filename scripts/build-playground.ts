import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { licenceNotices } from "./notices.ts";

const OUT = "dist/playground";
const SWAGGER = "node_modules/swagger-ui-dist";
const ENTRIES = [
  "index.html",
  "docs.html",
  "icon.svg",
  "main.tsx",
  "docs.ts",
  "reader/worker.ts",
  "styles/main.css",
  "styles/docs.css",
];
const SWAGGER_FILES = ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"];

/** Writes the pages at `/` and `/docs`, with all that they load, to dist/playground. */
export async function buildPlayground(): Promise<void> {
  const names = (await readdir("examples")).filter((name) => name.includes("."));
  const examples = await Promise.all(
    names.map(async (name) => [name, await readFile(join("examples", name), "utf8")]),
  );
  const { metafile } = await build({
    entryPoints: ENTRIES.map((name) => `apps/playground/${name}`),
    outdir: OUT,
    loader: { ".html": "copy", ".svg": "copy" },
    define: { EXAMPLE_FILES: JSON.stringify(Object.fromEntries(examples)) },
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
  });
  await Promise.all(SWAGGER_FILES.map((name) => copyFile(join(SWAGGER, name), join(OUT, name))));
  await writeFile(join(OUT, "licenses.txt"), licenceNotices(metafile, [SWAGGER]));
}
