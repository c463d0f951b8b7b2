/** How many gaps a city remembers. More of them make it rarer that it must look at all gaps again. */
const DEPTH = 4;
const NO_GAP = -1;

/** For each city, its cheapest few gaps in order; and for each gap, the cities that listed it. */
export class GapLists {
  /** Rank by rank, so that each rank is one array over the cities. */
  private readonly gaps: Int32Array;
  private readonly costs: Float64Array;
  /** A city lists every gap that it was offered for less than this. */
  private readonly limits: Float64Array;
  /** The cost that more gaps shared than the city could list, or NaN. */
  private readonly tiedCosts: Float64Array;
  private readonly listedBy: number[][];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
    this.gaps = new Int32Array(DEPTH * size).fill(NO_GAP);
    this.costs = new Float64Array(DEPTH * size).fill(Number.POSITIVE_INFINITY);
    this.limits = new Float64Array(size).fill(Number.POSITIVE_INFINITY);
    this.tiedCosts = new Float64Array(size).fill(Number.NaN);
    this.listedBy = Array.from({ length: size + 1 }, () => []);
  }

  /** Live views of each city's gap of that rank, and of what it adds to the tour there. */
  atRank(rank: number): [gaps: Int32Array, costs: Float64Array] {
    const [from, to] = [rank * this.size, (rank + 1) * this.size];
    return [this.gaps.subarray(from, to), this.costs.subarray(from, to)];
  }

  /** Returns whether the city lists the gap. */
  offer(city: number, gap: number, cost: number): boolean {
    const { gaps, costs, size } = this;
    if (cost > this.limits[city] || (cost === this.limits[city] && cost !== this.tiedCosts[city]))
      return false;
    let slot = (DEPTH - 1) * size + city;
    this.limits[city] = Math.min(this.limits[city], Math.max(cost, costs[slot]));
    if (cost >= costs[slot]) {
      if (cost === costs[city]) this.tiedCosts[city] = cost;
      return false;
    }
    for (; slot >= size && costs[slot - size] > cost; slot -= size) {
      gaps[slot] = gaps[slot - size];
      costs[slot] = costs[slot - size];
    }
    gaps[slot] = gap;
    costs[slot] = cost;
    this.listedBy[gap].push(city);
    return true;
  }

  /** Takes the gap off every list, and returns the cities that had it. */
  withdraw(gap: number): number[] {
    const listedBy = this.listedBy[gap].filter((city) => this.remove(city, gap));
    this.listedBy[gap] = [];
    return listedBy;
  }

  /** Whether the city has more cheapest gaps than it can list, as a repeated point has. */
  isTied(city: number): boolean {
    return this.costs[city] === this.tiedCosts[city];
  }

  /** Whether a gap that the city turned down may now be one of its cheapest two. */
  isShort(city: number): boolean {
    return this.costs[this.size + city] > this.limits[city];
  }

  clear(city: number): void {
    for (let slot = city; slot < this.gaps.length; slot += this.size) this.vacate(slot);
    this.limits[city] = Number.POSITIVE_INFINITY;
  }

  private remove(city: number, gap: number): boolean {
    const { gaps, costs, size } = this;
    let slot = city;
    while (slot < gaps.length && gaps[slot] !== gap) slot += size;
    if (slot >= gaps.length) return false;
    for (; slot + size < gaps.length; slot += size) {
      gaps[slot] = gaps[slot + size];
      costs[slot] = costs[slot + size];
    }
    this.vacate(slot);
    return true;
  }

  private vacate(slot: number): void {
    this.gaps[slot] = NO_GAP;
    this.costs[slot] = Number.POSITIVE_INFINITY;
  }
}
