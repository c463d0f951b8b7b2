import { type InstanceSet, numbered, published, shapes } from "../support/sets.ts";

const TSPLIB = { format: "tsplib" };

/** linhp318's reference value is for a path with a fixed edge, which is not a plain tour. */
const tsplib = (least: number, most: number): InstanceSet["load"] =>
  published("tsplib", TSPLIB, (row) => numbered(least, most)(row) && row.file !== "linhp318.tsp");

const tours = { problem: "tsp", budgetMs: 1000 } as const;

export const SETS: InstanceSet[] = [
  { ...tours, name: "tsp-small", title: "TSPLIB 50-200", budgetMs: 100, tightMs: 20, load: tsplib(50, 200) },
  { ...tours, name: "tsp-medium", title: "TSPLIB 201-1000", budgetMs: 100, load: tsplib(201, 1000) },
  { ...tours, name: "tsp-large", title: "TSPLIB 1001-6000", load: tsplib(1001, 6000) },
  { ...tours, name: "tsp-huge", title: "TSPLIB larger", load: tsplib(6001, Infinity) },
  { ...tours, name: "tsp-national", title: "National tours", load: published("tsp-national", TSPLIB) },
  {
    ...tours,
    name: "atsp",
    title: "Asymmetric TSPLIB",
    budgetMs: 200,
    load: published("tsplib-atsp", TSPLIB),
  },
  { ...tours, name: "sparse-tours", title: "One-way grids, ladder", load: shapes(/^(one-way-grid|ladder)/) },
  {
    ...tours,
    name: "one-way-tours",
    title: "One-way streets, flow shop, product matrix",
    load: shapes(/^(one-way-streets|flow-shop|product)/),
  },
];
