import { invalid, type Reading } from "../../../formats/reading.ts";
import { readColumns } from "../../../formats/table/columns.ts";
import type { Role } from "../../../formats/table/roles.ts";
import { spareNumbers } from "../../../formats/table/weights.ts";
import { Cell, measuresAt } from "./cells.ts";
import type { PlaceRules, Sheet } from "./sheet.ts";
import { merged, type Times } from "./times.ts";

const WINDOW = "(time )?(window|tw|slot|delivery)";

/** Ends come before `windows`, so that "Window start" is not taken for a whole window. */
const STOP_ROLES = {
  windowStart: {
    names: [
      "windowstart",
      "earliest",
      "notbefore",
      "readytime",
      "ready",
      "open",
      "opens",
      "opening",
      "openingtime",
      "from",
      "start",
      "starttime",
    ],
    like: new RegExp(
      `^(${WINDOW} ?\\d? ?(start|from|open|opens|early|begin)|earliest( \\w+)?|opens?( at| time)?|ready( time)?) ?\\d?$`,
    ),
    several: true,
    numeric: true,
  },
  windowEnd: {
    names: [
      "windowend",
      "latest",
      "notafter",
      "duetime",
      "duedate",
      "due",
      "close",
      "closes",
      "closing",
      "closingtime",
      "deadline",
      "to",
      "until",
      "end",
      "endtime",
    ],
    like: new RegExp(
      `^(${WINDOW} ?\\d? ?(end|to|until|by|close|closes|late)|latest( \\w+)?|closes?( at| time)?|due( time)?) ?\\d?$`,
    ),
    several: true,
    numeric: true,
  },
  windows: {
    names: [
      "windows",
      "window",
      "timewindows",
      "timewindow",
      "deliverywindow",
      "timeslot",
      "slot",
      "openinghours",
    ],
    like: /^(time )?window ?\d$/,
    several: true,
  },
  service: {
    names: [
      "service",
      "servicetime",
      "serviceduration",
      "duration",
      "minutes",
      "minutesonsite",
      "timeonsite",
    ],
    like: /^(service|dwell|unload|unloading|stop) (time|duration|mins?|minutes|secs?|seconds|hours)\b/,
    numeric: true,
  },
  demand: {
    names: ["demand", "load", "quantity", "qty", "weight", "volume", "pallets", "parcels"],
    like: /\bdemand\b|^(weight|volume|load) \w+$/,
    several: true,
    numeric: true,
  },
  prize: { names: ["prize", "penalty"], numeric: true },
  skills: { names: ["skills", "skill", "requiredskills", "needs"] },
} satisfies Record<string, Role>;

/** What the places' own fields ask: the columns of a spreadsheet, or the keys of `points` or `nodes`. */
export function readStopTable({ items, ids }: Reading, times: Times): Sheet {
  if (!items) return { rules: [] };
  const { table, key } = items;
  const columns = readColumns(table, STOP_ROLES);
  const { demand, service, windows, windowStart, windowEnd, prize, skills } = columns;
  if (windowStart.length !== windowEnd.length && Math.max(windowStart.length, windowEnd.length) > 1) {
    const names = [...windowStart, ...windowEnd].map(({ name }) => JSON.stringify(name)).join(", ");
    const detail = `the starts and ends of windows do not pair up in ${names}. List them with fields.windowStart and fields.windowEnd.`;
    throw invalid("ambiguous-columns", detail, table.place());
  }
  const loose = demand.length === 0 ? spareNumbers(table) : [];
  const itemAt: number[] = [];
  table.each((cells) => itemAt.push(key === undefined ? itemAt.length : ids.indexOf(cells[key] as string)));
  const rules: PlaceRules[] = [];
  itemAt.forEach((item, row) => {
    const serviceCell = Cell.at(service[0], row);
    const listed = windows.flatMap((column) => {
      const cell = Cell.at(column, row);
      return cell ? times.windows(cell) : [];
    });
    for (let pair = 0; pair < Math.max(windowStart.length, windowEnd.length); pair++)
      listed.push(...times.between(windowStart[pair], windowEnd[pair], row));
    rules[item] = {
      demand: measuresAt(demand, row, 0).map((amount) => (amount === Infinity ? 0 : amount)),
      service: serviceCell ? times.duration(serviceCell) : 0,
      windows: merged(listed),
      prize: Cell.at(prize[0], row)?.amount() ?? null,
      skills: Cell.at(skills[0], row)?.skills() ?? [],
    };
  });
  return {
    rules,
    unreadAmounts: loose.length > 0 ? table.header.list(loose) : undefined,
    measures: demand.length > 1 ? demand.map(({ name }) => name) : undefined,
    where: (item, field) =>
      (columns[field][0] ?? windowEnd[0] ?? windowStart[0])?.place(itemAt.indexOf(item)) ?? {},
  };
}
