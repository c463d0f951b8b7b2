import { afterEach, expect, test, vi } from "vitest";
import { Intake } from "../../../apps/api/intake.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { outcome, PATH_GRAPH, service } from "./service.ts";

const LIMITS = { bodyBytes: 1_000_000 };

afterEach(() => vi.useRealTimers());

function sized(bytes) {
  const headers = { "Content-Length": String(bytes) };
  return new Request("http://localhost", { method: "POST", body: new Uint8Array(bytes), headers });
}

test("stops reading a body without a length once it passes the limit", async () => {
  let sent = 0;
  const endless = new ReadableStream({
    pull(controller) {
      sent += 50_000;
      controller.enqueue(new Uint8Array(50_000));
    },
  });
  const response = await service({ LIMITS }).post(endless);
  expect(await response.json()).toMatchObject({
    status: 413,
    detail: expect.stringContaining('"bodyBytes"'),
  });
  expect(sent).toBeLessThan(1.2 * LIMITS.bodyBytes);
});

test("refuses a declared length unread, and takes a body exactly at the limit", async () => {
  const { post } = service({ LIMITS });
  expect(await outcome(post(new ReadableStream(), { "Content-Length": "1000001" }))).toBe(
    "413 limit-exceeded",
  );
  expect(await outcome(post(PATH_GRAPH.padStart(LIMITS.bodyBytes)))).toBe(200);
});

test("text that takes two bytes a character in memory has half the room", async () => {
  const { post } = service({ LIMITS });
  const named = (name, length) => outcome(post(`{"edges": [["${name}", "b"]]}`.padEnd(length)));
  expect(await named("Malmö", 900_000)).toBe(200);
  expect(await named("Łódź", 500_000)).toBe(200);
  expect(await named("Łódź", 500_001)).toBe("413 limit-exceeded");
});

test("joins chunks in order as its buffer grows", async () => {
  const bytes = Uint8Array.from({ length: 900_000 }, (_, at) => at % 251);
  const chunks = Array.from({ length: 90 }, (_, at) => bytes.subarray(at * 10_000, (at + 1) * 10_000));
  const request = new Request("http://localhost", {
    method: "POST",
    body: ReadableStream.from(chunks),
    duplex: "half",
  });
  expect(
    await new Intake(WORKER_LIMITS, 1).withBody(request, async (body) => Buffer.compare(body, bytes)),
  ).toBe(0);
});

test("a form upload is told how to send the file", async () => {
  const form = new FormData();
  form.set("file", new Blob([PATH_GRAPH]));
  expect(await outcome(service().post(form))).toBe("400 form-upload");
});

test("a broken upload is the caller's fault, not ours", async () => {
  const broken = new ReadableStream({ pull: (controller) => controller.error(new Error("reset")) });
  expect(await outcome(service().post(broken))).toBe("400 body-cut-short");
});

test("large bodies take turns, small ones pass, and a failure gives its room back", async () => {
  const intake = new Intake({ ...WORKER_LIMITS, ...LIMITS }, 1);
  const order = [];
  const take = (name, bytes, then = () => {}) =>
    intake.withBody(sized(bytes), async () => {
      order.push(name);
      await then();
    });
  await Promise.allSettled([
    take("first", 1_000_000, async () => {
      await take("small", 1000);
      await new Promise((resolve) => setTimeout(resolve, 30));
      order.push("first fails");
      throw new Error("failed");
    }),
    take("second", 200_000),
  ]);
  expect(order).toEqual(["first", "small", "first fails", "second"]);
});

test("a request that never ends keeps others out only for a while", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const intake = new Intake({ ...WORKER_LIMITS, ...LIMITS }, 1);
  intake.withBody(sized(1_000_000), () => new Promise(() => {}));
  const next = intake.withBody(sized(1_000_000), async (body) => body.length);
  vi.setSystemTime(Date.now() + 60_000);
  expect(await next).toBe(1_000_000);
});
