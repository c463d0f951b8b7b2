import { post, send } from "../../support/http.ts";
import { gapPercent, type Instance } from "../../support/sets.ts";

interface Answer {
  objective: number;
  bound: number | null;
  optimal: boolean;
  unserved?: unknown[];
  usedMs: number;
}

export interface Run extends Answer {
  instance: Instance;
  /** In percent of the best known value. */
  gap: number;
  boundGap: number | null;
  /** Wall time, less that of sending and reading the input. */
  solveMs: number;
  wallMs: number;
}

/** Posts instances to a Worker, and refuses answers that cannot be true. */
export class Runner {
  private readonly url: string;
  private readonly seed: number;
  private readonly readingMs = new Map<string, number>();

  constructor(url: string, seed: number) {
    this.url = url;
    this.seed = seed;
  }

  async solveAll(instances: Instance[], budgetMs: number): Promise<Run[]> {
    const runs: Run[] = [];
    for (const instance of instances) runs.push(await this.solve(instance, budgetMs));
    return runs;
  }

  /** Gives the engine time to compile the solver, as it has in a Worker that is in use. */
  async warmUp(instances: Instance[]): Promise<void> {
    for (const instance of [instances[0], instances[instances.length - 1]]) {
      await post(this.route(instance), instance.body(), { ...instance.query, budgetMs: 100 });
    }
  }

  private async solve(instance: Instance, budgetMs: number): Promise<Run> {
    const body = instance.body();
    const readingMs = await this.timeReading(instance, body);
    const query = { ...instance.query, seed: this.seed, budgetMs };
    const { answer, ms } = await post<Answer>(this.route(instance), body, query);
    const gap = gapPercent(instance, answer.objective);
    const boundGap = answer.bound === null ? null : -gapPercent(instance, answer.bound);
    if ((instance.proven && gap < 0) || (boundGap ?? 0) < 0) {
      throw new Error(`${instance.file}: ${answer.objective} with bound ${answer.bound} cannot be true`);
    }
    if (answer.unserved?.length) throw new Error(`${instance.file}: stops were left out`);
    const solveMs = Math.max(0, ms - readingMs);
    console.error(
      `${instance.file} ${budgetMs}: gap ${gap.toFixed(3)}%,`,
      `bound ${boundGap?.toFixed(2) ?? "none"}, counted ${answer.usedMs.toFixed(0)} ms, wall ${solveMs.toFixed(0)} ms`,
    );
    return { ...answer, instance, gap, boundGap, solveMs, wallMs: ms };
  }

  /** A start that names no item of the instance is refused once the input has been read, or sooner. */
  private async timeReading(instance: Instance, body: Uint8Array): Promise<number> {
    let fastest = this.readingMs.get(instance.file);
    if (fastest !== undefined) return fastest;
    fastest = Infinity;
    for (let attempt = 0; attempt < 2; attempt++) {
      const reply = await send(this.route(instance), body, { ...instance.query, initial: "absent" });
      if (!reply.text.includes("absent")) throw new Error(`${instance.file} was not read: ${reply.text}`);
      fastest = Math.min(fastest, reply.ms);
    }
    this.readingMs.set(instance.file, fastest);
    return fastest;
  }

  private route({ set }: Instance): string {
    return `${this.url}/solve/${set.problem}`;
  }
}
