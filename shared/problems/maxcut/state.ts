import { rowCount, type WeightedAdjacency } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { slowdownOf } from "../common/pace.ts";
import { type Components, findComponents, nodesOf, smallestFirst, subgraph } from "../common/parts.ts";
import { sumByLabel } from "../common/subsets.ts";
import type { SearchState, Stage } from "../stage.ts";
import { describe, type Shape } from "./features.ts";
import type { CutParameters } from "./parameters.ts";
import type { CutReduction } from "./reduce/reducer.ts";
import { type Cut, cutFrom } from "./value.ts";

export type CutStage = Stage<CutState, CutParameters>;

/** What a search needs beside its graph. */
export interface CutSearch {
  parameters: CutParameters;
  random: Random;
  /** Whether its local search is basin hopping, or else annealing. */
  hops: boolean;
}

/** A connected graph as a stage sees it. */
export interface Component {
  readonly graph: WeightedAdjacency;
  best: Cut;
  bound: number;
}

/** Keeps the cut if it is better than the component's best. */
export function offer(component: Component, cut: Cut): void {
  if (cut.value > component.best.value) component.best = cut;
}

const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** The best cut of the kernel, with a value and an upper bound for each component, in whole units. */
export class CutState implements SearchState {
  readonly graph: WeightedAdjacency;
  readonly components: Components;
  readonly sides: Uint8Array;
  readonly random: Random;
  readonly slowdown: number;
  readonly shape: Shape;
  /** Whether basin hopping has beaten annealing here. */
  hops = false;
  /** Whether cycle packing ran out of work, and no other bound has beaten it since. */
  morePackingHelps = false;
  private readonly values: Float64Array;
  private readonly bounds: Float64Array;
  private readonly order: Int32Array;
  private readonly offset: number;
  private readonly kernelBound: number;
  private readonly unit: number;
  /** The component that a stage is working on. */
  private active: { label: number; component: Component } | null = null;

  constructor({ graph, offset, bound }: CutReduction, unit: number, random: Random, work: Work) {
    this.graph = graph;
    this.offset = offset;
    this.kernelBound = bound;
    this.unit = unit;
    this.random = random;
    this.components = findComponents(graph, work);
    this.slowdown = slowdownOf(graph);
    this.shape = describe(graph, work);
    this.order = smallestFirst(this.components);
    this.sides = new Uint8Array(rowCount(graph));
    this.values = new Float64Array(this.order.length).fill(Number.NEGATIVE_INFINITY);
    this.bounds = new Float64Array(this.order.length).fill(
      this.order.length > 1 ? Number.POSITIVE_INFINITY : bound,
    );
  }

  get value(): number {
    const { active, values } = this;
    const gained = active ? active.component.best.value - values[active.label] : 0;
    return (this.offset + total(values) + gained) * this.unit;
  }

  get bound(): number {
    return (this.offset + Math.min(this.kernelBound, total(this.bounds))) * this.unit;
  }

  get closed(): boolean {
    return total(this.values) >= Math.min(this.kernelBound, total(this.bounds));
  }

  /** The numbers of nodes in the components that are still open, ascending. */
  get openSizes(): Int32Array {
    return this.open().map((label) => this.sizeOf(label));
  }

  features(): { size: number } & Record<string, number> {
    return { ...this.shape, hops: +this.hops };
  }

  searchWith(parameters: CutParameters): CutSearch {
    return { parameters, random: this.random, hops: this.hops };
  }

  /** Takes this cut in each component where it is better than the best. Returns whether there was one. */
  adopt(sides: Uint8Array, work: Work): boolean {
    const { graph, components } = this;
    const shares = new Float64Array(sides.length).map((_, node) => cutFrom(graph, sides, node));
    let adopted = false;
    sumByLabel(shares, components.labels, this.values.length).forEach((value, label) => {
      if (value <= this.values[label]) return;
      this.values[label] = value;
      for (const node of nodesOf(components, label)) this.sides[node] = sides[node];
      adopted = true;
    });
    work.spend(15 * sides.length + 2 * graph.targets.length);
    return adopted;
  }

  /** Takes an upper bound for each component, as terms by node that add up to it. */
  tighten(terms: Float64Array): void {
    sumByLabel(terms, this.components.labels, this.bounds.length).forEach((bound, label) => {
      // Halved weights come in triangles, so every cut of a kernel is still a whole number.
      this.bounds[label] = Math.min(this.bounds[label], Math.floor(bound));
    });
  }

  /**
   * Shares the work by size among the open components whose size `fits`. Small ones go first, since they
   * tend to close early and leave their share to the rest.
   */
  eachOpen(
    work: Work,
    improve: (component: Component, work: Work) => void,
    fits: (size: number) => boolean = () => true,
  ): void {
    const { components, sides, values, bounds } = this;
    const labels = this.open().filter((label) => fits(this.sizeOf(label)));
    let nodesLeft = labels.reduce((sum, label) => sum + this.sizeOf(label), 0);
    work.spend(1000 + 60 * this.order.length);
    for (const label of labels) {
      if (work.exhausted) break;
      const nodes = nodesOf(components, label);
      const share = work.share(nodes.length / nodesLeft);
      const graph = subgraph(this.graph, nodes, components.positions, share);
      const best = { sides: new Uint8Array(nodes.length), value: values[label] };
      for (let at = 0; at < nodes.length; at++) best.sides[at] = sides[nodes[at]];
      const component = { graph, best, bound: bounds[label] };
      this.active = { label, component };
      improve(component, share);
      this.active = null;
      for (let at = 0; at < nodes.length; at++) sides[nodes[at]] = component.best.sides[at];
      values[label] = component.best.value;
      bounds[label] = Math.floor(component.bound);
      nodesLeft -= nodes.length;
      work.spend(1000 + 4 * nodes.length);
    }
  }

  private open(): Int32Array {
    return this.order.filter((label) => this.values[label] < this.bounds[label]);
  }

  private sizeOf(label: number): number {
    const { offsets } = this.components.members;
    return offsets[label + 1] - offsets[label];
  }
}
