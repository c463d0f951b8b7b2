import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** Three stops on a meridian, 10 km apart. 3 March 2025 is a Monday. */
export const FEED = {
  stops:
    'stop_id,stop_name,stop_lat,stop_lon\nA,"Quay, north",50,8\nB,Mill,50.09,8\nC,Hill,50.18,8\nnode,,,\n',
  routes: "route_id,route_short_name,route_type\nr1,1,3\nr2,2,704\nferry,F,4\n",
  calendar:
    "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n" +
    "week,1,1,1,1,1,0,0,20250101,20251231\n",
  calendar_dates: "service_id,date,exception_type\nweek,20250304,2\nfair,20250304,1\n",
  trips: "route_id,service_id,trip_id\nr1,week,out\nr2,week,night\nferry,week,boat\nr1,fair,shuttle\n",
  stop_times: `trip_id,arrival_time,departure_time,stop_id,stop_sequence
out,08:40:10,08:45:00,C,10
out,7:55:00,8:00:50,A,1
out,08:22:00,08:22:00,B,2
night,23:50:00,23:50:00,C,1
night,,,B,2
night,24:30:00,24:30:00,A,3
boat,09:00:00,09:00:00,A,1
boat,09:30:00,09:30:00,C,2
shuttle,00:00:00,00:00:00,A,1
shuttle,00:20:00,00:20:00,B,2
`,
  frequencies: "trip_id,start_time,end_time,headway_secs\nshuttle,10:00:00,11:00:00,1800\n",
};

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "edgewise-colgen-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function feedFolder(changes = {}) {
  const folder = scratchFolder();
  for (const [table, text] of Object.entries({ ...FEED, ...changes })) {
    if (text !== null) writeFileSync(join(folder, `${table}.txt`), text);
  }
  return folder;
}
