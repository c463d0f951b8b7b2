import type { Parameters } from "../../shared/nn/model.ts";
import type { Gradients } from "./gradients.ts";

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.99;
const EPSILON = 1e-8;
/** One odd batch must not throw the weights far. */
const MAX_GRADIENT_NORM = 5;

/** Adam on plain arrays: for networks this small, a dozen tensor operations a parameter cost more. */
export class Adam {
  private readonly moments = new Map<string, { mean: Float32Array; square: Float32Array }>();
  private steps = 0;

  /** Changes the parameters in place. */
  step(parameters: Parameters, gradients: Gradients, learningRate: number): void {
    let squaredNorm = 0;
    for (const gradient of Object.values(gradients))
      for (const derivative of gradient) squaredNorm += derivative * derivative;
    if (!Number.isFinite(squaredNorm)) throw new RangeError("A gradient is not finite.");
    const clip = Math.min(1, MAX_GRADIENT_NORM / Math.sqrt(squaredNorm));
    this.steps++;
    const rate = (learningRate * Math.sqrt(1 - SQUARE_DECAY ** this.steps)) / (1 - MEAN_DECAY ** this.steps);
    for (const [name, { values }] of Object.entries(parameters)) {
      const moments = this.moments.get(name) ?? {
        mean: new Float32Array(values.length),
        square: new Float32Array(values.length),
      };
      this.moments.set(name, moments);
      const { mean, square } = moments;
      const gradient = gradients[name];
      for (let at = 0; at < values.length; at++) {
        const derivative = gradient[at] * clip;
        mean[at] += (1 - MEAN_DECAY) * (derivative - mean[at]);
        square[at] += (1 - SQUARE_DECAY) * (derivative * derivative - square[at]);
        values[at] -= (rate * mean[at]) / (Math.sqrt(square[at]) + EPSILON);
      }
    }
  }
}
