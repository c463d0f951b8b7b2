import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, expect, test, vi } from "vitest";
import { startServer } from "../../../apps/server/server.ts";
import { GRAPHS } from "../../../bench/support/shapes.ts";
import { outcome, PATH_GRAPH } from "../api/service.ts";

const OPTIONS = { host: "127.0.0.1", port: 0, threads: 1, queue: 0, drainSeconds: 1 };
const HARD = JSON.stringify({ edges: GRAPHS.random(500).edges, method: "classical" });

let server;
beforeAll(async () => {
  vi.spyOn(console, "log").mockImplementation(() => {});
  server = await startServer(OPTIONS, {});
});

const post = (path, body, signal) => fetch(server.url + path, { method: "POST", body, signal });

test("other machines are let in only by a key or an explicit choice", async () => {
  await expect(startServer({ ...OPTIONS, host: "0.0.0.0" }, {})).rejects.toThrow("--allow-anonymous");
});

test("a fault found on a thread keeps its place", async () => {
  const response = await post("/solve/mvc", '{"edges": [[1]]}');
  expect(await response.json()).toMatchObject({ status: 400, pointer: "/edges/0" });
});

test("while busy it stays healthy and sheds load, and a caller that hangs up frees the thread", async () => {
  const caller = new AbortController();
  const long = [1, 2].map(() => post("/solve/maxcut?budgetMs=100000", HARD, caller.signal));
  const shed = await Promise.race(long);
  expect(await outcome(shed)).toBe("503 overloaded");
  expect(shed.headers.get("Retry-After")).toBe("1");
  expect(await outcome(fetch(`${server.url}/health`))).toBe(200);
  caller.abort();
  await Promise.allSettled(long);
  await expect.poll(() => outcome(post("/solve/mvc", PATH_GRAPH)), { timeout: 60_000 }).toBe(200);
});

test("a drain ends at its deadline, though a caller never finishes its request", async () => {
  const stalled = request(`${server.url}/solve/mvc`, { method: "POST", headers: { Expect: "100-continue" } });
  await once(stalled, "continue");
  const [[error]] = await Promise.all([once(stalled, "error"), server.drain()]);
  expect(error.code).toBe("ECONNRESET");
});
