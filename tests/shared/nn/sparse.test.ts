import * as tf from "@tensorflow/tfjs-core";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { outputsOf, runner } from "../../../shared/nn/kernels.ts";
import { productWith } from "../../../shared/nn/sparse.ts";
import { Random } from "../../../shared/support/random.ts";

beforeAll(startNodeBackend);

const WIDTH = 2;
const COLUMNS = 5;

/** Small whole numbers keep float32 sums exact. */
function expectPlainProduct(rowLengths, weighted, scaled, random) {
  const whole = (count) => new Float32Array(count).map(() => random.between(-3, 3));
  const rows = rowLengths.flatMap((length, row) => Array(length).fill(row));
  const offsets = new Int32Array(rowLengths.length + 1);
  for (const [row, length] of rowLengths.entries()) offsets[row + 1] = offsets[row] + length;
  const targets = Int32Array.from(rows, () => random.below(COLUMNS));
  const weights = weighted ? whole(rows.length) : null;
  const rowScales = scaled ? whole(rowLengths.length) : null;
  const [x, upstream] = [whole(COLUMNS * WIDTH), whole(rowLengths.length * WIDTH)];
  const [product, gradient] = [Array(upstream.length).fill(0), Array(x.length).fill(0)];
  rows.forEach((row, entry) => {
    const factor = (weights?.[entry] ?? 1) * (rowScales?.[row] ?? 1);
    for (let at = 0; at < WIDTH; at++) {
      product[row * WIDTH + at] += factor * x[targets[entry] * WIDTH + at];
      gradient[targets[entry] * WIDTH + at] += factor * upstream[row * WIDTH + at];
    }
  });
  const matrix = { offsets, targets, columnCount: COLUMNS, weights, rowScales };
  const held = tf.backend().numDataIds();
  const direct = outputsOf(() => productWith(matrix)(runner.constant(x, [COLUMNS, WIDTH])));
  expect(Array.from(direct, (number) => number + 0)).toEqual(product);
  expect(tf.backend().numDataIds()).toBe(held);
  tf.tidy(() => {
    const { value, grad } = tf.valueAndGrad((input) => productWith(matrix)(input))(
      tf.tensor2d(x, [COLUMNS, WIDTH]),
      tf.tensor2d(upstream, [rowLengths.length, WIDTH]),
    );
    expect(Array.from(value.dataSync(), (number) => number + 0)).toEqual(product);
    expect(Array.from(grad.dataSync(), (number) => number + 0)).toEqual(gradient);
  });
}

test("the product and its gradient equal plain loops, with empty rows anywhere", () => {
  const rowLengths = fc.array(fc.constantFrom(0, 0, 1, 4), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(rowLengths, fc.boolean(), fc.boolean(), fc.nat(), (lengths, weighted, scaled, seed) =>
      expectPlainProduct(lengths, weighted, scaled, new Random(seed)),
    ),
    { seed: 1 },
  );
});

test("a weighted product that spans several blocks is the same", () => {
  expectPlainProduct([0, 20_000, 20_000, 0, 40_000, 3, 0], true, true, new Random(1));
});

test.for([-1, COLUMNS])(
  "the index %i is refused before it reaches wasm, and the failed pass leaves nothing behind",
  (index) => {
    const matrix = { offsets: Int32Array.of(0, 2), targets: Int32Array.of(0, index), columnCount: COLUMNS };
    const held = tf.backend().numDataIds();
    const forward = () => {
      const x = runner.constant(new Float32Array(COLUMNS), [COLUMNS, 1]);
      return productWith({ ...matrix, weights: Float32Array.of(1, 1) })(x);
    };
    expect(() => outputsOf(forward)).toThrow("out of range");
    expect(tf.backend().numDataIds()).toBe(held);
  },
);
