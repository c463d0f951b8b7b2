/** Runs the Python package's own tests against a real server. */
import { execFile, spawnSync } from "node:child_process";
import { delimiter, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { startServer } from "../../../apps/server/server.ts";

/** A Python with highspy, pyscipopt, networkx, numpy, scipy and pandas. Without one, their tests are skipped. */
const FULL_PYTHON = process.env.EDGEWISE_PYTHON;

describe.skipIf(spawnSync("python3", ["--version"]).error)("the Python package", () => {
  let server;
  beforeAll(async () => {
    vi.spyOn(console, "log").mockImplementation(() => {});
    server = await startServer({ host: "127.0.0.1", port: 0, threads: 1, queue: 4 }, {});
  });
  afterAll(() => server.drain());

  async function unittest(python, module) {
    const env = {
      ...process.env,
      PYTHONPATH: ["apps/python", "examples/python", "tests/apps/python"]
        .map((path) => resolve(path))
        .join(delimiter),
      EDGEWISE_URL: server.url,
      EDGEWISE_COMMAND: "node --import tsx apps/cli/main.ts",
    };
    // A warning means that the client did without the service.
    const words = ["-B", "-W", "error::UserWarning", "-m", "unittest", module];
    const { stderr } = await promisify(execFile)(python, words, { env });
    expect(stderr).toMatch(/Ran [1-9]\d* tests?.*\sOK\s*$/s);
  }

  it.each(["test_requests", "test_loop", "test_solve"])("needs no library: %s", (module) =>
    unittest("python3", module),
  );

  it.skipIf(!FULL_PYTHON).each(["test_highs", "test_scip", "test_libraries"])(
    "works with its libraries: %s",
    (module) => unittest(FULL_PYTHON, module),
  );
});
