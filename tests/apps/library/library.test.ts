import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { Hono } from "hono";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { createApp, createClient, EdgewiseError, selectColumns, solve } from "../../../apps/library/index.ts";
import { GRAPH_FILES } from "../../../bench/support/files.ts";
import { columnRequest, GRAPHS, randomSets } from "../../../bench/support/shapes.ts";

const host = new Hono().route("/opt", await createApp({ keys: ["key"], log() {} }));
const connect = (key) => createClient({ url: "http://host.test/opt/", key, fetch: host.request });
const graph = GRAPHS.random(100);
const file = GRAPH_FILES.dimacs(graph);

test.for([
  ["JSON", { edges: graph.edges }],
  ["text", file],
  ["bytes", new TextEncoder().encode(file)],
])("the client of a mounted app and the library agree on %s, also when resuming", async ([, instance]) => {
  const options = { budgetMs: 1, seed: 3 };
  const first = await solve("maxcut", instance, options);
  expect(await connect("key").solve("maxcut", instance, options)).toEqual(first);
  const resume = { ...options, initial: first.solution };
  const second = await connect("key").solve("maxcut", instance, resume);
  expect(second).toEqual(await solve("maxcut", instance, resume));
  expect(second.startedFrom).toBe("initial");
});

test("they agree on columns", async () => {
  const request = columnRequest(20, 60, 3);
  const answer = await selectColumns(request);
  expect(answer.selected.length).toBeGreaterThan(0);
  expect(await connect("key").selectColumns(request)).toEqual(answer);
});

test("faults arrive as typed errors", async () => {
  await expect(solve("mvc", file, {}, { limits: { edges: 5 } })).rejects.toBeInstanceOf(EdgewiseError);
  await expect(connect("wrong").solve("mvc", file)).rejects.toMatchObject({
    problem: { code: "key-invalid" },
  });
  const gateway = createClient({
    url: "http://host.test",
    fetch: () => new Response("<html>", { status: 502 }),
  });
  await expect(gateway.models()).rejects.toMatchObject({ status: 502, problem: null });
});

test("the client does not turn NaN into a missing arc", async () => {
  const matrix = [
    [0, Number.NaN],
    [1, 0],
  ];
  await expect(connect("key").solve("tsp", { matrix })).rejects.toThrow("NaN");
});

test("a mounted app is closed by default, and its OpenAPI document knows where it is mounted", async () => {
  const closed = await createApp({ keys: [], log() {} });
  expect((await closed.request("/solve/mvc", { method: "POST", body: file })).status).toBe(401);
  expect((await (await host.request("/opt/openapi.json")).json()).servers).toEqual([{ url: "/opt" }]);
});

async function clientOf(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return createClient({ url: `http://127.0.0.1:${server.address().port}` });
}

test("the client asks once more when its connection has closed, and only once", async () => {
  let asked = 0;
  const client = await clientOf((request, response) =>
    ++asked === 2 ? response.end('{"models": []}') : request.socket.destroy(),
  );
  expect(await client.models()).toEqual([]);
  await expect(client.models()).rejects.toThrow();
  expect(asked).toBe(4);
});

test("the client waits for an answer for longer than fetch does", async () => {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  onTestFinished(() => setGlobalDispatcher(usual));
  const client = await clientOf((_, response) => setTimeout(() => response.end('{"models": []}'), 1600));
  expect(await client.models()).toEqual([]);
});

test("a watched solve reports progress, and an abort gives the best answer so far", async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = (progress) => progress.objective !== null && seen.push(progress) && controller.abort();
  const options = { timeLimitMs: 600_000, onProgress, signal: controller.signal };
  const answer = await solve("setcover", { sets: randomSets(3000, 1500, 12) }, options);
  expect(seen[0].fraction).toBeLessThan(0.5);
  expect(answer.objective).toBeLessThanOrEqual(seen[0].objective);
  expect(answer.objective).toBeGreaterThanOrEqual(seen[0].bound ?? 0);
  await expect(solve("mvc", file, options)).rejects.toMatchObject({ name: "AbortError" });
  await expect(solve("mvc", { edges: [[1]] }, { onProgress })).rejects.toBeInstanceOf(EdgewiseError);
});

test("the client and the library agree on tables and maps", async () => {
  const cities = readFileSync("examples/cities.csv", "utf8");
  for (const output of ["csv", "geojson"]) {
    expect(await connect("key").solve("tsp", cities, { output })).toEqual(
      await solve("tsp", cities, { output }),
    );
  }
});
