/** A left-looking sparse Cholesky factorisation, which ends in a tiled dense block. */
import { type Adjacency, rowCount, transpose, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { Elimination } from "./minimum-degree.ts";

/** A multiply-add in the dense block, and in a sparse column. */
const DENSE_NS = 0.3;
const SPARSE_NS = 1.2;
/** The dense block is factored in tiles of this many rows and columns, which `subtractProducts` spells out. */
const TILE = 3;

/** The size of the largest dense block that this many milliseconds can factor. */
export function affordableBlock(milliseconds: number): number {
  return Math.cbrt((6 * milliseconds * 1e6) / DENSE_NS);
}

/** Tests whether a graph's weights, with a given diagonal, make a positive definite matrix. */
export class Cholesky {
  /** What a test costs at most. */
  readonly costMs: number;
  private readonly graph: WeightedAdjacency;
  private readonly plan: Elimination;
  /** For each place, the sparse columns with an entry there. */
  private readonly rows: Adjacency;
  /** The sparse columns' entries, and each one's first entry that no later column has used. */
  private readonly values: Float64Array;
  private readonly cursors: Int32Array;
  /** The column in hand, by place. */
  private readonly column: Float64Array;
  /** The dense block's lower triangle, row by row, padded to whole tiles. */
  private readonly block: Float64Array;
  private readonly blockSize: number;

  constructor(graph: WeightedAdjacency, plan: Elimination) {
    const { offsets, targets } = plan.columns;
    const size = rowCount(graph);
    const sparse = offsets.length - 1;
    this.graph = graph;
    this.plan = plan;
    this.rows = transpose(plan.columns, size);
    this.values = new Float64Array(targets.length);
    this.cursors = new Int32Array(sparse);
    const blockSize = TILE * Math.ceil((size - sparse) / TILE);
    this.blockSize = blockSize;
    this.column = new Float64Array(sparse + blockSize);
    this.block = new Float64Array(rowStart(blockSize));
    let costNs = 2000 + 40 * size + 2 * graph.targets.length + 15 * targets.length;
    for (let at = 0; at < sparse; at++) costNs += (SPARSE_NS * (offsets[at + 1] - offsets[at]) ** 2) / 2;
    this.costMs = (costNs + blockSize ** 2 * (6 + (DENSE_NS * blockSize) / 6)) / 1e6;
  }

  isDefinite(diagonal: Float64Array, work: Work): boolean {
    work.spend(this.costMs * 1e6);
    this.cursors.set(this.plan.columns.offsets.subarray(0, -1));
    for (let place = 0; place < this.column.length; place++) {
      if (place < diagonal.length) this.gather(place, diagonal);
      else this.column[place] = 1;
      if (place >= this.cursors.length) this.storeDense(place);
      else if (!this.storeSparse(place)) return false;
    }
    for (let row = 0; row < this.blockSize; row += TILE) if (!factorRows(this.block, row)) return false;
    return true;
  }

  /** Fills `column` from this place on with the matrix, less what the sparse columns account for. */
  private gather(place: number, diagonal: Float64Array): void {
    const { graph, column, values, cursors, rows } = this;
    const { places, order, columns } = this.plan;
    const node = order[place];
    column[place] = diagonal[node];
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1]; entry++) {
      if (places[graph.targets[entry]] > place) column[places[graph.targets[entry]]] = graph.weights[entry];
    }
    const { offsets, targets } = columns;
    for (let at = rows.offsets[place]; at < rows.offsets[place + 1]; at++) {
      const earlier = rows.targets[at];
      const first = cursors[earlier]++;
      const end = offsets[earlier + 1];
      const factor = values[first];
      for (let entry = first; entry < end; entry++) column[targets[entry]] -= factor * values[entry];
    }
  }

  /** This and `storeDense` leave zeros behind in `column`. */
  private storeSparse(place: number): boolean {
    const { column, values } = this;
    const { offsets, targets } = this.plan.columns;
    const pivot = Math.sqrt(column[place]);
    column[place] = 0;
    for (let entry = offsets[place]; entry < offsets[place + 1]; entry++) {
      values[entry] = column[targets[entry]] / pivot;
      column[targets[entry]] = 0;
    }
    return pivot > 0;
  }

  private storeDense(place: number): void {
    const { column, block } = this;
    const sparse = this.cursors.length;
    for (let row = place; row < column.length; row++) {
      block[rowStart(row - sparse) + place - sparse] = column[row];
      column[row] = 0;
    }
  }
}

function rowStart(row: number): number {
  return (row * (row + 1)) >> 1;
}

/** Factors the tiles of these rows, left to right. False if a pivot is not positive. */
function factorRows(block: Float64Array, firstRow: number): boolean {
  for (let firstColumn = 0; firstColumn < firstRow; firstColumn += TILE) {
    subtractProducts(block, firstRow, firstColumn);
    finishTile(block, firstRow, firstColumn, firstColumn);
  }
  finishTile(block, firstRow, firstRow, 0);
  // A pivot that fails makes each later one NaN.
  return block[rowStart(firstRow + TILE) - 1] > 0;
}

/** Subtracts the products of the columns from `from` on, and divides by the pivots. */
function finishTile(block: Float64Array, firstRow: number, firstColumn: number, from: number): void {
  for (let row = firstRow; row < firstRow + TILE; row++) {
    const own = rowStart(row);
    for (let column = firstColumn; column < firstColumn + TILE && column <= row; column++) {
      const other = rowStart(column);
      let value = block[own + column];
      for (let at = from; at < column; at++) value -= block[own + at] * block[other + at];
      block[own + column] = column < row ? value / block[other + column] : Math.sqrt(value);
    }
  }
}

/** Subtracts the products of all columns left of a tile. Nine sums at once keep the multipliers busy. */
function subtractProducts(block: Float64Array, row: number, column: number): void {
  const a = rowStart(row);
  const b = rowStart(row + 1);
  const c = rowStart(row + 2);
  const x = rowStart(column);
  const y = rowStart(column + 1);
  const z = rowStart(column + 2);
  let ax = 0;
  let ay = 0;
  let az = 0;
  let bx = 0;
  let by = 0;
  let bz = 0;
  let cx = 0;
  let cy = 0;
  let cz = 0;
  for (let at = 0; at < column; at++) {
    const atX = block[(x + at) | 0];
    const atY = block[(y + at) | 0];
    const atZ = block[(z + at) | 0];
    const atA = block[(a + at) | 0];
    ax += atA * atX;
    ay += atA * atY;
    az += atA * atZ;
    const atB = block[(b + at) | 0];
    bx += atB * atX;
    by += atB * atY;
    bz += atB * atZ;
    const atC = block[(c + at) | 0];
    cx += atC * atX;
    cy += atC * atY;
    cz += atC * atZ;
  }
  subtractThree(block, a + column, ax, ay, az);
  subtractThree(block, b + column, bx, by, bz);
  subtractThree(block, c + column, cx, cy, cz);
}

function subtractThree(block: Float64Array, at: number, first: number, second: number, third: number): void {
  block[at] -= first;
  block[at + 1] -= second;
  block[at + 2] -= third;
}
