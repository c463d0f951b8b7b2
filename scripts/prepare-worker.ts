/** Writes the module "edgewise:models" and the pages. A model that does not load stops the build here, not the Worker. */
import { mkdirSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { runProgram } from "../apps/cli/failure.ts";
import { loadModels, modelFile } from "../node/models.ts";
import { buildPlayground } from "./build-playground.ts";

async function prepare(): Promise<void> {
  const names = [...(await loadModels()).keys()];
  const imports = names.map(
    (name, at) => `import file${at} from ${JSON.stringify(`../models/${modelFile(name)}`)};`,
  );
  const entries = names.map((name, at) => `[${JSON.stringify(name)}, file${at}]`);
  mkdirSync(".wrangler", { recursive: true });
  writeFileSync(".wrangler/models.js", `${imports.join("\n")}\nexport const modelFiles = [${entries}];\n`);
  await buildPlayground();
}

await runProgram(new Command().action(prepare));
