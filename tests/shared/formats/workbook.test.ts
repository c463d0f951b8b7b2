import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { sheetAsCsv } from "../../../shared/formats/workbook.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { read } from "./helpers.ts";
import { workbook } from "./workbooks.ts";

const stops = [["Our stops"], ["Shop", "x", "y"], ["Mill, upper", 1.234, 2], ["Quay", -3, 4.5]];

test("a workbook's one sheet with rows is read as a table", async () => {
  expect(read("tsp", await sheetAsCsv(workbook({ Empty: [], Stops: stops }), NODE_LIMITS))).toMatchObject({
    ids: ["Mill, upper", "Quay"],
    points: [
      [1.234, 2],
      [-3, 4.5],
    ],
  });
});

test("of several sheets one must be chosen, and times stay times", async () => {
  const bytes = workbook({ Stops: stops, Hours: [["from", [8.5 / 24], [25 / 24]]] });
  await expect(sheetAsCsv(bytes, NODE_LIMITS)).rejects.toThrow(/"Stops", "Hours".*--sheet/);
  expect(await sheetAsCsv(bytes, NODE_LIMITS, "hours")).toBe("from,08:30,25:00\n");
});

test("an archive that is no workbook, or unpacks past the limit, is refused", async () => {
  const other = zipSync({ "a.txt": new Uint8Array(10_000) });
  await expect(sheetAsCsv(other, NODE_LIMITS)).rejects.toMatchObject({ code: "wrong-format" });
  await expect(sheetAsCsv(other, { ...NODE_LIMITS, bodyBytes: 1000 })).rejects.toMatchObject({
    kind: "limit",
  });
});
