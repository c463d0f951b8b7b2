import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { readGtfs } from "../../../../node/colgen/gtfs/read.ts";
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
  [/Stop "A" at 0,0 is far/, { stops: FEED.stops.replace("50,8", "0.0,0.0") }, {}],
  [/Stop "Y" at 0,0 is far/, { stops: `${FEED.stops}Y,Yard,0,0\n` }, { depot: "Y" }],
  [/"out" has 19 minutes .* to stop "C" at 8,50.18/, { stops: FEED.stops.replace("50.18,8", "8,50.18") }, {}],
  [/no other stop has .*"B"/, { stops: `${FEED.stops}B,Mill,51,8\n` }, {}],
  [
    /overlaps no other/,
    { frequencies: `${FEED.frequencies}shuttle,10:30:00,12:00:00,600\n` },
    { date: "20250304" },
  ],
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

it("tells a departure after midnight from the one a day earlier", () => {
  const frequencies = FEED.frequencies.replace("10:00:00,11:00:00,1800", "01:00:00,26:00:00,86400");
  const { trips } = readGtfs(feedFolder({ frequencies }), { ...OPTIONS, date: "20250304" });
  expect(trips.map(({ id }) => id)).toEqual(["shuttle@01:00:00", "shuttle@25:00:00"]);
});

it("leaves out trips that start or end on demand, and keeps one that only deviates on its way", () => {
  const flexible = {
    trips: `${FEED.trips}r1,week,dial\nr1,week,zone\n`,
    stop_times:
      FEED.stop_times.replace("stop_sequence", "stop_sequence,start_pickup_drop_off_window,location_id") +
      "dial,,,A,1,07:00:00\ndial,,,C,2,07:00:00\nzone,09:00:00,09:00:00,A,1\nzone,,,,2,09:00:00,north\n" +
      "out,,,,5,08:25:00,north\n",
  };
  expect(readGtfs(feedFolder(flexible), OPTIONS)).toEqual({
    ...readGtfs(feedFolder(), OPTIONS),
    onDemand: ["dial", "zone"],
  });
  const onlyFlexible = feedFolder({
    ...flexible,
    trips: flexible.trips.replace(/r\d(?=,week,(out|night))/g, "ferry"),
  });
  expect(() => readGtfs(onlyFlexible, OPTIONS)).toThrow("runs on demand");
});

it.each([
  ['"Old" Mill', '"Old" Mill'],
  ['"Old Mill', '"Old Mill'],
  ['Mill "Old"', 'Mill "Old"'],
  ['"The "Old" Mill"', '"The "Old" Mill"'],
  ['"Mill,""Old""\nyard" ', 'Mill,"Old"\nyard'],
])("reads the name %s without losing the rows after it", (cell, name) => {
  const stops = FEED.stops.replace("Mill", cell).replace("Hill", '"Hill"');
  expect(readGtfs(feedFolder({ stops }), OPTIONS).places.slice(2)).toEqual([`${name} [B]`, "Hill [C]"]);
});

it("does not mind a stop at 0,0 that no trip uses", () => {
  const folder = feedFolder({ stops: `${FEED.stops}Z,Planned,0,0\n` });
  expect(readGtfs(folder, OPTIONS)).toEqual(readGtfs(feedFolder(), OPTIONS));
});
