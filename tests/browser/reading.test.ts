/** How a text is read, and what the page says when it cannot be. */
import { describe, expect, test } from "vitest";
import { workbook } from "../shared/formats/workbooks.ts";
import {
  alert,
  answerTo,
  choose,
  dotsDrawn,
  field,
  figure,
  HOSTS,
  listed,
  openFile,
  press,
  select,
  solveText,
  status,
  surveyed,
  TOWNS,
  useBrowser,
} from "./session.ts";

const open = useBrowser();

describe.each(HOSTS)("on $name", ({ url }) => {
  test("a format is named while it is set, and does not outlast its text", async () => {
    const page = await open(url);
    await choose(page, "mvc");
    await solveText(page, "3 2\n1 2\n2 3\n");
    await press(page, "Go to “Format”");
    await select(page, "Format", "edgelist");
    expect(await page.locator("#reading summary").textContent()).toContain("Format edgelist");
    const { read } = await answerTo(page, () => solveText(page, "source,target\na,b\n"));
    expect([read.format, await field(page, "Format").inputValue()]).toEqual(["csv", ""]);
  });

  test("a corrected file keeps the whole route, and an example keeps none of it", async () => {
    const page = await open(url);
    const route = async () => [
      await field(page, "Start at").inputValue(),
      await field(page, "End at").inputValue(),
      await page.getByLabel("Open path").isChecked(),
    ];
    await openFile(page, "towns.csv", TOWNS);
    await select(page, "Start at", "Beck");
    await select(page, "End at", "Ash");
    const { solution } = await openFile(page, "towns.csv", `${TOWNS}Edge,1,5\n`);
    expect([solution, await route()]).toEqual([
      ["Beck", "Cove", "Edge", "Dale", "Ash"],
      ["Beck", "Ash", true],
    ]);
    await select(page, "Example", "European capitals");
    expect(await route()).toEqual(["", "", false]);
  });

  test("columns with unknown names are chosen on the page", async () => {
    const page = await open(url);
    await solveText(
      page,
      "Nr;Ort;Breite;Länge\nA1;Bonn;50,73;7,10\nA2;Kiel;54,32;10,14\nA3;Ulm;48,40;9,99\n",
    );
    expect(await alert(page)).not.toContain("fields.");
    await press(page, "Choose columns");
    await select(page, "Breite", "Latitude");
    await select(page, "Länge", "Longitude");
    await select(page, "Ort", "Name");
    expect((await listed(page)).toSorted()).toEqual(["Bonn", "Kiel", "Ulm"]);
  });

  test("messages speak of the page's own controls, and of one city", async () => {
    const page = await open(url);
    await solveText(page, '{"points": [[0, 0], [1, 1]], "end": 1}');
    expect(await alert(page)).toContain("“End at” needs an open path. Tick “Open path”");
    expect(await alert(page)).not.toMatch(/roundTrip|--open/);
    await solveText(page, "name,x,y\nAsh,0,0\n");
    await surveyed(page);
    expect(await status(page)).toBe("1 city, read as csv");
  });
});

describe("on any host", () => {
  const [{ url }] = HOSTS;

  test("an error shows its line, leads to it, and goes when the line is changed", async () => {
    const page = await open(url);
    await solveText(page, "name,x,y\na,1,2\nb,oops,4\nc,5,6\n");
    expect(await page.getByRole("alert").locator("mark").textContent()).toBe("3b,oops,4");
    await press(page, "Go to line 3");
    await page.keyboard.type("b,3,4");
    expect(await page.getByRole("alert").count()).toBe(0);
    await page.keyboard.press("Control+Enter");
    expect(await dotsDrawn(page, "city")).toBe(3);
  });

  test("a column that could change the answer is ignored on request, and a warning is overruled", async () => {
    const page = await open(url);
    await solveText(page, "name,x,y,demand\na,0,0,1\nb,3,4,2\nTotal,3,4,3\n");
    await press(page, "Solve it as it is");
    expect(await alert(page)).toContain("Switch to Fleet");
    await select(page, "demand", "Ignored");
    expect(await figure(page)).toBe(10);
  });

  test("a file in another encoding, and any sheet of a workbook, are read on request", async () => {
    const page = await open(url);
    await openFile(page, "towns.csv", Buffer.from("name,x,y\r\nMálaga,0,0\r\nKöln,3,4\r\n", "latin1"));
    await press(page, "Go to “Encoding”");
    await answerTo(page, () => select(page, "Encoding", "windows-1252"));
    expect((await listed(page)).toSorted()).toEqual(["Köln", "Málaga"]);
    const sheetOf = (far) => [
      ["Shop", "x", "y"],
      ["Mill", 0, 0],
      ["Quay", far, 0],
    ];
    await openFile(page, "week.xlsx", workbook({ Monday: sheetOf(1), Tuesday: sheetOf(2) }));
    expect(await figure(page)).toBe(2);
    await answerTo(page, () => select(page, "Sheet of week.xlsx", "Tuesday"));
    expect(await figure(page)).toBe(4);
  });
});
