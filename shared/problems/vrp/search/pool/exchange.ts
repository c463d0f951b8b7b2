import type { Work } from "../../../../support/work.ts";
import type { Instance } from "../../model/instance.ts";
import type { Column } from "./route-pool.ts";

const ENTRY_NS = 3;
const NODE_NS = 100;
/** A gain smaller than this share of a route's cost is rounding error. */
const NOISE = 1e-9;

/**
 * Improves a partition by ejection chains over columns. A column that enters ejects the routes that it
 * overlaps. Their other stops must be covered by further columns, which may eject more, until none is left open.
 * Reduced costs say early which chains cannot pay.
 */
export class Exchange {
  /** The column that serves each stop in the partition. */
  readonly owner: Column[] = [];
  private readonly byStop: Column[][];
  private readonly spare: Int32Array;
  private readonly covered: Uint8Array;
  private readonly ejected: Uint8Array;
  /** The stops of the ejected routes, and the columns that have entered. */
  private readonly loose: number[] = [];
  private readonly entered: Column[] = [];
  private readonly work: Work;
  private nodesLeft = 0;

  /** `columns` are in order of reduced cost, and include those of `plan`. */
  constructor(instance: Instance, columns: Column[], plan: Column[], work: Work) {
    this.work = work;
    this.covered = new Uint8Array(instance.size);
    this.ejected = new Uint8Array(instance.size);
    this.spare = Int32Array.from(instance.kinds, ({ count }) => count);
    this.byStop = Array.from({ length: instance.size }, () => []);
    for (const column of columns) {
      for (const stop of column.stops) this.byStop[stop].push(column);
      work.spend(15 * column.stops.length);
    }
    for (const column of plan) {
      for (const stop of column.stops) this.owner[stop] = column;
      if (column.kind) this.spare[column.kind.index]--;
    }
  }

  /**
   * Looks at no more than `nodes` chains that begin with `column`, and makes the first that pays. A chain may
   * owe at most `credit` in reduced costs. Returns whether a longer look could find more.
   */
  tryFrom(column: Column, nodes: number, credit: number): boolean {
    this.nodesLeft = nodes;
    return this.owner[column.stops[0]] !== column && !this.enter(column, credit, 0) && this.nodesLeft <= 0;
  }

  private enter(column: Column, credit: number, gain: number): boolean {
    const { loose, covered, ejected, owner, spare, entered } = this;
    const before = loose.length;
    let left = credit - Math.max(0, column.reducedCost);
    let gained = gain - column.cost * (1 + NOISE);
    for (const stop of column.stops) {
      covered[stop] = 1;
      if (ejected[stop] === 1) continue;
      const route = owner[stop];
      for (const other of route.stops) ejected[loose[loose.push(other) - 1]] = 1;
      if (route.kind) spare[route.kind.index]++;
      left += Math.max(0, route.reducedCost);
      gained += route.cost;
    }
    if (column.kind) spare[column.kind.index]--;
    entered.push(column);
    this.nodesLeft--;
    const pays = this.complete(left, gained);
    entered.pop();
    for (const stop of column.stops) covered[stop] = 0;
    if (!pays && column.kind) spare[column.kind.index]++;
    while (loose.length > before) {
      const stop = loose.pop() as number;
      const { kind, stops } = owner[stop];
      ejected[stop] = 0;
      if (!pays && kind && stop === stops[0]) spare[kind.index]--;
    }
    if (pays) for (const stop of column.stops) owner[stop] = column;
    return pays;
  }

  /** Branches on the open stop that has the fewest columns left. */
  private complete(credit: number, gain: number): boolean {
    const { covered, spare } = this;
    let fewest: Column[] | null = null;
    let entries = this.loose.length;
    for (let at = this.loose.length - 1; at >= 0 && (fewest === null || fewest.length > 1); at--) {
      const stop = this.loose[at];
      if (covered[stop] === 1) continue;
      const fitting: Column[] = [];
      for (const column of this.byStop[stop]) {
        if (column.reducedCost > credit || fitting.length === fewest?.length) break;
        const { stops } = column;
        let free = 0;
        while (free < stops.length && covered[stops[free]] === 0) free++;
        entries += free + 3;
        if (free === stops.length) fitting.push(column);
      }
      if (fewest === null || fitting.length < fewest.length) fewest = fitting;
    }
    this.work.spend(NODE_NS + ENTRY_NS * entries);
    if (fewest === null) return gain > 0 && this.entered.every(({ kind }) => !kind || spare[kind.index] >= 0);
    return fewest.some((column) => this.nodesLeft > 0 && this.enter(column, credit, gain));
  }
}
