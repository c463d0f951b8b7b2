import { type InstanceSet, published, shapes } from "../support/sets.ts";

const covers = { problem: "setcover", budgetMs: 1000 } as const;

export const SETS: InstanceSet[] = [
  {
    ...covers,
    name: "orlib",
    title: "OR-Library set cover",
    tightMs: 100,
    load: published("orlib-scp", { format: "orlib" }),
  },
  { ...covers, name: "unicost", title: "Unicost set cover", load: published("unicost", {}) },
  { ...covers, name: "rail", title: "Rail", load: published("rail", {}) },
  { ...covers, name: "pace-hs", title: "PACE 2025 hitting sets", load: published("pace2025-hs", {}) },
  { ...covers, name: "sites", title: "Sites and dominating shapes", load: shapes(/^(sites|dominating)/) },
];
