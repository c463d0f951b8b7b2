"""Times the highspy example under one rule, and prints the result as JSON.

Arguments: jobs, seed, and a rule: "all", the service's URL, or "blocks,smoothing,above,down_to",
where the last two are the columns a row at which removal starts and stops.
"""

import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "examples" / "python"))

from edgewise_client import Selector
from highspy_loop import solve
from shifts import Day


class Rule(Selector):
    """Disjoint blocks, smoothing and safe removal, as a practitioner would write them in the loop."""

    def __init__(self, blocks, smoothing, above, down_to):
        super().__init__(None)
        self.blocks, self.smoothing, self.above, self.down_to = int(blocks), smoothing, above, down_to
        self.objective_at_removal = float("inf")

    def select(self, duals, candidates, master, values):
        centre = self._advice.get("pricingDuals", duals)
        centre = [self.smoothing * old + (1 - self.smoothing) * new for old, new in zip(centre, duals)]
        self._advice = {"pricingDuals": centre, "blend": self.smoothing}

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


class AddAll(Selector):
    def select(self, duals, candidates, master, values):
        return candidates, []


jobs, seed, rule = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
if rule == "all":
    selector = AddAll(None)
elif rule.startswith("http"):
    selector = Selector(rule, rhs=[1] * jobs, senses=["="] * jobs)
else:
    selector = Rule(*map(float, rule.split(",")))
day = Day(jobs, seed)
started = time.perf_counter()
objective, iterations, master = solve(day, selector)
seconds = time.perf_counter() - started
print(json.dumps({"objective": objective, "iterations": iterations, "master": master, "seconds": seconds}))
