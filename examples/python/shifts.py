"""The examples' problem: chain a day's timed jobs into shifts of at most eight hours."""

import numpy as np

from edgewise import Column

SHIFT_COST = 600
SHIFT_MINUTES = 480
LONGEST_WAIT = 120


class Day:
    def __init__(self, jobs, seed):
        random = np.random.default_rng(seed)
        self.size = jobs
        self.start = np.sort(random.integers(300, 1320, jobs))
        self.end = self.start + random.integers(20, 60, jobs)
        places = random.uniform(0, 30, (jobs, 2))
        travel = np.rint(np.linalg.norm(places[:, None] - places, axis=2))
        wait = self.start - self.end[:, None] - travel
        # link[i, j] is the cost of doing job j straight after job i.
        self.link = np.where((wait >= 0) & (wait <= LONGEST_WAIT), 2 * travel + wait, np.inf)
        self.before = [np.flatnonzero(np.isfinite(self.link[:, job])) for job in range(jobs)]

    def single_shifts(self):
        return [Column(SHIFT_COST, [job]) for job in range(self.size)]

    def best_shifts(self, prizes):
        """The best shift from each first job and to each last job, if its prizes exceed its cost.

        The best shift of all is among them, so this is exact, and the rest of the pool comes free.
        """
        prizes = np.asarray(prizes)
        # price[last, first] is the least cost, less prizes, of a chain between two jobs.
        price = np.full((self.size, self.size), np.inf)
        previous = np.zeros((self.size, self.size), dtype=int)
        for job, before in enumerate(self.before):
            price[job, job] = SHIFT_COST - prizes[job]
            if before.size:
                firsts = slice(np.searchsorted(self.start, self.end[job] - SHIFT_MINUTES), before[-1] + 1)
                ways = price[before, firsts] + self.link[before, job][:, None]
                best = ways.argmin(axis=0)
                previous[job, firsts] = before[best]
                price[job, firsts] = ways[best, np.arange(best.size)] - prizes[job]

        jobs = range(self.size)
        ends = {*zip(price.argmin(axis=0).tolist(), jobs), *zip(jobs, price.argmin(axis=1).tolist())}
        shifts = []
        for last, first in sorted(ends):
            if price[last, first] < 0:
                chain, cost = [last], SHIFT_COST
                while chain[-1] != first:
                    chain.append(previous.item(chain[-1], first))
                    cost += self.link.item(chain[-1], chain[-2])
                shifts.append(Column(cost, chain))
        return shifts
