import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { readRequest } from "../../shared/columns/request/read.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { scratchFolder } from "../shared/colgen/families/feed.ts";

const PRELUDE = `
import json, sys
from edgewise_client import Column, Selector, ServiceError
pool = [Column(3, [0, 1], data="ab"), Column(9, [0], data="dear"), Column(1, [1], [2], data="bb")]
master = [Column(2, [0]), Column(2, [1])]
selector = Selector(sys.argv[1], rhs=[1, 1], senses="==", log=sys.argv[2], instance="tiny")
def step():
    new, drop = selector.select([2, 2], pool, master, [1, 1])
    return [[column.data for column in new], drop]
`;
const ANSWER = { selected: [2], pricingDuals: [10, 0], blend: 0.25, drop: [1, 0], state: "s" };

/** Runs Python against a stand-in service, and returns what `expression` gave and what the service saw. */
async function run(expression, respond = (response) => response.end(JSON.stringify(ANSWER))) {
  const [bodies, sockets] = [[], new Set()];
  const server = createServer(async (request, response) => {
    bodies.push(JSON.parse(await text(request)));
    sockets.add(request.socket);
    respond(response, bodies.length);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const log = join(scratchFolder(), "log.jsonl");
  const words = [
    "-B",
    "-c",
    `${PRELUDE}print(json.dumps(${expression}))`,
    `http://127.0.0.1:${server.address().port}`,
    log,
  ];
  const { stdout, stderr } = await promisify(execFile)("python3", words, { cwd: "examples/python" });
  return {
    result: JSON.parse(stdout),
    stderr,
    bodies,
    connections: sockets.size,
    log: readFileSync(log, "utf8"),
  };
}

describe.skipIf(spawnSync("python3", ["--version"]).error)("the Python client", () => {
  it("sends valid requests over one connection, returns the state, and logs", async () => {
    const { result, bodies, connections, log } = await run(
      "[step(), step(), selector.select([2, 2], [], master, [1, 1])]",
    );
    expect(result).toEqual([
      [["bb"], [0, 1]],
      [["bb"], [0, 1]],
      [[], []],
    ]);
    expect([connections, ...bodies.map((body) => body.state)]).toEqual([1, null, "s"]);
    const lines = log
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const prices = [...bodies, ...lines].map((body) => [
      ...readRequest(body, NODE_LIMITS).iteration.candidates.reducedCosts,
    ]);
    expect(prices).toEqual([...Array(4).fill([-1, 7, -3]), []]);
    expect(lines[2]).toMatchObject({ instance: "tiny", state: "s" });
    expect([...readRequest(lines[2], NODE_LIMITS).iteration.master.values]).toEqual([1, 1]);
  });

  it("prices at the advised duals, and again at its own when nothing improves", async () => {
    const pricer = "lambda duals: seen.append(duals) or (pool if duals == [2, 2] else pool[1:2])";
    const { result } = await run(
      `[step(), seen := [], [column.data for column in selector.price(${pricer}, [2, 2])]][1:]`,
    );
    expect(result).toEqual([
      [
        [4, 1.5],
        [2, 2],
      ],
      ["ab", "bb"],
    ]);
  });

  it("reconnects when a kept connection has been closed", async () => {
    const { result, stderr } = await run("[step(), step()][1]", (response, count) =>
      count === 2 ? response.destroy() : response.end(JSON.stringify(ANSWER)),
    );
    expect([result[0], stderr]).toEqual([["bb"], ""]);
  });

  it.each([
    ["is overloaded", (response) => response.writeHead(503).end()],
    ["hangs up", (response) => response.destroy()],
  ])("adds every improving column, and stops asking, when the service %s", async (_, respond) => {
    const { result, stderr, bodies } = await run("[step(), step()]", respond);
    expect(result).toEqual(Array(2).fill([["ab", "bb"], []]));
    expect(stderr).toContain("not answering");
    expect(bodies).toHaveLength(1);
  });

  it("raises when the service refuses the request", async () => {
    await expect(run("step()", (response) => response.writeHead(401).end("no key"))).rejects.toThrow(
      "ServiceError: 401: no key",
    );
  });
});
