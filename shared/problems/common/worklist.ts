/** A first-in, first-out queue that holds each of the items 0 to `capacity - 1` at most once. */
export class Worklist {
  size = 0;
  private head = 0;
  private readonly items: Int32Array;
  private readonly queued: Uint8Array;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity);
    this.queued = new Uint8Array(capacity);
  }

  push(item: number): void {
    if (this.queued[item]) return;
    this.queued[item] = 1;
    const tail = this.head + this.size++;
    this.items[tail < this.items.length ? tail : tail - this.items.length] = item;
  }

  pop(): number {
    const item = this.items[this.head];
    this.head = this.head + 1 < this.items.length ? this.head + 1 : 0;
    this.size--;
    this.queued[item] = 0;
    return item;
  }
}
