/** Each problem on the page, by mouse, keyboard and phone. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PROBLEM_NAMES } from "../../shared/problems/index.ts";
import {
  alert,
  answerTo,
  choose,
  dotsDrawn,
  field,
  figure,
  generate,
  HOSTS,
  listed,
  openFile,
  press,
  select,
  settled,
  solveText,
  surveyed,
  useBrowser,
} from "./session.ts";

const open = useBrowser();
const { url } = HOSTS.at(-1);

async function chooseProblem(page, name) {
  if ((await page.locator(`input[value="${name}"]`).count()) > 0) await choose(page, name);
  else await select(page, "More problems", name);
}

test.each(PROBLEM_NAMES)("%s: every example and generator is solved, drawn and listed", async (problem) => {
  const page = await open(url);
  await field(page, "Budget, ms").fill("5");
  await chooseProblem(page, problem);
  const listsAnswerTo = async (act) => {
    const answer = await answerTo(page, act);
    expect(answer).toMatchObject({ problem });
    const ids = [
      ...answer.solution.flatMap((entry) => entry.stops ?? entry),
      ...(answer.unserved ?? []).map(({ id }) => id),
    ];
    expect(await listed(page)).toEqual(ids.slice(0, 100).map(String));
    expect(await page.locator(".picture svg").count()).toBe(1);
  };
  for (const kind of await field(page, "Kind to generate").locator("option").allTextContents()) {
    await field(page, "Kind to generate").selectOption(kind);
    await listsAnswerTo(() => generate(page, 40));
  }
  for (const name of await field(page, "Example").locator('option:not([value=""])').allTextContents())
    await listsAnswerTo(() => field(page, "Example").selectOption(name));
});

test("a fleet is made in the form, and shows its routes, its day and what it leaves out", async () => {
  const page = await open(url);
  await choose(page, "vrp");
  await solveText(page, "name,x,y,demand,service\nYard,0,0,,\nEast,4,0,6,2\nWest,-3,0,6,2\nHeavy,0,5,50,2\n");
  expect(await alert(page)).toContain("no vehicles");
  await surveyed(page);
  await press(page, "Add a vehicle");
  await field(page, "How many").fill("2");
  await field(page, "Capacity").fill("10");
  await press(page, "Solve");
  expect([await figure(page), await dotsDrawn(page, "unserved")]).toEqual([14, 1]);
  expect(await page.getByRole("region", { name: "Stops left out" }).textContent()).toMatch(
    /1 stop left out.*Heavy.*capacity/,
  );
  const days = page.locator(".timeline li");
  expect((await days.locator(".hint").allTextContents()).toSorted()).toEqual([
    "1 stop, 0 to 10, load 6, distance 8",
    "1 stop, 0 to 8, load 6, distance 6",
  ]);
  const colours = await days.locator("svg").evaluateAll((all) => all.map((day) => day.getAttribute("fill")));
  expect(new Set(colours).size).toBe(2);
  for (const colour of colours)
    expect(await page.locator(`.picture [stroke="${colour}"]`).count()).toBeGreaterThan(0);
});

test("a fleet comes from a second file", async () => {
  const page = await open(url);
  await choose(page, "vrp");
  const answer = await openFile(
    page,
    "fleet.csv",
    readFileSync("examples/fleet.csv"),
    "Open a table of vehicles…",
  );
  expect(answer.objective).toBeGreaterThan(40_000);
  expect(await field(page, "Vehicles, as a table").inputValue()).toContain("Fixed cost");
  expect(await page.locator(".timeline li").first().textContent()).toMatch(/\d\d:\d\d to \d\d:\d\d/);
});

test("a JSON body's fleet is changed in the form, until the body changes it", async () => {
  const page = await open(url);
  await choose(page, "vrp");
  await solveText(page, '{"points": [[0, 0], [4, 0]],\n"vehicles": [{"start": 0, "fixedCost": 1}]}');
  await field(page, "Capacity").fill("9");
  await field(page, "Instance text").press("Control+Home");
  await page.keyboard.type(" ");
  expect(await field(page, "Capacity").inputValue()).toBe("9");
  for (const key of ["Control+End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "0"])
    await page.keyboard.press(key);
  await press(page, "Solve");
  expect([await field(page, "Capacity").inputValue(), await figure(page)]).toEqual(["", 18]);
});

test("ids are forced in and out of a cover", async () => {
  const page = await open(url);
  await choose(page, "mvc");
  await solveText(page, "source,target\nhub,a\nhub,b\nc,d\n");
  await field(page, "Must be out").fill("hub, c,");
  await press(page, "Solve");
  expect(await listed(page)).toEqual(["a", "b", "d"]);
});

test("the keyboard alone changes problem and view", async () => {
  const page = await open(url);
  for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "Tab", "Tab", "ArrowRight"])
    await page.keyboard.press(key);
  await settled(page);
  expect(await page.locator("article .objective dt").allTextContents()).toEqual(
    Array(3).fill("Cover weight"),
  );
});

test("every view fits 320 pixels, in the dark", async () => {
  const page = await open(url, { viewport: { width: 320, height: 700 }, colorScheme: "dark" });
  for (const choice of ["compare", "replay", "vrp", "setcover"]) {
    await choose(page, choice);
    await surveyed(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), choice).toBe(320);
  }
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(Math.max(...background.match(/\d+/g).map(Number))).toBeLessThan(64);
});
