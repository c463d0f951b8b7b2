import { createExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, inject, test, vi } from "vitest";
import worker from "../../apps/worker/index.ts";
import { columnRequest } from "../../bench/support/shapes.ts";
import { REQUESTS } from "./requests.ts";

// Called directly: the pool's own binding takes longer than the Worker does, and more so with each call.
const call = (path, init) =>
  worker.fetch(new Request(`https://edgewise.test${path}`, init), env, createExecutionContext());
const post = (path, body, headers = { Authorization: "Bearer test-key" }) =>
  call(path, { method: "POST", body, headers });

beforeAll(() => {
  vi.spyOn(console, "log").mockImplementation(() => {});
});

test("starts on the wasm backend with every shipped model", async () => {
  expect(await (await call("/health")).json()).toEqual({ status: "ok" });
  expect(tf.getBackend()).toBe("wasm");
  const { models } = await (await call("/models")).json();
  const names = models.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["mvc", "maxcut", "tsp", "setcover", "columns"]));
});

test.for(REQUESTS.map((request, at) => [...request, at]))(
  "answers %s as Node does",
  async ([path, body, at]) => {
    const response = await post(path, body);
    expect(response.status).toBe(200);
    expect(await response.json()).toEqual(inject("nodeAnswers")[at]);
  },
);

test("needs its key", async () => {
  expect((await post("/solve/mvc", '{"edges": []}', {})).status).toBe(401);
});

test("a key stops working as soon as a request's bindings no longer hold it", async () => {
  const statusWith = async (key) => {
    const init = { method: "POST", body: '{"edges": [[1, 2]]}', headers: { Authorization: `Bearer ${key}` } };
    const request = new Request("https://edgewise.test/solve/mvc", init);
    return (await worker.fetch(request, { ...env, API_KEYS: "new-key" }, createExecutionContext())).status;
  };
  expect([await statusWith("test-key"), await statusWith("new-key")]).toEqual([401, 200]);
});

test("asks Cloudflare's rate limiter, without telling it the key", async () => {
  const limit = vi.spyOn(env.RATE_LIMITER, "limit").mockResolvedValueOnce({ success: false });
  expect((await post("/solve/mvc", '{"edges": []}')).status).toBe(429);
  expect(limit).toHaveBeenCalledWith({ key: "1" });
  limit.mockRestore();
});

test("leaks no tensor over 1,000 requests, failed ones included", async () => {
  const mix = [
    [200, "/solve/mvc?method=learned", '{"edges": [[1, 2], [2, 3], [3, 1]]}'],
    [200, "/solve/maxcut?method=learned", '{"edges": [[1, 2], [2, 3], [3, 1]]}'],
    [200, "/solve/tsp?method=learned", '{"points": [[0, 0], [1, 5], [4, 4], [6, 0], [2, 1]]}'],
    [200, "/solve/setcover?method=learned", '{"sets": [[1, 2], [2, 3], [3, 1]]}'],
    [200, "/select-columns", JSON.stringify(columnRequest(10, 40, 3))],
    [400, "/solve/mvc?method=learned", '{"edges": [[1]]}'],
    [413, "/solve/mvc?budgetMs=1e9", '{"edges": [[1, 2]]}'],
    [422, "/solve/tsp?method=learned", '{"edges": [[1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 5]]}'],
  ];
  const round = async () => {
    for (const [status, path, body] of mix) expect((await post(path, body)).status, path).toBe(status);
  };
  await round();
  const before = tf.memory().numTensors;
  expect(before).toBeGreaterThan(0);
  for (let sent = 0; sent < 1000; sent += mix.length) await round();
  expect(tf.memory().numTensors).toBe(before);
});
