/**
 * Numbers by text, in open addressing. A `Map` visits each string along a chain, and with 100,000
 * ids those visits miss the cache; here hashes lie in the table, and only the match is visited.
 */
export class TextIndex {
  /** Pairs of a hash and a number + 1, so that zero means free. At most half are in use. */
  private slots = new Int32Array(16);
  private count = 0;
  /** Unknown to callers, so that no body can be built to collide. It never affects a result. */
  private readonly salt = (Math.random() * 2 ** 32) | 0;
  private readonly textOf: (value: number) => string;

  constructor(textOf: (value: number) => string) {
    this.textOf = textOf;
  }

  /** -1 if absent. */
  get(text: string): number {
    const { slots } = this;
    const hash = this.hash(text);
    const mask = slots.length - 2;
    for (let at = hash & mask; slots[at + 1] !== 0; at = (at + 2) & mask) {
      if (slots[at] === hash && this.textOf(slots[at + 1] - 1) === text) return slots[at + 1] - 1;
    }
    return -1;
  }

  /** `text` must be absent. */
  set(text: string, value: number): void {
    const old = this.slots;
    if (4 * ++this.count > old.length) {
      this.slots = new Int32Array(2 * old.length);
      for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) this.place(old[at], old[at + 1]);
    }
    this.place(this.hash(text), value + 1);
  }

  private place(hash: number, stored: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let at = hash & mask;
    while (slots[at + 1] !== 0) at = (at + 2) & mask;
    slots[at] = hash;
    slots[at + 1] = stored;
  }

  private hash(text: string): number {
    let hash = this.salt;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  }
}
