import { extname } from "node:path";
import { type Case, type InstanceSet, published, shapes } from "../support/sets.ts";

const DIMACS = { format: "dimacs" };
const NETWORK_FORMATS: Record<string, string> = { ".graph": "metis", ".mtx": "mtx", ".txt": "edgelist" };

/** The reference values are for graphs without loops, which the edge lists have. */
async function networks(data: string): Promise<Case[]> {
  const cases = await published("networks", (file) => ({ format: NETWORK_FORMATS[extname(file)] }))(data);
  const loopless = ({ body }: Case) => Buffer.from(String(body()).replace(/^(\d+)[ \t]+\1\r?\n/gm, ""));
  return cases.map((one) => (one.query.format === "edgelist" ? { ...one, body: () => loopless(one) } : one));
}

const covers = { problem: "mvc", budgetMs: 1000 } as const;

export const SETS: InstanceSet[] = [
  { ...covers, name: "bhoslib", title: "BHOSLIB", load: published("bhoslib", DIMACS) },
  { ...covers, name: "dimacs", title: "DIMACS complements", load: published("dimacs-complement", DIMACS) },
  { ...covers, name: "pace", title: "PACE 2019", load: published("pace2019-vc", DIMACS) },
  { ...covers, name: "networks", title: "Networks, without loops", load: networks },
  {
    ...covers,
    name: "weighted-covers",
    title: "Labels and weighted shapes",
    load: shapes(/^(labels|weighted)/),
  },
  {
    ...covers,
    problem: "clique",
    name: "weighted-clique",
    title: "Weighted cliques",
    load: published("weighted-clique", DIMACS),
  },
];
