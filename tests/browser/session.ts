import { exec, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";

export const HOSTS = inject("hosts");

export const TOWNS = "name,x,y\nAsh,0,0\nBeck,3,0\nCove,3,4\nDale,0,4\n";

/** Chromium for a file's tests. A test fails if its page throws, breaks the CSP or calls another host. */
export function useBrowser() {
  let browser;
  let faults = [];
  beforeAll(async () => {
    const executablePath =
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const seen = faults;
    faults = [];
    expect(seen).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (url, { before, ...options } = {}) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ reducedMotion: "reduce", permissions, ...options });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.on("request", (request) => {
      const target = new URL(request.url());
      if (target.protocol !== "data:" && target.origin !== new URL(url).origin) faults.push(target.href);
    });
    await before?.(page);
    await page.goto(url);
    if (!url.includes("/docs")) await settled(page);
    return page;
  };
}

export const settled = (page) => page.locator('#view[aria-busy="false"]').waitFor();

/** Waits until the form offers the names and columns of the text that it holds. */
export const surveyed = (page) => page.locator('#reading[aria-busy="false"]').waitFor();

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const field = (scope, label) => scope.getByLabel(label, { exact: true });

export async function press(page, name) {
  await button(page, name).click();
  await settled(page);
}

/** A problem, a view or a method. */
export async function choose(page, value) {
  await page.locator(`input[value="${value}"]`).check();
  await settled(page);
}

export async function select(page, label, value) {
  await surveyed(page);
  await field(page, label).selectOption(value);
  await settled(page);
}

export async function solveText(page, text) {
  await field(page, "Instance text").fill(text);
  await press(page, "Solve");
}

export async function generate(page, size) {
  await field(page, "Size to generate").fill(String(size));
  await press(page, "Generate");
}

/** The answer to the request that `act` sets off. */
export async function answerTo(page, act) {
  const [response] = await Promise.all([page.waitForResponse(/\/solve\//), act()]);
  await settled(page);
  return response.json();
}

export async function openFile(page, name, content, opener = "Open file…") {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, opener)]);
  return answerTo(page, () =>
    chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) }),
  );
}

export async function download(page, kind) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, `Download ${kind}`)]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

export async function figure(scope, kind = "objective") {
  return Number((await scope.locator(`.${kind} dt + dd`).textContent()).replace(/,| km/g, ""));
}

export const status = (page) => page.getByRole("status").textContent();

export const alert = (page) => page.getByRole("alert").textContent();

/** The ids in the result table, as a screen reader finds them. */
export const listed = (page) =>
  page.locator('[aria-labelledby="listing"]').getByRole("rowheader").allTextContents();

export const layer = (page, name) => page.locator(`.picture [aria-description="${name}"]`);

/** Each dot of a layer's path begins with a move. */
export async function dotsDrawn(page, name) {
  return ((await layer(page, name).locator("path").getAttribute("d")) ?? "").split("M").length - 1;
}

export async function copiedCurl(page) {
  await press(page, "Copy as curl");
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function runInShell(command, variables = {}) {
  const env = { ...process.env, no_proxy: "*", ...variables };
  return JSON.parse((await promisify(exec)(command, { cwd: "examples", env })).stdout);
}
