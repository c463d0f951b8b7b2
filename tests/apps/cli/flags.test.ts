import { Command } from "commander";
import { expect, test } from "vitest";
import { flagsFor, queryOf } from "../../../apps/cli/solve/flags.ts";
import { READ_OPTIONS } from "../../../shared/formats/options.ts";

test("a list's flag may be repeated, and loses no item", () => {
  const command = new Command();
  for (const flag of flagsFor("ignore", READ_OPTIONS.ignore)) command.addOption(flag);
  const flags = command.parse(["--ignore", "a,b", "--ignore", "c"], { from: "user" }).opts();
  expect(queryOf(flags, ["ignore"]).get("ignore")).toBe("a,b,c");
});
