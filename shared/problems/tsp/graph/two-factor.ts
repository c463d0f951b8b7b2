/** Two neighbours for each node. They form one or more subtours, and an edge changes in constant time. */
export class TwoFactor {
  /** Node v is joined to `links[2 * v]` and `links[2 * v + 1]`. */
  readonly links: Int32Array;

  constructor(size: number, neighbour: (node: number, side: number) => number) {
    this.links = new Int32Array(2 * size).map((_, slot) => neighbour(slot >> 1, slot & 1));
  }

  has(a: number, b: number): boolean {
    return this.links[2 * a] === b || this.links[2 * a + 1] === b;
  }

  /** Applies an alternating cycle: cuts path[0]-path[1], adds path[1]-path[2], and so on round to path[0]. */
  exchange(path: number[]): void {
    const { links } = this;
    path.forEach((node, step) => {
      const added = path[(step + (step & 1 ? 1 : path.length - 1)) % path.length];
      links[2 * node + Number(links[2 * node] !== path[step ^ 1])] = added;
    });
  }

  /** Each node's subtour, named by its lowest node. */
  subtours(): Int32Array {
    const { links } = this;
    const names = new Int32Array(links.length / 2).fill(-1);
    for (let first = 0; first < names.length; first++) {
      for (let node = first; names[node] < 0; node = links[2 * node + Number(names[links[2 * node]] >= 0)])
        names[node] = first;
    }
    return names;
  }
}
