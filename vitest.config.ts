import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { QUIET_WRANGLER } from "./scripts/quiet-wrangler.ts";

Object.assign(process.env, QUIET_WRANGLER);

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...timeouts,
          name: "node",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/{worker,browser}/**"],
        },
      },
      {
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            miniflare: { bindings: { API_KEYS: "test-key" } },
          }),
        ],
        resolve: { alias: { "edgewise:models": new URL(".wrangler/models.js", import.meta.url).pathname } },
        test: {
          ...timeouts,
          name: "workerd",
          include: ["tests/worker/*.test.ts"],
          globalSetup: "tests/worker/setup.ts",
          deps: {
            optimizer: {
              ssr: {
                enabled: true,
                include: ["@tensorflow/tfjs-core", "@tensorflow/tfjs-backend-wasm", "zod"],
              },
            },
          },
        },
      },
      {
        test: {
          ...timeouts,
          name: "browser",
          fileParallelism: false,
          // A real browser on a busy machine can lose a race that the page itself does not have.
          retry: 2,
          globalSetup: "tests/browser/hosts.ts",
          expect: { poll: { timeout: 60_000 } },
          include: ["tests/browser/**/*.test.ts"],
        },
      },
    ],
  },
});
