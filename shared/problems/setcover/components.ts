/** Parts of a cover that share no element are searched one by one. A proof of each is far easier than of all at once. */
import { type Adjacency, rowCount, transpose } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { type Components, findComponents, nodesOf, smallestFirst } from "../common/parts.ts";
import { toFlags, valuesAt } from "../common/subsets.ts";
import type { SearchContext } from "../stage.ts";
import { pricingAt } from "./bound/relaxation.ts";
import { bipartiteGraph } from "./instance.ts";
import type { SetCoverParameters } from "./parameters.ts";
import { SEARCHES } from "./schedule.ts";
import type { CoverState } from "./state.ts";

interface Part {
  state: CoverState;
  /** Each set's number in the kernel. */
  sets: Int32Array;
}

export function searchByComponents(
  whole: CoverState,
  context: SearchContext<SetCoverParameters>,
  work: Work,
): void {
  const parts = whole.closed || work.exhausted ? null : split(whole, context.parameters, work);
  if (!parts) {
    context.run(SEARCHES, whole, work);
    return;
  }
  const total = (among: Part[], read: (state: CoverState) => number): number =>
    among.reduce((sum, { state }) => sum + read(state), 0);
  const sizeOf = ({ instance }: CoverState): number => instance.columns.targets.length;
  let [cost, lower] = [whole.cost, total(parts, (state) => state.lower)];
  // A part that is proven early leaves its share to the others, so small ones go first.
  for (
    let open = parts;
    open.length > 0 && !work.exhausted;
    open = open.filter(({ state }) => !state.closed)
  ) {
    let left = total(open, sizeOf);
    for (const { state } of open) {
      state.others = { cost: cost - state.cost, lower: lower - state.lower };
      context.run(SEARCHES, state, work.share(sizeOf(state) / left));
      [cost, lower] = [state.others.cost + state.cost, state.others.lower + state.lower];
      left -= sizeOf(state);
      work.spend(1000);
    }
  }
  whole.offer(
    Int32Array.from(parts.flatMap(({ state, sets }) => Array.from(state.best, (set) => sets[set]))),
  );
  whole.raiseBound(lower);
  whole.replacedStart = 2 * total(parts, (state) => +state.replacedStart * sizeOf(state)) > sizeOf(whole);
}

/** Smallest first. Null if there is one part, or too many for the work. */
function split(whole: CoverState, { leastPartMs }: SetCoverParameters, work: Work): Part[] | null {
  const { instance } = whole;
  work.spend(5 * instance.columns.targets.length);
  const components = findComponents(bipartiteGraph(instance), work);
  const count = rowCount(components.members);
  if (count === 1 || count * leastPartMs > work.remainingMs) return null;
  const chosen = toFlags(whole.best, instance.costs.length);
  return Array.from(smallestFirst(components), (part) => partOf(whole, chosen, components, part, work));
}

function partOf(
  whole: CoverState,
  chosen: Uint8Array,
  components: Components,
  part: number,
  work: Work,
): Part {
  const { offsets, targets } = whole.instance.columns;
  const setCount = chosen.length;
  const nodes = nodesOf(components, part);
  const sets = nodes.filter((node) => node < setCount);
  const elements = nodes.subarray(sets.length).map((node) => node - setCount);
  const starts = new Int32Array(sets.length + 1);
  sets.forEach((set, at) => {
    starts[at + 1] = starts[at] + offsets[set + 1] - offsets[set];
  });
  const columns: Adjacency = { offsets: starts, targets: new Int32Array(starts[sets.length]) };
  sets.forEach((set, at) => {
    for (let entry = offsets[set], end = starts[at]; entry < offsets[set + 1]; entry++) {
      columns.targets[end++] = components.positions[setCount + targets[entry]] - sets.length;
    }
  });
  work.spend(10_000 + 50 * nodes.length + 6 * columns.targets.length);
  const instance = {
    columns,
    rows: transpose(columns, elements.length),
    costs: valuesAt(whole.instance.costs, sets),
  };
  const iterate = {
    prices: valuesAt(whole.pricing.prices, elements),
    amounts: valuesAt(whole.pricing.amounts, sets),
  };
  const start = sets.filter((set) => chosen[set]).map((set) => components.positions[set]);
  return { sets, state: whole.part(instance, start, pricingAt(instance, iterate, work)) };
}
