import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { sheetAsCsv } from "../../../shared/formats/workbook.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { read } from "./helpers.ts";

/** A cell that is a list holds a share of a day, shown as a time. */
function workbook(sheets) {
  const cellXml = (cell, name) => {
    if (typeof cell === "string") return `<c r="${name}" t="inlineStr"><is><t>${cell}</t></is></c>`;
    return `<c r="${name}"${Array.isArray(cell) ? ' s="1"' : ""}><v>${cell}</v></c>`;
  };
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, `${"ABCD"[at]}${row + 1}`)).join("")}</row>`;
  const each = (write) => Object.keys(sheets).map(write).join("");
  const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${kinds}"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="s" Type="${kinds}/styles" Target="styles.xml"/>${each((_, at) => `<Relationship Id="r${at}" Type="${kinds}/worksheet" Target="worksheets/${at}.xml"/>`)}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="20"/></cellXfs></styleSheet>',
  };
  for (const [at, rows] of Object.values(sheets).entries())
    files[`xl/worksheets/${at}.xml`] =
      `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}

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
