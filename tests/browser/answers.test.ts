/** Reading an answer, and taking it away. */
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import {
  answerTo,
  button,
  choose,
  copiedCurl,
  dotsDrawn,
  download,
  field,
  figure,
  generate,
  HOSTS,
  layer,
  listed,
  openFile,
  press,
  runInShell,
  select,
  solveText,
  surveyed,
  TOWNS,
  useBrowser,
} from "./session.ts";

const open = useBrowser();

describe.each(HOSTS)("on $name", ({ url }) => {
  test("a tour is listed, and its downloads hold that same tour without another request", async () => {
    const page = await open(url);
    expect(await dotsDrawn(page, "city")).toBe(24);
    const text =
      'Shop,lat,lon,Phone\n"Mill, upper",52.1,5.1,030 123\n=Quay,52.2,5.1,\nKöln,52.2,5.3,\nDock,52.1,5.3,\n';
    const answer = await openFile(page, "shops.csv", text);
    expect(await listed(page)).toEqual(answer.solution);
    expect(await page.locator("#view").textContent()).toContain("straight lines on the globe");
    await page.route(/\/solve\//, (route) => route.abort());

    const csv = await download(page, "CSV");
    const { data, errors } = Papa.parse(csv.text, { header: true, skipEmptyLines: true });
    expect([csv.name, errors]).toEqual(["shops-answer.csv", []]);
    expect(data.map(({ id }) => id)).toEqual(answer.solution.map((id) => id.replace("=", "'=")));
    expect(Number(data.at(-1).total)).toBeCloseTo(answer.objective, 3);
    expect(data.find(({ id }) => id === "Mill, upper")).toMatchObject({ lat: "52.1", Phone: "'030 123" });

    const [line, ...points] = JSON.parse((await download(page, "GeoJSON")).text).features;
    expect(line.geometry.coordinates).toHaveLength(5);
    expect(points.find(({ properties }) => properties.id === "Köln").geometry.coordinates).toEqual([
      5.3, 52.2,
    ]);
    expect(JSON.parse((await download(page, "JSON")).text)).toEqual(answer);
  });

  test("the table and the picture mark the same city, however many there are", async () => {
    const page = await open(url);
    await field(page, "Budget, ms").fill("5");
    const { solution } = await answerTo(page, () => generate(page, 150));
    await press(page, "Next rows");
    expect(await listed(page)).toEqual(solution.slice(100).map(String));
    await page.getByRole("rowheader").first().getByRole("radio").check();
    await page.keyboard.press("ArrowDown");
    expect(await layer(page, "marked").textContent()).toBe(String(solution[101]));
    await layer(page, "start").locator("path").hover({ force: true });
    await page.locator('.picture [aria-label="tip"] text').waitFor();
    await layer(page, "start").locator("path").click({ force: true });
    expect(await page.locator("tr:has(:checked) th").textContent()).toBe(String(solution[0]));
    expect(await button(page, "Download GeoJSON").isDisabled()).toBe(true);
  });

  test("a route's ends are chosen by name in plain sight, and an open path's end is marked", async () => {
    const page = await open(url, { viewport: { width: 1280, height: 720 } });
    expect((await field(page, "End at").boundingBox()).y).toBeLessThan(620);
    await select(page, "Start at", "Oslo");
    await select(page, "End at", "Rome");
    const order = await listed(page);
    expect([order[0], order.at(-1), await dotsDrawn(page, "end")]).toEqual(["Oslo", "Rome", 1]);
    await answerTo(page, () => page.getByLabel("Open path").uncheck());
    expect([await field(page, "End at").inputValue(), await dotsDrawn(page, "end")]).toEqual(["", 0]);
  });

  test("a tie is called one, and otherwise each method shows its standing", async () => {
    const page = await open(url);
    await solveText(page, TOWNS);
    await choose(page, "compare");
    expect(await page.locator("#view > p").textContent()).toContain("tie");
    expect(await page.locator(".badge").count()).toBe(0);
    await field(page, "Budget, ms").fill("20");
    await generate(page, 200);
    const body = await field(page, "Instance text").inputValue();
    const lengths = [];
    for (const method of ["best", "learned", "classical"]) {
      const response = await fetch(`${url}/solve/tsp?method=${method}&budgetMs=20`, { method: "POST", body });
      lengths.push(Math.round((await response.json()).objective));
      expect(await figure(page.getByRole("article", { name: method }))).toBeCloseTo(lengths.at(-1), -0.1);
    }
    const firsts = (await page.locator(".badge").allTextContents()).map((text) => text.endsWith("first"));
    expect(firsts).toEqual(lengths.map((length) => length === Math.min(...lengths)));
  });

  test("the replay shows the value at each step, and plays to the end", async () => {
    const page = await open(url);
    const atPick = (pick) =>
      page
        .locator(".pick")
        .getByText(new RegExp(`^${pick} of`))
        .waitFor();
    await solveText(page, TOWNS);
    const { trace } = await answerTo(page, () => choose(page, "replay"));
    await field(page, "Step").fill("2");
    await press(page, "Next pick");
    await atPick(3);
    // Any three corners of the rectangle make a triangle of 3, 4 and 5.
    expect([await figure(page), await dotsDrawn(page, "not visited")]).toEqual([12, 1]);
    expect(await layer(page, "marked").textContent()).toBe(trace[2]);
    await press(page, "Play");
    await atPick(4);
    expect(await figure(page)).toBe(14);
    await select(page, "Example", "Stops on a road network");
    await field(page, "Step").fill("3");
    await atPick(3);
    expect(await figure(page)).toBeGreaterThan(0);
    await choose(page, "mvc");
    await solveText(page, "source,target\na,b\nc,d\ne,f\n");
    await press(page, "Next pick");
    await atPick(1);
    expect(await figure(page)).toBe(1);
  });

  test("names stay text in the picture, the table, errors and the curl call", async () => {
    const page = await open(url);
    const names = ["<img src=x>", "$(echo a)'", "END"];
    const text = `name\tx\ty\n${names.map((name, at) => `${name}\t${at}\t${at ** 2}\n`).join("")}`;
    const answer = await answerTo(page, () => solveText(page, text));
    for (const name of names) expect(await page.locator(".picture").textContent()).toContain(name);
    expect(await runInShell(await copiedCurl(page))).toEqual(answer);
    await surveyed(page);
    expect(await page.locator("main img").count()).toBe(0);
    await solveText(page, "name,x,y\na,1,2\nb,<img src=x>,4\n");
    expect(await page.locator("mark").textContent()).toContain("<img src=x>");
    expect(await page.locator("main img").count()).toBe(0);
  });

  test("a dropped file outlasts a change of problem, and is named in the curl call", async () => {
    const page = await open(url);
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "network.dimacs"));
        return transfer;
      },
      readFileSync("examples/network.dimacs", "utf8"),
    );
    await answerTo(page, () => page.dispatchEvent("body", "drop", { dataTransfer }));
    const answer = await answerTo(page, () => choose(page, "mvc"));
    const command = await copiedCurl(page);
    expect(command).toContain("@./network.dimacs");
    expect(await runInShell(command)).toEqual(answer);
    const wasSteered = answer.stages.some(({ name }) => name === "strategy");
    expect(await page.locator(".stages summary").textContent()).toContain(
      wasSteered ? "model chose" : "that ran",
    );
    expect(await page.locator(".stages tbody th").allTextContents()).toEqual(
      answer.stages.map(({ name }) => name).filter((name) => name !== "strategy"),
    );
  });
});
