"""Branch and price on highspy for the generalized assignment problem. Start the service first.

After Savelsbergh, "A Branch-and-Price Algorithm for the Generalized Assignment Problem", 1997. Each job goes
to one machine, within the machines' capacities. A column is one machine's jobs. A branch forbids pairs of a
machine and a job, which leaves pricing a knapsack. The master starts empty, and Farkas pricing fills it.
"""

import highspy
import numpy as np

from command_line import arguments
from edgewise import Column
from edgewise.highs import HighsMaster

MACHINES = 5


class Assignment:
    """Rows are the jobs, then one convexity row for each machine."""

    def __init__(self, jobs, seed):
        random = np.random.default_rng(seed)
        self.jobs = jobs
        self.size = random.integers(5, 40, (MACHINES, jobs))
        self.cost = 50 - self.size + random.integers(-5, 6, (MACHINES, jobs))
        self.capacity = (0.8 * self.size.sum(axis=1) / MACHINES).astype(int)
        self.allowed = np.ones((MACHINES, jobs), dtype=bool)

    def best_loads(self, duals):
        """Each machine's best set of allowed jobs, by dynamic programming."""
        for machine in range(MACHINES):
            gains = np.array(duals[:self.jobs]) - self.cost[machine]
            best = np.zeros(self.capacity[machine] + 1)
            takes = np.zeros((self.jobs, best.size), dtype=bool)
            for job in np.flatnonzero(self.allowed[machine] & (gains > 0) & (self.size[machine] < best.size)):
                size = self.size[machine, job]
                with_job = best[:-size] + gains[job]
                takes[job, size:] = with_job > best[size:]
                best[size:] = np.maximum(best[size:], with_job)
            load, room = [], best.size - 1
            for job in reversed(range(self.jobs)):
                if takes[job, room]:
                    load.append(job)
                    room -= self.size[machine, job]
            yield Column(self.cost[machine, load].sum(), [*load, self.jobs + machine], data=(machine, load))


def solve(problem, **options):
    """Returns the least cost, each job's machine, and the number of nodes."""
    model = highspy.Highs()
    model.silent()
    rows = problem.jobs + MACHINES
    model.addRows(rows, [1] * rows, [1] * rows, 0, [], [], [])
    master = HighsMaster(model, problem.best_loads, convexity=range(problem.jobs, rows), exact_pricing=True, **options)

    least, machines, nodes = None, None, 0
    stack = [problem.allowed]
    while stack:
        problem.allowed = stack.pop()
        for at, column in enumerate(master.columns):
            model.changeColBounds(at, 0, np.inf if problem.allowed[column.data].all() else 0)
        result = master.solve(cutoff=least, whole_objective=True)
        nodes += 1
        if result.status == "infeasible" or (least is not None and result.bound >= least):
            continue

        share = np.zeros(problem.allowed.shape)
        for column, value in result.used:
            share[column.data] += value
        machine, job = np.unravel_index(np.abs(share - 0.5).argmin(), share.shape)
        if abs(share[machine, job] - 0.5) > 0.5 - 1e-6:
            least, machines = round(result.objective), share.argmax(axis=0).tolist()
            continue
        without, only = problem.allowed.copy(), problem.allowed.copy()
        without[machine, job] = False
        only[:, job] = np.arange(MACHINES) == machine
        stack += [without, only]
    return least, machines, nodes


if __name__ == "__main__":
    jobs, seed, options = arguments(__doc__, 30)
    least, machines, nodes = solve(Assignment(jobs, seed), **options)
    print(f"Optimum {least} after {nodes} nodes. The jobs go to the machines {machines}")
