/** No result hangs or passes for a newer one, and no work is lost. */
import { describe, expect, test } from "vitest";
import {
  alert,
  answerTo,
  button,
  choose,
  copiedCurl,
  dotsDrawn,
  field,
  figure,
  generate,
  HOSTS,
  listed,
  press,
  runInShell,
  select,
  settled,
  solveText,
  status,
  TOWNS,
  useBrowser,
} from "./session.ts";

const open = useBrowser();

/** A poor tour, which any search improves. */
async function startPoorly(url) {
  const page = await open(url);
  await field(page, "Budget, ms").fill("0");
  return { page, first: await answerTo(page, () => generate(page, 200)) };
}

describe.each(HOSTS)("on $name", ({ url }) => {
  test("choosing another problem in the middle of a comparison solves that problem", async () => {
    const page = await open(url);
    await field(page, "Budget, ms").fill("5");
    await choose(page, "maxcut");
    await generate(page, 2000);
    // The second of the three requests is never answered.
    await page.route(/maxcut.*method=learned/, () => {});
    await Promise.all([
      page.waitForRequest(/method=learned/),
      page.locator('input[value="compare"]').check(),
    ]);
    await choose(page, "mvc");
    expect(await page.locator(".objective dt").allTextContents()).toEqual(Array(3).fill("Cover weight"));
    expect(await page.locator(".picture svg").count()).toBe(3);
    expect(await status(page)).not.toContain("Solving");
  });

  test("a request that takes too long can be stopped", async () => {
    const page = await open(url);
    await page.route(/\/solve\//, () => {}, { times: 1 });
    await Promise.all([page.waitForRequest(/\/solve\//), page.locator('input[value="mvc"]').check()]);
    expect([await status(page), await page.locator(".picture").count()]).toEqual(["Solving…", 0]);
    await press(page, "Stop");
    await press(page, "Update");
    expect(await dotsDrawn(page, "in the cover")).toBe(await figure(page));
  });

  test("a new budget marks each view as out of date, and a look at one solves it again", async () => {
    const { page, first } = await startPoorly(url);
    const classical = () => figure(page.getByRole("article", { name: "classical" }));
    await choose(page, "compare");
    const before = await classical();
    await field(page, "Budget, ms").fill("20");
    expect([await status(page), await page.locator(".badge").count()]).toEqual([
      expect.stringContaining("Out of date"),
      0,
    ]);
    await choose(page, "solution");
    expect(await figure(page)).toBeLessThan(first.objective - 1);
    await choose(page, "compare");
    expect(await classical()).toBeLessThan(before);
  });

  test("after an edit, the old answer can be neither downloaded nor continued", async () => {
    const { page } = await startPoorly(url);
    const areOff = () =>
      Promise.all(
        ["Download CSV", "Download JSON", "Copy as curl", "Continue search"].map((name) =>
          button(page, name).isDisabled(),
        ),
      );
    await field(page, "Instance text").press("Control+End");
    await page.keyboard.type("7,7");
    expect(await areOff()).toEqual([true, true, true, true]);
    await press(page, "Update");
    expect([await dotsDrawn(page, "city"), ...(await areOff())]).toEqual([201, false, false, false, false]);
  });

  test("a network error, and a picture that did not load, go when their cause does", async () => {
    // One route throughout, since the worker could load in the gap between two.
    let blocked = /worker\.js|\/solve\//;
    const block = (route) => (blocked.test(route.request().url()) ? route.abort() : route.fallback());
    const page = await open(url, { before: (blank) => blank.route(/worker\.js|\/solve\//, block) });
    expect(await alert(page)).toContain("did not answer");
    blocked = /worker\.js/;
    await press(page, "Try again");
    expect(await alert(page)).toContain("cannot be drawn");
    expect(await figure(page)).toBeGreaterThan(0);
    await page.unrouteAll();
    await choose(page, "compare");
    await choose(page, "solution");
    expect([await page.getByRole("alert").count(), await dotsDrawn(page, "city")]).toEqual([0, 24]);
  });

  test("what a continued search gained stays in its view, and outlasts Solve", async () => {
    const { page, first } = await startPoorly(url);
    await field(page, "Budget, ms").fill("30");
    const next = await answerTo(page, () => press(page, "Continue search"));
    expect(next).toMatchObject({ startedFrom: "initial", seed: 1 });
    expect(next.objective).toBeLessThan(first.objective);
    expect(await page.getByText("Better by").count()).toBe(1);
    expect(await runInShell(await copiedCurl(page))).toEqual(next);
    await choose(page, "replay");
    expect(await page.getByText("Better by").count()).toBe(0);
    await choose(page, "solution");
    await press(page, "Solve");
    expect(await figure(page)).toBeCloseTo(next.objective, 0);
    await field(page, "Budget, ms").fill("0");
    await press(page, "Solve");
    expect(await figure(page)).toBeCloseTo(first.objective, 0);
    await press(page, "Go back to it");
    expect(await figure(page)).toBeCloseTo(next.objective, 0);
  });

  test("a JSON body with a seed can be continued and compared, and the better bound is kept", async () => {
    const page = await open(url);
    const points = Array.from({ length: 300 }, (_, at) => [(at * at * 31) % 1009, (at ** 3 * 17) % 997]);
    const first = await answerTo(page, () =>
      solveText(page, JSON.stringify({ points, seed: 7, budgetMs: 30, method: "classical" })),
    );
    expect(await field(page, "Seed").inputValue()).toBe("7");
    await field(page, "Budget, ms").fill("0");
    const next = await answerTo(page, () => press(page, "Continue search"));
    expect([next.seed, (next.bound ?? 0) < first.bound]).toEqual([8, true]);
    expect(await figure(page, "bound")).toBeCloseTo(first.bound, 1);
    await choose(page, "compare");
    expect(await page.locator(".picture").count()).toBe(3);
  });

  test("a search that cannot be continued says why, and loses nothing", async () => {
    const { page, first } = await startPoorly(url);
    await field(page, "Budget, ms").fill("soon");
    await press(page, "Continue search");
    expect(await alert(page)).toContain("“Budget, ms” cannot take");
    await field(page, "Budget, ms").fill("0");
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await figure(page)).toBeCloseTo(first.objective, 0);
  });

  test("pasted data and its options outlast Generate, another problem, a reload and the API page", async () => {
    const page = await open(url);
    await solveText(page, TOWNS);
    await select(page, "Start at", "Cove");
    await generate(page, 5);
    await choose(page, "mvc");
    await page.reload();
    await page.getByRole("button", { name: "Back to" }).click();
    await page.getByRole("link", { name: "API" }).click();
    await page.getByRole("link", { name: "Playground" }).click();
    await settled(page);
    expect([await field(page, "Instance text").inputValue(), (await listed(page))[0]]).toEqual([
      TOWNS,
      "Cove",
    ]);
  });
});
