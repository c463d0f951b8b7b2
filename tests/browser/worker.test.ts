import { expect, test } from "vitest";
import { withWranglerDev } from "../../bench/support/service.ts";
import { dotsDrawn, useBrowser } from "./session.ts";

const open = useBrowser();

test(
  "npm start serves the playground, and an API browser whose examples all work",
  () =>
    withWranglerDev(async ({ url }) => {
      const page = await open(url);
      expect(await dotsDrawn(page, "city")).toBe(24);
      await page.getByRole("link", { name: "API" }).click();
      await page.locator(".opblock").first().waitFor();
      const statuses = {};
      for (const route of await page.locator(".opblock").all()) {
        await route.locator(".opblock-summary-control").click();
        await route.getByRole("button", { name: "Execute" }).click();
        const path = await route.locator("[data-path]").getAttribute("data-path");
        statuses[path] = await route
          .locator(".live-responses-table tbody .response-col_status")
          .textContent();
      }
      const { paths } = await (await fetch(`${url}/openapi.json`)).json();
      expect(statuses).toEqual(Object.fromEntries(Object.keys(paths).map((path) => [path, "200"])));
    }),
  300_000,
);
