import type { MatrixData } from "../graph/instance-data.ts";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { isLetter, type Tokenizer } from "./tokenizer.ts";

/** Which cells a stream of numbers fills, row by row. A triangle fills its mirror image too. */
export interface MatrixLayout {
  part: "full" | "upper" | "lower";
  diagonal: boolean;
}

/** Reads a matrix as a flat stream of numbers, with line breaks anywhere, and checks their count. */
export function readMatrixStream(
  tokens: Tokenizer,
  size: number,
  { part, diagonal }: MatrixLayout,
  limits: Limits,
): MatrixData {
  enforceLimit(limits, "matrixSize", size);
  const claimed = part === "full" ? size * size : (size * (size + (diagonal ? 1 : -1))) / 2;
  const hasNumber = (): boolean => tokens.seek("%#") && !isLetter(tokens.peek());
  // A text too short for the claim gets no matrix: it is read only to count what it does hold.
  const costs = new Float64Array(2 * claimed - 1 <= tokens.remaining ? size * size : 0);
  const gap = diagonal ? 0 : 1;
  let found = 0;
  for (let row = 0; row < size; row++) {
    const end = part === "lower" ? row + 1 - gap : size;
    for (let column = part === "upper" ? row + gap : 0; column < end; column++, found++) {
      if (!hasNumber()) throw tokens.miscount("matrix entries", claimed, found);
      const cost = tokens.number("a matrix entry");
      costs[row * size + column] = cost;
      if (part !== "full") costs[column * size + row] = cost;
    }
  }
  if (hasNumber()) throw tokens.miscount("matrix entries", claimed, claimed + 1);
  return { kind: "matrix", size, costs };
}

export function transposeInPlace({ size, costs }: MatrixData): void {
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      const cost = costs[row * size + column];
      costs[row * size + column] = costs[column * size + row];
      costs[column * size + row] = cost;
    }
  }
}
