import { gzipSync } from "node:zlib";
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
  await new Promise((started) => intake.withBody(sized(1_000_000), () => new Promise(started)));
  const next = intake.withBody(sized(1_000_000), async (body) => body.length);
  vi.setSystemTime(Date.now() + 60_000);
  expect(await next).toBe(1_000_000);
});

/** Sends so many bytes, and then either ends or goes quiet. */
function chunked(bytes, ends, headers = {}) {
  let sent = 0;
  const body = new ReadableStream({
    pull(controller) {
      if (sent < bytes) controller.enqueue(new Uint8Array(10_000));
      else if (ends) controller.close();
      sent += 10_000;
    },
  });
  return new Request("http://localhost", { method: "POST", body, headers, duplex: "half" });
}

const lengthOf = async (body) => body.length;

test.for([[{}], [{ "Content-Length": "20000000" }]])(
  "a stalled upload holds up nobody, and is dropped: %o",
  async ([headers]) => {
    vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
    const intake = new Intake(WORKER_LIMITS, 1);
    const stalled = intake
      .withBody(chunked(200_000, false, headers), lengthOf)
      .catch((error) => error.problem);
    await vi.advanceTimersByTimeAsync(0);
    // No timer runs meanwhile, so a body that had to wait would never finish.
    expect(await intake.withBody(sized(20_000_000), lengthOf)).toBe(20_000_000);
    expect(await intake.withBody(chunked(20_000_000, true), lengthOf)).toBe(20_000_000);
    await vi.advanceTimersByTimeAsync(11_000);
    expect(await stalled).toMatchObject({ status: 408, code: "body-stalled" });
  },
);

test("bodies of the largest size that arrive together all finish, one at a time", async () => {
  const intake = new Intake({ ...WORKER_LIMITS, bodyBytes: 8_000_000 }, 1);
  let inUse = 0;
  const use = async () => {
    const together = ++inUse;
    await new Promise((resolve) => setTimeout(resolve, 30));
    inUse--;
    return together;
  };
  const all = [1, 2, 3, 4].map(() => intake.withBody(chunked(8_000_000, true), use));
  expect(await Promise.all(all)).toEqual([1, 1, 1, 1]);
});

test("a gzip body is limited by its unpacked size, and refused if damaged", async () => {
  const { post } = service({ LIMITS });
  const send = (body, encoding = "gzip") => outcome(post(body, { "Content-Encoding": encoding }));
  const packed = gzipSync(PATH_GRAPH.padStart(LIMITS.bodyBytes));
  expect(await send(packed)).toBe(200);
  expect(await send(Buffer.concat([gzipSync(PATH_GRAPH.slice(0, 9)), gzipSync(PATH_GRAPH.slice(9))]))).toBe(
    200,
  );
  expect(await send(gzipSync(PATH_GRAPH.padStart(LIMITS.bodyBytes + 1)))).toBe("413 limit-exceeded");
  expect(await send(packed.subarray(0, -10))).toBe("400 bad-gzip");
  expect(await send(packed.with(-6, packed.at(-6) ^ 1))).toBe("400 bad-gzip");
  expect(await send(PATH_GRAPH)).toBe("400 bad-gzip");
  expect(await send(packed, "br")).toBe("415 unknown-content-encoding");
});
