import { execFileSync } from "node:child_process";
import { createApp } from "../../apps/library/index.ts";
import { REQUESTS } from "./requests.ts";

/** Runs on Node: lists the models for the Worker, and hands it Node's answers to compare with. */
export default async function setup(project) {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/prepare-worker.ts"]);
  const app = await createApp({ keys: [], allowAnonymous: true, log() {} });
  const answers = [];
  for (const [path, body] of REQUESTS)
    answers.push(await (await app.request(path, { method: "POST", body })).json());
  project.provide("nodeAnswers", answers);
}
