import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OUT = join(ROOT, "dist/playground");
const SWAGGER = "node_modules/swagger-ui-dist";
const ENTRIES = [
  "index.html",
  "docs.html",
  "icon.svg",
  "main.ts",
  "docs.ts",
  "layout-worker.ts",
  "styles/main.css",
  "styles/docs.css",
];
const SWAGGER_FILES = ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"];
const EXAMPLES = ["cities.csv", "drive-times.csv", "network.dimacs", "interference.txt", "stations.json"];

/** Writes the pages at `/` and `/docs`, with all that they load, to dist/playground. */
export async function buildPlayground(): Promise<void> {
  const examples = await Promise.all(
    EXAMPLES.map(async (name) => [name, await readFile(join(ROOT, "examples", name), "utf8")]),
  );
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES.map((name) => `apps/playground/${name}`),
    outdir: OUT,
    loader: { ".html": "copy", ".svg": "copy" },
    define: { EXAMPLE_FILES: JSON.stringify(Object.fromEntries(examples)) },
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
  });
  await Promise.all(SWAGGER_FILES.map((name) => copyFile(join(ROOT, SWAGGER, name), join(OUT, name))));
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = await Promise.all([...new Set([SWAGGER, ...packages])].map(noticeOf));
  await writeFile(join(OUT, "licenses.txt"), notices.join("\n\n"));
}

/** Bundling drops the licences that must travel with the code. */
async function noticeOf(folder: string): Promise<string> {
  const names = (await readdir(join(ROOT, folder))).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  const texts = await Promise.all(names.map((name) => readFile(join(ROOT, folder, name), "utf8")));
  return [`== ${folder.split("node_modules/").pop()}`, ...texts].join("\n\n");
}
