import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { withNodeProgram } from "../../../bench/support/service.ts";
import { PATH_GRAPH } from "../api/service.ts";

const SERVE = ["--import", "tsx", "apps/cli/main.ts", "serve", "--port", "0", "--threads", "1"];

test("on SIGTERM it takes no new connection, answers the request under way, and ends", async () => {
  await withNodeProgram(SERVE, async ({ url, pid }) => {
    const underWay = request(`${url}/solve/mvc`, { method: "POST", headers: { Expect: "100-continue" } });
    await once(underWay, "continue");
    process.kill(pid, "SIGTERM");
    const health = () =>
      fetch(`${url}/health`).then(
        () => "open",
        () => "closed",
      );
    await expect.poll(health, { timeout: 30_000 }).toBe("closed");
    const [response] = await once(underWay.end(PATH_GRAPH), "response");
    expect(await json(response)).toMatchObject({ solution: ["middle"] });
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), { timeout: 30_000 });
  });
});
