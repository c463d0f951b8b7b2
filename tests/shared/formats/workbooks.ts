import { strToU8, zipSync } from "fflate";

/** A cell that is a list holds a share of a day, shown as a time. */
export function workbook(sheets) {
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
