import type { Tinypool } from "tinypool";
import { createPool } from "../../node/pool.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import type { Example, ReferencedExample } from "./example.ts";
import type { LearnerSetup, Schedule } from "./learner.ts";
import { nothingToLearn } from "./source.ts";

/** A learner on each core. All start a round from the same weights, and their results are averaged. */
export class Learners {
  /** A pool of one for each, since a learner keeps its replay memory. */
  private readonly pools: Tinypool[];

  constructor(count: number) {
    this.pools = Array.from({ length: count }, () => createPool(import.meta.url, "./learner-thread", 1));
  }

  async start(setup: LearnerSetup, native: boolean): Promise<void> {
    await this.each("start", (index) => ({ ...setup, native, seed: setup.seed * 1000 + index + 1 }));
  }

  async reference(examples: Example[]): Promise<ReferencedExample[]> {
    const parts = await this.each<ReferencedExample[]>("reference", (index) => this.partOf(examples, index));
    if (parts.flat().length === 0) throw nothingToLearn();
    return parts.flat();
  }

  /** The greedy policy's ratio on each example. */
  async validate(parameters: Parameters, examples: ReferencedExample[]): Promise<number[]> {
    const task = (index: number) => ({ parameters, examples: this.partOf(examples, index) });
    return (await this.each<number[]>("validate", task)).flat();
  }

  async trainRound(parameters: Parameters, schedule: Schedule): Promise<Parameters> {
    const results = await this.each<Parameters>("trainRound", () => ({ parameters, schedule }));
    const averaged: Parameters = {};
    for (const [name, { shape, values }] of Object.entries(parameters)) {
      const sumAt = (at: number) => results.reduce((total, result) => total + result[name].values[at], 0);
      averaged[name] = { shape, values: values.map((_, at) => sumAt(at) / results.length) };
    }
    return averaged;
  }

  async stop(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.destroy()));
  }

  private each<Result>(name: string, taskOf: (index: number) => unknown): Promise<Result[]> {
    return Promise.all(this.pools.map((pool, index) => pool.run(taskOf(index), { name })));
  }

  private partOf<Item>(items: Item[], index: number): Item[] {
    const size = Math.ceil(items.length / this.pools.length);
    return items.slice(index * size, (index + 1) * size);
  }
}
