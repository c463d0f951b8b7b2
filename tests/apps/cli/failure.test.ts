import { readFileSync } from "node:fs";
import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { runProgram } from "../../../apps/cli/failure.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";

afterEach(() => vi.restoreAllMocks());

const throwing = (error) => () => {
  throw error;
};

test.for([
  [2, "error: line 3: Bad.", throwing(new EdgewiseError("invalid", "bad", "Bad.", { line: 3 }))],
  [2, "error: at /a/0: Bad.", throwing(new EdgewiseError("invalid", "bad", "Bad.", { pointer: "/a/0" }))],
  [3, "error: Large.", throwing(new EdgewiseError("limit", "large", "Large."))],
  [4, "error: None.", throwing(new EdgewiseError("unsolved", "none", "None."))],
  [1, "error: ENOENT: no such file or directory, open 'absent.txt'", () => readFileSync("absent.txt")],
])("exits with %i after %j", async ([code, line, action]) => {
  const exit = vi.spyOn(process, "exit").mockImplementation(() => {});
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "edgewise"]);
  await runProgram(new Command().action(action));
  expect(printed.mock.calls).toEqual([[line]]);
  expect(exit.mock.calls).toEqual([[code]]);
});
