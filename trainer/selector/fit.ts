import { type BipartiteShape, bipartiteForward } from "../../shared/nn/bipartite.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import type { Random } from "../../shared/support/random.ts";
import { Adam } from "../runtime/adam.ts";
import { type Gradients, lossAndGradients } from "../runtime/gradients.ts";
import type { Example } from "./example.ts";
import { lossOf, positiveWeight } from "./loss.ts";

const BATCH = 4;
/** More passes than this over a small log would only learn it by heart. */
const MAX_EPOCHS = 60;

export interface FitOptions {
  shape: BipartiteShape;
  random: Random;
  learningRate: number;
  /** The share of the allotted time that has gone. */
  elapsed(): number;
}

/** Changes the parameters in place. The learning rate falls to zero as time or the epochs run out. */
export function fit(parameters: Parameters, runs: Example[][], options: FitOptions): void {
  const { shape, random, learningRate, elapsed } = options;
  const lessons = runs.flatMap((run) => {
    const weight = positiveWeight(run);
    return run.map((example) => ({ graph: example.graph, loss: lossOf(example, weight) }));
  });
  const adam = new Adam();
  for (let seen = 0, done = 0; done < 1; done = Math.max(elapsed(), seen / (MAX_EPOCHS * lessons.length))) {
    const total: Gradients = {};
    for (let drawn = 0; drawn < BATCH; drawn++, seen++) {
      if (seen % lessons.length === 0) random.shuffle(lessons);
      const lesson = lessons[seen % lessons.length];
      const { gradients } = lossAndGradients(
        parameters,
        (tensors) => bipartiteForward(lesson.graph, shape, tensors),
        lesson.loss,
      );
      for (const [name, derivatives] of Object.entries(gradients)) {
        total[name] ??= new Float32Array(derivatives.length);
        const sum = total[name];
        for (let at = 0; at < derivatives.length; at++) sum[at] += derivatives[at] / BATCH;
      }
    }
    adam.step(parameters, total, learningRate * (1 - done));
  }
}
