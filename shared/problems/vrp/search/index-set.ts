import { sequence } from "../../../graph/adjacency.ts";

/** A set of small numbers. `items` lists the `size` members, and then all the others. */
export class IndexSet {
  readonly items: Int32Array;
  size = 0;
  private readonly positions: Int32Array;

  constructor(capacity: number) {
    this.items = sequence(capacity);
    this.positions = sequence(capacity);
  }

  has(item: number): boolean {
    return this.positions[item] < this.size;
  }

  add(item: number): void {
    if (!this.has(item)) this.move(item, this.size++);
  }

  delete(item: number): void {
    if (this.has(item)) this.move(item, --this.size);
  }

  private move(item: number, position: number): void {
    const { items, positions } = this;
    const other = items[position];
    items[positions[item]] = other;
    positions[other] = positions[item];
    items[position] = item;
    positions[item] = position;
  }
}
