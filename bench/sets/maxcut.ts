import { type InstanceSet, numbered, published, shapes } from "../support/sets.ts";

const GSET = { format: "gset" };
const cuts = { problem: "maxcut", budgetMs: 1000 } as const;

export const SETS: InstanceSet[] = [
  { ...cuts, name: "gset", title: "Gset 1-54", load: published("gset", GSET, numbered(1, 54)) },
  {
    ...cuts,
    name: "gset-large",
    title: "Gset larger",
    load: published("gset", GSET, numbered(55, Infinity)),
  },
  {
    ...cuts,
    name: "optsicom",
    title: "Optsicom",
    budgetMs: 50,
    tightMs: 5,
    load: published("optsicom", GSET),
  },
  { ...cuts, name: "biqmac-cut", title: "Biq Mac cuts", budgetMs: 300, load: published("biqmac-cut", GSET) },
  {
    problem: "qubo",
    name: "biqmac-qubo",
    title: "Biq Mac QUBOs",
    budgetMs: 300,
    load: published("biqmac-qubo", { format: "biqmac" }),
  },
  {
    ...cuts,
    name: "hub-cuts",
    title: "Segmentation and assignment shapes",
    load: shapes(/^(segmentation|assignment)/),
  },
];
