"""Whole runs against the real service, on a master small enough to list and to solve in plain Python."""

import itertools
import os
import random
import unittest

import edgewise
import released_client

JOBS, MACHINES = 7, 3
ROWS = JOBS + MACHINES
URL = os.environ["EDGEWISE_URL"]


def simplex(columns):
    """The objective, duals and values with every row equal to 1. The first columns must be the identity."""
    table = [[float(row in column.rows) for column in columns] + [1.0] for row in range(ROWS)]
    basis = list(range(ROWS))
    while True:
        duals = [sum(columns[basic].cost * line[row] for basic, line in zip(basis, table)) for row in range(ROWS)]
        entering = next((at for at, column in enumerate(columns) if column.reduced_cost(duals) < -1e-9), None)
        if entering is None:
            values = {basic: line[-1] for basic, line in zip(basis, table)}
            return sum(duals), duals, [values.get(at, 0) for at in range(len(columns))]
        rows = [row for row in range(ROWS) if table[row][entering] > 1e-9]
        leaving = min(rows, key=lambda row: (round(table[row][-1] / table[row][entering], 9), basis[row]))
        pivot = [entry / table[leaving][entering] for entry in table[leaving]]
        table = [[entry - line[entering] * own for entry, own in zip(line, pivot)] for line in table]
        table[leaving], basis[leaving] = pivot, entering


class Loop(unittest.TestCase):
    def run_loop(self, Column, iterate):
        """Each machine takes up to three jobs. Returns the optimum, once `iterate` has reached it."""
        cost = random.Random(1)
        loads = [load for size in range(4) for load in itertools.combinations(range(JOBS), size)]
        choices = [[Column(cost.uniform(5, 9) * len(load), [*load, row]) for load in loads] for row in range(JOBS, ROWS)]
        master = [Column(100, [row]) for row in range(ROWS)]
        optimum = simplex(master + sum(choices, []))[0]
        while True:
            objective, duals, values = simplex(master)
            new, drop = iterate(lambda at: [min(own, key=lambda column: column.reduced_cost(at)) for own in choices],
                                duals, master, values)
            if not new:
                self.assertAlmostEqual(objective, optimum, 4)
                return optimum
            self.assertTrue(all(at >= ROWS for at in drop))
            master = [column for at, column in enumerate(master) if at not in drop] + new

    def test_the_released_client_and_its_loop_still_work(self):
        for package in released_client, edgewise:
            selector = package.Selector(URL, rhs=[1] * ROWS, senses=["="] * ROWS)
            self.addCleanup(selector.close)
            self.run_loop(package.Column, lambda pricer, duals, *master: selector.select(duals, selector.price(pricer, duals), *master))

    def test_exact_pricing_gives_a_bound(self):
        selector = edgewise.Selector(URL, rhs=[1] * ROWS, senses=["="] * ROWS, convexity=range(JOBS, ROWS), exact_pricing=True)
        self.addCleanup(selector.close)
        bounds = []
        optimum = self.run_loop(edgewise.Column, lambda *state: selector.step(*state, stop=bounds.append))
        self.assertTrue(0.9 * optimum < max(bounds) <= optimum + 1e-9)

    def test_the_service_takes_every_field(self):
        selector = edgewise.Selector(URL, rhs=[1, 0], senses=["=", "range"], rhs_upper=[None, 4], sense="max",
                                     max_columns=1, method="classical")
        self.addCleanup(selector.close)
        pool = [edgewise.Column(3, [0], id="poor", features=[0]),
                edgewise.Column(1, [0, 1], [1, 2], upper=2, reduced_cost=7, id="stated", features=[1])]
        master = [edgewise.Column(2, [0], lower=-1, removable=True)]
        self.assertEqual(selector.select([2, 0], pool, master, [1])[0], pool[1:])
        self.assertEqual(selector.answer["ids"], ["stated"])
        mends = edgewise.Column(-50, [0])
        self.assertEqual(selector.farkas_step(lambda ray: [edgewise.Column(9, [1]), mends], [-1, 0]), [mends])
