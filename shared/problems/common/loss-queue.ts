/**
 * The chosen items of a cover, by how little dropping them loses for each unit of cost, and then by age.
 * Only a fall in a loss has to be reported: a rise is noticed when the item reaches the top.
 */
export class LossQueue {
  size = 0;
  private readonly items: Int32Array;
  /** One more than an item's place, or 0. */
  private readonly places: Int32Array;
  private readonly keys: Float64Array;
  private readonly ages: Float64Array;

  /** An item's age may change only while it is out of the queue. */
  constructor(ages: Float64Array) {
    this.items = new Int32Array(ages.length);
    this.places = new Int32Array(ages.length);
    this.keys = new Float64Array(ages.length);
    this.ages = ages;
  }

  /** Adds the item, or lowers its key. */
  offer(item: number, key: number): void {
    if (this.places[item] === 0) this.rise(item, key, this.size++);
    else if (key < this.keys[this.places[item] - 1]) this.rise(item, key, this.places[item] - 1);
  }

  /** Takes out the item of least `losses[item] / costs[item]`, or gives -1. Items past `limit` drop out. */
  take(losses: Int32Array | Float64Array, costs: Float64Array, limit: number): number {
    while (this.size > 0) {
      const item = this.items[0];
      const key = losses[item] / costs[item];
      const current = key <= this.keys[0];
      if (current || key > limit) {
        this.places[item] = 0;
        if (--this.size > 0) this.sink(this.items[this.size], this.keys[this.size]);
        if (current) return item;
      } else this.sink(item, key);
    }
    return -1;
  }

  clear(): void {
    while (this.size > 0) this.places[this.items[--this.size]] = 0;
  }

  private rise(item: number, key: number, from: number): void {
    const { items, keys, ages } = this;
    let place = from;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (keys[parent] < key || (keys[parent] === key && ages[items[parent]] <= ages[item])) break;
      this.put(items[parent], keys[parent], place);
      place = parent;
    }
    this.put(item, key, place);
  }

  private sink(item: number, key: number): void {
    const { items, keys, ages, size } = this;
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      const right = child + 1;
      if (
        right < size &&
        (keys[right] < keys[child] ||
          (keys[right] === keys[child] && ages[items[right]] < ages[items[child]]))
      ) {
        child = right;
      }
      if (key < keys[child] || (key === keys[child] && ages[item] <= ages[items[child]])) break;
      this.put(items[child], keys[child], place);
      place = child;
    }
    this.put(item, key, place);
  }

  private put(item: number, key: number, place: number): void {
    this.items[place] = item;
    this.keys[place] = key;
    this.places[item] = place + 1;
  }
}
