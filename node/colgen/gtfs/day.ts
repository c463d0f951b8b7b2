import { invalid, quote } from "../../../shared/formats/reading.ts";
import type { Feed, FeedRow } from "./feed.ts";

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
/** Bus and trolleybus, and the extended types for coaches, buses and trolleybuses. */
const BUS_TYPE = /^(3|11|[278]\d\d)$/;

/** For each trip, whether it runs on the service day on one of the named routes, or else on a bus route. */
export function tripsOfDay(feed: Feed, date: string, routeNames?: string[]): Map<string, boolean> {
  const { services, known } = servicesOn(feed, date);
  const routes = chosenRoutes(feed, routeNames);
  const trips = new Map<string, boolean>();
  feed.each("trips", ["route_id", "service_id", "trip_id"], (row) => {
    if (!routes.has(row.get("route_id"))) throw row.expected("route_id", "a route of routes.txt");
    if (trips.has(row.get("trip_id"))) throw row.expected("trip_id", "an id that no other trip has");
    const chosen = routes.get(row.get("route_id")) === true;
    if (chosen && !known.has(row.get("service_id")))
      throw row.expected("service_id", "a service of calendar.txt or calendar_dates.txt");
    trips.set(row.get("trip_id"), chosen && services.has(row.get("service_id")));
  });
  if ([...trips.values()].includes(true)) return trips;
  throw invalid("no-service", `No trip of ${routeNames ? "these routes" : "a bus route"} runs on ${date}.`);
}

/** The services that run on the day, and all that the calendars know. */
function servicesOn(feed: Feed, date: string): { services: Set<string>; known: Set<string> } {
  const day = date.replaceAll("-", "");
  const iso = day.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const parsed = new Date(iso);
  if (iso === day || parsed.toJSON()?.slice(0, 10) !== iso) {
    throw invalid("invalid-date", `${quote(date)} is no date. Write it as 2025-03-31.`);
  }
  const weekday = WEEKDAYS[parsed.getUTCDay()];
  const services = new Set<string>();
  const known = new Set<string>();
  const mentioned = new Set<string>();
  const dateIn = (row: FeedRow, column: string): string => {
    if (!/^\d{8}$/.test(row.get(column))) throw row.expected(column, "a date as YYYYMMDD");
    mentioned.add(row.get(column));
    return row.get(column);
  };
  if (feed.has("calendar") || !feed.has("calendar_dates")) {
    feed.each("calendar", ["service_id", weekday, "start_date", "end_date"], (row) => {
      if (!/^[01]$/.test(row.get(weekday))) throw row.expected(weekday, "0 or 1");
      known.add(row.get("service_id"));
      const [first, last] = [dateIn(row, "start_date"), dateIn(row, "end_date")];
      if (row.get(weekday) === "1" && first <= day && day <= last) services.add(row.get("service_id"));
    });
  }
  if (feed.has("calendar_dates")) {
    feed.each("calendar_dates", ["service_id", "date", "exception_type"], (row) => {
      if (!/^[12]$/.test(row.get("exception_type"))) throw row.expected("exception_type", "1 or 2");
      known.add(row.get("service_id"));
      if (dateIn(row, "date") !== day) return;
      if (row.get("exception_type") === "1") services.add(row.get("service_id"));
      else services.delete(row.get("service_id"));
    });
  }
  if (services.size > 0) return { services, known };
  const dates = [...mentioned].sort();
  const range = dates.length > 0 ? `runs from ${dates[0]} to ${dates.at(-1)}` : "is empty";
  throw invalid("no-service", `The feed has no service on ${date}. Its calendar ${range}.`);
}

/** For each route, whether it is to be scheduled. */
function chosenRoutes(feed: Feed, names?: string[]): Map<string, boolean> {
  const routes = new Map<string, boolean>();
  const unknown = new Set(names);
  feed.each("routes", ["route_id", "route_type"], (row) => {
    if (!/^\d+$/.test(row.get("route_type"))) throw row.expected("route_type", "a whole number");
    const labels = [row.get("route_id"), row.get("route_short_name")];
    for (const label of labels) unknown.delete(label);
    const chosen = names
      ? labels.some((label) => names.includes(label))
      : BUS_TYPE.test(row.get("route_type"));
    routes.set(row.get("route_id"), chosen);
  });
  for (const name of unknown) {
    throw invalid("unknown-route", `No route has the route_id or route_short_name ${quote(name)}.`);
  }
  return routes;
}
