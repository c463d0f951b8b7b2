/** A typed array that grows with what is really read, never with what a header claims. */
export class NumberList<Values extends Int32Array | Float64Array> {
  length = 0;
  values: Values;
  private readonly Kind: new (
    length: number,
  ) => Values;

  constructor(Kind: new (length: number) => Values) {
    this.Kind = Kind;
    // V8 keeps a typed array of up to 64 bytes on its heap, which makes small requests cheap.
    this.values = new Kind(8);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = value;
  }

  finish(): Values {
    // A copy is worth its own memory only when it frees a good part of the original's.
    const nearlyFull = this.length > 4096 && this.length > 0.75 * this.values.length;
    return (nearlyFull ? this.values.subarray(0, this.length) : this.values.slice(0, this.length)) as Values;
  }

  private grow(): void {
    const grown = new this.Kind(Math.max(256, 2 * this.length));
    grown.set(this.values);
    this.values = grown;
  }
}
