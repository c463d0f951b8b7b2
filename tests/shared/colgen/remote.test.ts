import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { pack } from "../../../node/colgen/pack.ts";
import { remoteSelector } from "../../../node/colgen/remote.ts";
import { readList } from "../../../shared/columns/request/lists.ts";
import { readRequest } from "../../../shared/columns/request/read.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";

const REQUEST = {
  duals: [2.5, 2],
  rhs: [1, 1],
  senses: ["=", ">="],
  tolerance: 1e-6,
  candidates: [
    { cost: 3, rows: [0, 1], reducedCost: -1.5 },
    { cost: 0.1, rows: [1], coefs: [300], reducedCost: -599.9 },
  ],
  master: [{ cost: 2.5, rows: [0], value: 1 }],
};

/** A stand-in service, and the bodies that it has seen. */
async function serve(respond) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    respond(response, bodies.push(JSON.parse(await text(request))), request);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return { ask: remoteSelector(`http://127.0.0.1:${server.address().port}`), bodies };
}

it("packs any numbers without loss", () => {
  const nearLimit = fc
    .tuple(fc.constantFrom(7, 15, 31), fc.constantFrom(1, -1), fc.constantFrom(-1, 0, 0.5, 1))
    .map(([bits, sign, offset]) => sign * 2 ** bits + offset);
  fc.assert(
    fc.property(fc.array(nearLimit, { maxLength: 2 }), (numbers) => {
      expect([...readList(pack(new Float64Array(numbers)), "")]).toEqual(numbers);
    }),
    { seed: 1 },
  );
});

it("sends the request as it is, and again if the kept connection has been closed", async () => {
  const { ask, bodies } = await serve((response, count) =>
    count === 2 ? response.destroy() : response.end('{"selected":[1]}'),
  );
  expect([await ask(REQUEST), await ask(REQUEST)]).toEqual([{ selected: [1] }, { selected: [1] }]);
  expect(readRequest(bodies[2], NODE_LIMITS)).toEqual(readRequest(REQUEST, NODE_LIMITS));
});

it("names itself, since Cloudflare challenges a request that does not", async () => {
  const { ask } = await serve((response, _, request) => response.end(JSON.stringify(request.headers)));
  expect((await ask(REQUEST))["user-agent"]).toMatch(/^edgewise/);
});

it.each([
  ["did not answer", (response) => response.destroy()],
  ["answered 401: no key", (response) => response.writeHead(401).end("no key")],
  ["broke off", (response) => response.write("{", () => response.destroy())],
])("says when the service %s", async (message, respond) => {
  await expect((await serve(respond)).ask(REQUEST)).rejects.toThrow(message);
});
