/** Keys, the rate limit, and the API browser. */
import { describe, expect, test } from "vitest";
import { KEYS } from "./hosts.ts";
import {
  alert,
  answerTo,
  choose,
  copiedCurl,
  dotsDrawn,
  field,
  HOSTS,
  press,
  runInShell,
  useBrowser,
} from "./session.ts";

const open = useBrowser();

describe.each(HOSTS)("on $name", ({ name, url, lockedUrl }) => {
  test("a key is asked for, taken as people paste it, and neither stored nor copied", async () => {
    const page = await open(lockedUrl);
    await choose(page, "replay");
    expect(await alert(page)).toContain("401 key-required");
    await press(page, "Enter a key");
    await page.keyboard.type("wrong");
    expect(await page.getByRole("alert").count()).toBe(0);
    await press(page, "Solve");
    expect(await alert(page)).toContain("401 key-invalid");
    await field(page, "API key").fill(`“Bearer ${KEYS[0]}” `);
    await press(page, "Solve");
    const answer = await answerTo(page, () => choose(page, "solution"));
    expect(await dotsDrawn(page, "city")).toBe(24);
    const command = await copiedCurl(page);
    expect(command).not.toContain(KEYS[0]);
    expect(await runInShell(command, { EDGEWISE_KEY: KEYS[0] })).toEqual(answer);
    await page.reload();
    expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(KEYS[0]);
  });

  test.runIf(name === "Worker")("the rate limit is named, and leaves no error behind", async () => {
    const page = await open(lockedUrl);
    await field(page, "API key").fill(KEYS[1]);
    // The count starts again each minute, so it may take twice the limit.
    for (let seed = 0; seed < 20 && (await page.getByRole("alert").count()) === 0; seed++) {
      await field(page, "Seed").fill(String(seed));
      await press(page, "Solve");
    }
    expect(await alert(page)).toMatch(/Too many requests.*Wait a minute.*429.*Try again/);
    await field(page, "API key").fill(KEYS[2]);
    await press(page, "Solve");
    expect([await page.getByRole("alert").count(), await dotsDrawn(page, "city")]).toEqual([0, 24]);
  });

  test("the API browser opens at /docs/, and its examples are real", async () => {
    const page = await open(`${url}/docs/`);
    const route = page.locator("#operations-default-solveTsp");
    await route.locator(".opblock-summary-control").click();
    await route.getByLabel("Request content type").selectOption("text/plain");
    await route.getByRole("button", { name: "Execute" }).click();
    expect(await route.locator(".live-responses-table tbody").textContent()).toMatch(/^200.*Lisbon/s);
    expect(await route.textContent()).toContain('"seed": 0');
    expect(await route.textContent()).not.toContain("9007199254740991");

    const { paths } = await (await fetch(`${url}/openapi.json`)).json();
    for (const [path, { post }] of Object.entries(paths)) {
      for (const { example } of Object.values(post?.requestBody.content ?? {})) {
        const body = typeof example === "string" ? example : JSON.stringify(example);
        expect((await fetch(url + path, { method: "POST", body })).status, path).toBe(200);
      }
    }
  });
});
