import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { readGtfs } from "../../../../shared/colgen/families/crew/gtfs.ts";
import { FEED, feedFolder, scratchFolder } from "./feed.ts";

const OPTIONS = { date: "2025-03-03", depot: "B", speed: 30 };
const idsOf = (options) => readGtfs(feedFolder(), { ...OPTIONS, ...options }).trips.map((trip) => trip.id);

it("reads the bus trips of a day, rounded outward and past midnight", () => {
  const { places, driving, trips } = readGtfs(feedFolder(), OPTIONS);
  expect(places).toEqual(["depot", "Quay, north [A]", "Mill [B]", "Hill [C]"]);
  expect(driving[0]).toEqual([0, 20, 0, 20]);
  expect(driving[1][3]).toBe(40);
  expect(trips).toEqual([
    {
      id: "out",
      start: { place: 1, time: 480 },
      relief: { place: 2, time: 502 },
      end: { place: 3, time: 521 },
    },
    {
      id: "night",
      start: { place: 3, time: 1430 },
      relief: { place: 1, time: 1470 },
      end: { place: 1, time: 1470 },
    },
  ]);
});

it("follows calendar exceptions, and expands frequencies", () => {
  const { trips } = readGtfs(feedFolder(), { ...OPTIONS, date: "20250304" });
  expect(trips.map(({ id, start, end }) => [id, start.time, end.time])).toEqual([
    ["shuttle@10:00:00", 600, 620],
    ["shuttle@10:30:00", 630, 650],
  ]);
});

it("takes routes by id or short name, and a depot by position", () => {
  expect(idsOf({ routes: ["r2", "F"] })).toEqual(["night", "boat"]);
  expect(readGtfs(feedFolder(), { ...OPTIONS, depot: "50, 8" }).driving[0]).toEqual([0, 0, 20, 40]);
});

it("reads a zipped folder with byte order marks, mixed line ends and padded headers", () => {
  const untidy = (text) => `\uFEFF${text.replace(",", ", ").replace("\n", "\r\n")}\n,,\n`;
  const files = Object.entries(FEED).map(([table, text]) => [`feed/${table}.txt`, strToU8(untidy(text))]);
  const archive = join(scratchFolder(), "feed.zip");
  writeFileSync(
    archive,
    zipSync({ ...Object.fromEntries(files), "__MACOSX/feed/._stops.txt": strToU8("x") }),
  );
  expect(readGtfs(archive, OPTIONS)).toEqual(readGtfs(feedFolder(), OPTIONS));
});

it.each([
  [/no service on 2025-03-02.*20250101 to 20251231/, {}, { date: "2025-03-02" }],
  [/is no date/, {}, { date: "2025-02-30" }],
  [/is no date/, {}, { date: "03/03/2025" }],
  [/neither a stop_id/, {}, { depot: "Z" }],
  [/swapped/, {}, { depot: "145,-16" }],
  [/No route .* "9"/, {}, { routes: ["9"] }],
  [/no stops.txt/, { stops: null }, {}],
  [/no stop "C"/, { stops: FEED.stops.replace("C,", "D,") }, {}],
  [/stops.txt, row 1: no column stop_id/, { stops: `Our stops\n${FEED.stops}` }, {}],
  [/a trip of trips.txt .*"OUT"/, { stop_times: FEED.stop_times.replace("out", "OUT") }, {}],
  [/stops.txt, row 3: it has more values/, { stops: FEED.stops.replace("50.09", "50,09") }, {}],
  [/stop_times.txt, row 2: .*"8:40 AM"/, { stop_times: FEED.stop_times.replace("08:40:10", "8:40 AM") }, {}],
  [/"night" goes back in time/, { stop_times: FEED.stop_times.replaceAll("24:30", "00:30") }, {}],
  [/"night" needs a first and a last stop/, { stop_times: FEED.stop_times.replaceAll("24:30:00", "") }, {}],
  [/a service of calendar.txt .*"Week"/, { trips: FEED.trips.replace("week", "Week") }, {}],
  [/a trip of trips.txt .*"shutle"/, { frequencies: FEED.frequencies.replace("shuttle", "shutle") }, {}],
  [/limit is 2000/, { frequencies: FEED.frequencies.replace("1800", "1") }, { date: "20250304" }],
])("refuses with %s", (message, changes, options) => {
  expect(() => readGtfs(feedFolder(changes), { ...OPTIONS, ...options })).toThrow(message);
});

it("reads a table that a spreadsheet saved with semicolons", () => {
  const folder = feedFolder({ stop_times: FEED.stop_times.replaceAll(",", ";") });
  expect(readGtfs(folder, OPTIONS)).toEqual(readGtfs(feedFolder(), OPTIONS));
});

it("refuses a file that is no archive", () => {
  expect(() => readGtfs(join(feedFolder(), "stops.txt"), OPTIONS)).toThrow("zip archive or a folder");
});
