import fc from "fast-check";
import { test } from "vitest";
import { toBase64 } from "../../../shared/columns/request/base64.ts";

test("writes what Node writes", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => toBase64(bytes) === Buffer.from(bytes).toString("base64")),
    { seed: 1 },
  );
});
