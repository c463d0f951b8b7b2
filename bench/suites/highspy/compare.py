"""Times the highspy example under one rule, and prints the result as JSON.

Arguments: jobs, seed, and a rule: "all", the service's URL, or "blocks,smoothing,above,down_to",
where the last two are the columns a row at which removal starts and stops.
"""

import json
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[3] / folder / "python") for folder in ("apps", "examples")]

from edgewise import Selector
from highspy_loop import shift_master
from shifts import Day


class Rule(Selector):
    """Disjoint blocks, smoothing and safe removal, as a practitioner would write them in the loop."""

    def __init__(self, blocks, smoothing, above, down_to):
        super().__init__(None)
        self.blocks, self.smoothing, self.above, self.down_to = int(blocks), smoothing, above, down_to
        self.objective_at_removal = float("inf")

    def step(self, pricer, duals, master, values, stop):
        candidates = [column for column in self.price(pricer, duals) if column.reduced_cost(duals) < -1e-6]
        centre = self.answer.get("pricingDuals", duals)
        centre = [self.smoothing * old + (1 - self.smoothing) * new for old, new in zip(centre, duals)]
        self.answer = {"pricingDuals": centre, "blend": self.smoothing}

        blocks, new = [set() for _ in range(self.blocks)], []
        for column in sorted(candidates, key=lambda column: column.reduced_cost(duals)):
            block = next((block for block in blocks if block.isdisjoint(column.rows)), None)
            if block is not None:
                block.update(column.rows)
                new.append(column)

        if len(master) <= self.above * len(duals) or sum(duals) > self.objective_at_removal - 1e-6:
            return new, []
        self.objective_at_removal = sum(duals)
        ranked = sorted((column.reduced_cost(duals), at) for at, column in enumerate(master))
        return new, sorted(at for price, at in ranked[int(self.down_to * len(duals)):] if price > 1e-6)


jobs, seed, rule = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
master = shift_master(Day(jobs, seed), url=rule if rule.startswith("http") else None)
if rule[0].isdigit():
    master.selector = Rule(*map(float, rule.split(",")))
started = time.perf_counter()
result = master.solve()
seconds = time.perf_counter() - started
print(json.dumps({"objective": result.objective, "iterations": result.solves, "master": master.model.getRunTime(),
                  "seconds": seconds}))
