/** Starts the services that the tests visit: on Node and as a Worker, each open and behind a key. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { ROOT, withNodeProgram, withWranglerDev } from "../../bench/support/service.ts";
import { buildPlayground } from "../../scripts/build-playground.ts";

/** The Worker counts requests by key, so each test that may meet its rate limit has its own. */
export const KEYS = ["first-key-of-the-tests", "second-key-of-the-tests", "third-key-of-the-tests"];
const REQUESTS_A_MINUTE = 5;
const LOCKED_CONFIG = ".wrangler/locked/wrangler.toml";

const STARTERS = {
  async Node() {
    await buildPlayground();
    return Promise.all([serveOnNode(""), serveOnNode(KEYS.join())]);
  },
  // The first one builds the pages and the list of models for both.
  Worker: async () => [await keep(withWranglerDev), await serveLockedWorker()],
};

export default async function setup({ provide }) {
  const hosts = [];
  try {
    for (const name of process.env.BROWSER_HOSTS?.split(",") ?? ["Node", "Worker"]) {
      const [url, lockedUrl] = await STARTERS[name]();
      hosts.push({ name, url, lockedUrl });
    }
  } catch (error) {
    await stopAll();
    throw error;
  }
  provide("hosts", hosts);
  return stopAll;
}

const stoppers = [];

async function stopAll() {
  await Promise.allSettled(stoppers.map((stop) => stop()));
}

/** Keeps a lent service until `stopAll`, and gives its address. */
function keep(lend) {
  return new Promise((resolve, reject) => {
    const lent = lend(({ url }) => {
      resolve(url);
      return new Promise((giveBack) => stoppers.push(() => Promise.all([giveBack(), lent])));
    });
    lent.catch(reject);
  });
}

function serveOnNode(keys) {
  const args = ["--import", "tsx", "apps/cli/main.ts", "serve", "--port", "0", "--threads", "1"];
  process.env.API_KEYS = keys;
  const url = keep((use) => withNodeProgram(args, use));
  delete process.env.API_KEYS;
  return url;
}

function serveLockedWorker() {
  const config = readFileSync("wrangler.toml", "utf8")
    .replace(/^\[build\].*?\n\n/ms, "")
    .replace(/"(?=apps\/|dist\/|\.\/\.wrangler)/g, `"${ROOT}`)
    .replace(/limit = \d+/, `limit = ${REQUESTS_A_MINUTE}`)
    .replace("[vars]", `[vars]\nAPI_KEYS = "${KEYS}"`);
  mkdirSync(".wrangler/locked", { recursive: true });
  writeFileSync(LOCKED_CONFIG, config);
  const args = ["dev", "--config", LOCKED_CONFIG, "--port", "0", "--inspector-port", "0"];
  return keep((use) => withNodeProgram(["--import", "tsx", "scripts/wrangler.ts", ...args], use));
}
