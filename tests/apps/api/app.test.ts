import { expect, test } from "vitest";
import { z } from "zod";
import { startNodeBackend } from "../../../node/backend.ts";
import { loadModels } from "../../../node/models.ts";
import { outcome, PATH_GRAPH, service } from "./service.ts";

test.for(["application/json", "application/x-www-form-urlencoded", "text/plain"])(
  "reads a body sent as %s",
  async (type) => {
    const response = await service().post(PATH_GRAPH, { "Content-Type": type });
    expect(await response.json()).toMatchObject({ problem: "mvc", solution: ["middle"], objective: 1 });
  },
);

test.for([
  ["/solve/mvc", '{"edges": [[1]]}', { status: 400, pointer: "/edges/0" }],
  ["/solve/mvc", "p edge 2 1\ne 1 9\n", { status: 400, line: 2 }],
  ["/solve/mvc", "", { status: 400, code: "empty-body" }],
  ["/solve/mvc?seed=1&seed=2", PATH_GRAPH, { status: 400, code: "conflicting-options" }],
  ["/solve/mvc?model=absent", PATH_GRAPH, { status: 404, code: "unknown-model" }],
  ["/solve/knapsack", PATH_GRAPH, { status: 404, code: "unknown-problem" }],
  ["/solve/mvc?budgetMs=1e9", PATH_GRAPH, { status: 413, code: "limit-exceeded" }],
  ["/solve/setcover", '{"sets": [[1]], "elements": [1, 2]}', { status: 422 }],
  ["/select-columns", '{"duals": [1], "candidates": [{}]}', { status: 400 }],
  [
    "/select-columns?maxColumns=1",
    '{"duals": [], "candidates": []}',
    { status: 400, code: "unknown-option" },
  ],
  ["/select-columns", '{"duals": [1, NaN], "candidates": []}', { status: 400, pointer: "/duals/1" }],
  ["/health", "", { status: 405, code: "wrong-method" }],
  ["/elsewhere", "", { status: 404, code: "unknown-route" }],
])("%s with %j is a problem document", async ([path, body, expected]) => {
  const response = await service().post(body, {}, path);
  expect(response.status).toBe(expected.status);
  expect(response.headers.get("Content-Type")).toBe("application/problem+json");
  const text = expect.any(String);
  expect(await response.json()).toMatchObject({ title: text, code: text, detail: text, ...expected });
});

test("LIMITS changes one limit, and the refusal names it", async () => {
  const response = await service({ LIMITS: '{"edges": 1}' }).post();
  expect(await response.json()).toMatchObject({ status: 413, detail: expect.stringContaining('"edges"') });
});

test("logs one line a request, with its id and nothing of the instance or the key", async () => {
  const { post, lines } = service({ API_KEYS: "other,secret-key" });
  const headers = { Authorization: "Bearer secret-key" };
  const responses = [
    await post(PATH_GRAPH, headers, "/solve/mvc?initial=middle"),
    await post('{"edges": [["middle"]]}', headers),
    await post(PATH_GRAPH, { Authorization: "Bearer secret-typo" }),
    await post("", {}, "/middle"),
  ];
  expect(lines).toMatchObject([
    { route: "/solve/mvc", status: 200, key: 2, bytes: PATH_GRAPH.length },
    { status: 400 },
    { status: 401, code: "key-invalid" },
    { status: 404 },
  ]);
  expect(lines.map((line) => line.requestId)).toEqual(
    responses.map((each) => each.headers.get("X-Request-Id")),
  );
  expect(JSON.stringify(lines)).not.toMatch(/middle|secret/);
});

test("a bug is a 500 whose message reaches neither the caller nor the log", async () => {
  const pool = { size: 1, run: () => Promise.reject(new TypeError("node\n    at middle")) };
  const { post, lines } = service({}, { pool });
  const problem = await (await post()).json();
  expect(problem).toMatchObject({ status: 500, detail: expect.stringContaining(lines[0].requestId) });
  expect(lines[0].stack.slice(0, 2)).toEqual(["TypeError", expect.stringContaining("app.test.ts")]);
  expect(JSON.stringify([problem, lines])).not.toContain("middle");
});

test("each OpenAPI example fits its schema, and so does the real answer to it", async () => {
  await startNodeBackend();
  const { app, post } = service({}, { models: await loadModels() });
  const { paths, components } = await (await app.request("/openapi.json")).json();
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/solve/tsp", "/solve/vrp", "/select-columns"]));
  for (const [path, operations] of Object.entries(paths)) {
    const request = operations.post?.requestBody.content["application/json"];
    if (request) z.fromJSONSchema(request.schema).parse(request.example);
    const response = await (request ? post(JSON.stringify(request.example), {}, path) : app.request(path));
    expect(await outcome(response.clone()), path).toBe(200);
    const { $ref } = (operations.post ?? operations.get).responses[200].content["application/json"].schema;
    z.fromJSONSchema(components.schemas[$ref.split("/").pop()]).parse(await response.json());
  }
});
