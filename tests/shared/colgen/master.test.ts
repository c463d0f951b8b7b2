import { expect, it, onTestFinished, vi } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { Master } from "../../../shared/colgen/master.ts";

async function twoRowMaster(columns) {
  const master = new Master(await loadHighs(), { rhs: [1, 1], senses: ["=", "="] });
  onTestFinished(() => master.dispose());
  master.add(columns);
  return master;
}

it("reaches the optimum although both the warm and the first fresh solve give up", async () => {
  const master = await twoRowMaster([
    { cost: 2, rows: [0] },
    { cost: 2, rows: [1] },
    { cost: 3, rows: [0, 1] },
  ]);
  vi.spyOn(master, "run").mockReturnValueOnce(0).mockReturnValueOnce(0);
  expect(master.solve().objective).toBe(3);
});

it("has no solution while a row has no column", async () => {
  expect((await twoRowMaster([{ cost: 2, rows: [0] }])).trySolve()).toBeNull();
});
