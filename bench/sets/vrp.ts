import { type InstanceSet, numbered, published } from "../support/sets.ts";

const routing = { problem: "vrp", budgetMs: 1000 } as const;
const UNROUNDED = { rounding: "none" };

/** These folders also list values for another objective, and bounds. */
const byDistance = (folder: string): InstanceSet["load"] =>
  published(folder, {}, ({ kind }) => kind?.endsWith("distance-trunc1") ?? false);

export const SETS: InstanceSet[] = [
  { ...routing, name: "solomon", title: "Solomon, 100 stops", tightMs: 50, load: byDistance("solomon-100") },
  {
    ...routing,
    name: "homberger",
    title: "Gehring and Homberger, 200 stops",
    load: byDistance("homberger-200"),
  },
  {
    ...routing,
    name: "homberger-400",
    title: "Gehring and Homberger, 400 stops",
    load: byDistance("homberger-400"),
  },
  { ...routing, name: "cvrp", title: "X, up to 400 stops", load: published("cvrp-x", {}, numbered(0, 401)) },
  {
    ...routing,
    name: "cvrp-large",
    title: "X, larger",
    load: published("cvrp-x", {}, numbered(402, Infinity)),
  },
  { ...routing, name: "ortec", title: "ORTEC, real roads", load: published("ortec", {}) },
  { ...routing, name: "mixed-fleet", title: "Mixed fleets", load: published("vrp-mixed-fleet", UNROUNDED) },
  { ...routing, name: "multi-depot", title: "Several depots", load: published("vrp-multi-depot", UNROUNDED) },
];
