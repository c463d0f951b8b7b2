import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toCurl } from "../../../apps/playground/curl.ts";

const URL = "http://localhost/solve/tsp?start=O'Hare&seed=1";

/** What a shell would hand to curl. */
function received(command) {
  const script = `curl() { printf '%s\\0' "$@"; cat; }\n${command}`;
  return execFileSync("sh", ["-c", script], { encoding: "utf8", input: "" }).split("\0");
}

test("any text reaches curl unchanged, and the command holds no control character", () => {
  const pieces = fc.constantFrom(
    "END",
    "END_3",
    "\n",
    "\t",
    "\r",
    "\x1b",
    "\x7f",
    "\x85",
    "'",
    '"',
    "\\",
    "$HOME",
    "`echo a`",
    "é",
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      const body = `${parts.join("")}\n`;
      const command = toCurl({ url: URL, body, hasKey: false });
      const [url, , , sent] = received(command);
      expect(command.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
      expect([url, sent.startsWith("{") ? JSON.parse(sent).text : sent]).toEqual([URL, body]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each(["-", "it's $HOME.csv"])("the file %s is named as a path", (fileName) => {
  expect(received(toCurl({ url: URL, body: "", hasKey: false, fileName }))[2]).toBe(`@./${fileName}`);
});
