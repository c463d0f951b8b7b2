/** The page's words for what the API names. */
import type { ProblemName } from "../../shared/problems/index.ts";
import type { Method } from "../../shared/solve/options.ts";
import { CATALOGUE } from "./catalogue.ts";

/** Each option's label, and what its control shows while it is not set. */
export const OPTION_WORDS: Record<string, [label: string, unset: string]> = {
  start: ["Start at", "anywhere"],
  end: ["End at", "anywhere"],
  roundTrip: ["Open path", ""],
  stops: ["Stops on a road network", "all, or names with commas"],
  vehicles: ["Vehicles", ""],
  timeUnit: ["Times are in", "any unit"],
  speedKmh: ["Speed, km/h", "none"],
  balance: ["Balance", "0"],
  include: ["Must be in", "names with commas"],
  exclude: ["Must be out", "names with commas"],
  radius: ["Radius of a site", "only for places"],
  sites: ["Sites", ""],
  vartype: ["Variables are", "binary"],
  offset: ["Offset", "0"],
  format: ["Format", "detect"],
  encoding: ["Encoding", "UTF-8"],
  directed: ["One-way edges", "detect"],
  header: ["Header row", "detect"],
  comments: ["Skip # lines", "detect"],
  noArc: ["No-road value", "detect"],
  setsAre: ["Sets are", "not a matrix"],
  rounding: ["Rounding", "the format's"],
  ignore: ["Ignore", "no column"],
  accept: ["Warnings overruled", "none"],
  model: ["Model", "default"],
  budgetMs: ["Budget, ms", "auto"],
  seed: ["Seed", "0"],
};

export const ROLE_WORDS: Record<string, string> = {
  id: "Name",
  lat: "Latitude",
  lon: "Longitude",
  latLon: "Latitude, longitude",
  lonLat: "Longitude, latitude",
  source: "From",
  target: "To",
  weight: "Weight or cost",
  direction: "One-way",
  set: "Set",
  element: "Element",
  elements: "List of elements",
  demand: "Demand",
  service: "Service time",
  windows: "Time windows",
  windowStart: "Window start",
  windowEnd: "Window end",
  prize: "Prize",
  skills: "Skills",
};

export const METHOD_NOTES: Record<Method, string> = {
  best: "A search that a network steers.",
  learned: "The network alone, with no search.",
  classical: "The same search on a fixed schedule.",
};

const NAMES = Object.keys(OPTION_WORDS).join("|");
/** A plain word such as "start" is taken for an option only where a message uses it as one. */
const OPTION = new RegExp(
  `(?<=^|\\b(?:[Ss]et|[Rr]aise|[Ll]eave|[Gg]ive|needs|options?|and|or|both) )"(${NAMES})"|(?<=\\b(?:[Ss]et|name it in) )(${NAMES})\\b|"?\\b(noArc|setsAre|roundTrip|budgetMs|speedKmh|timeUnit)\\b"?`,
  "g",
);

export function labelOf(option: string): string {
  return OPTION_WORDS[option]?.[0] ?? option;
}

/** A message of the service, with the page's controls in place of options, flags and routes. */
export function inPageWords(detail: string): string {
  return detail
    .replace(/ \(--[^)]*\)|, or set accept to "[^"]*"[^.]*|, or send a solution as "initial"/g, "")
    .replace(/([Ss])et "roundTrip" to false/g, (_, s) => `${s === "S" ? "T" : "t"}ick “Open path”`)
    .replace(OPTION, (_, ...names) => `“${labelOf(names.find(Boolean))}”`)
    .replace(/” to (true|false)\b|\bor to (true|false)\b/g, (words) =>
      words.replace("true", "yes").replace("false", "no"),
    )
    .replace(/"?\bfields\.(\w+)"?/g, (_, role) => `“${ROLE_WORDS[role] ?? role}”`)
    .replace(/\bwith fields\b/g, "under “How it was read”")
    .replace(/\/solve\/(\w+)/g, (route, name) => (isProblem(name) ? `“${CATALOGUE[name].title}”` : route));
}

/** The options that a message speaks of. */
export function optionsNamedIn(detail: string): string[] {
  return [
    ...new Set(Array.from(detail.matchAll(OPTION), ([, quoted, bare, camel]) => quoted ?? bare ?? camel)),
  ];
}

export function problemNamedIn(detail: string): ProblemName | undefined {
  return /\/solve\/(\w+)/.exec(detail)?.slice(1).find(isProblem);
}

function isProblem(name: string): name is ProblemName {
  return Object.hasOwn(CATALOGUE, name);
}
