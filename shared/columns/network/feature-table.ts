/** Differences below this, in the units of the scaled master, are rounding. */
const NOISE = 1e-7;
const LIMIT = 8;

/** The network's input for one side of the graph. Each method adds one feature to every node. */
export class FeatureTable {
  readonly cells: Float32Array;
  private readonly count: number;
  private readonly width: number;
  private filled = 0;

  constructor(count: number, width: number) {
    this.cells = new Float32Array(count * width);
    this.count = count;
    this.width = width;
  }

  /** The same for all nodes. */
  constant(value: number): this {
    const { cells, count, width } = this;
    const cell = bounded(value);
    for (let node = 0, at = this.filled++; node < count; node++, at += width) cells[at] = cell;
    return this;
  }

  /** Linear near zero and ever flatter beyond, like a logarithm but cheaper. */
  soft(numbers: Float64Array, factor = 1): this {
    const { cells, count, width } = this;
    for (let node = 0, at = this.filled++; node < count; node++, at += width) {
      const number = factor * numbers[node];
      cells[at] = bounded(number / Math.sqrt(1 + Math.abs(number)));
    }
    return this;
  }

  /** Against the mean size of the first `among`. */
  relative(numbers: Float64Array, among = this.count, factor = 1): this {
    let sum = 0;
    for (let node = 0; node < among; node++) sum += Math.abs(numbers[node]);
    return this.soft(numbers, factor / (NOISE + sum / among));
  }

  /** 1 where the number is above zero, and else 0. */
  positive(numbers: Float64Array): this {
    const { cells, count, width } = this;
    for (let node = 0, at = this.filled++; node < count; node++, at += width)
      cells[at] = numbers[node] > NOISE ? 1 : 0;
    return this;
  }

  /** The logarithm of a size, the same for all nodes. */
  magnitude(size: number): this {
    return this.constant(Math.log(NOISE + Math.abs(size)) / 4);
  }
}

/** NaN becomes 0. */
function bounded(value: number): number {
  return value > LIMIT ? LIMIT : value < -LIMIT ? -LIMIT : value || 0;
}
