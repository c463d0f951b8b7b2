"""The PySCIPOpt adapter, against SCIP and HiGHS on the whole model."""

import itertools
import math
import os
import random
import unittest

from pyscipopt import Model, quicksum

import scip_pricer
from edgewise import Column
from edgewise.scip import ScipPricer
from shifts import Day
from test_highs import BLOCKS, LINKS, Blocks

URL = os.environ["EDGEWISE_URL"]
CLIENTS, SITES, CAPACITY = 9, 4, 4


def quiet_model(sign=1):
    model = Model()
    model.hideOutput()
    if sign < 0:
        model.setMaximize()
    return model


def bounded(bound):
    return None if math.isinf(bound) else bound


class Scip(unittest.TestCase):
    def test_it_solves_masters_of_either_sense_from_an_infeasible_start(self):
        for seed, exact in itertools.product(range(6), [False, True]):
            with self.subTest(seed=seed, exact=exact):
                blocks = Blocks(seed)
                model = quiet_model(blocks.sign)
                model.addObjoffset(7)
                rows = [model.addCons(max(lower, -1e20) <= (quicksum([]) <= min(upper, 1e20))) for lower, upper in blocks.sides]
                for column in blocks.fixed:
                    variable = model.addVar(obj=column.cost, lb=bounded(column.lower), ub=bounded(column.upper))
                    for row, coef in column.entries().items():
                        model.addConsCoeff(rows[row], variable, coef)
                told = {"convexity": range(LINKS, LINKS + BLOCKS), "exact_pricing": True} if exact else {}
                self.addCleanup(ScipPricer(model, rows, blocks.price, URL, **told).selector.close)
                model.optimize()
                self.assertAlmostEqual(model.getObjVal(), blocks.truth(), 3)

    def test_scip_branches_on_the_variables_that_the_columns_add_up_to(self):
        """A site serves a group of clients. Rows tie each group to binaries that say who is served where."""
        nodes = 0
        for seed, sign in itertools.product(range(3), [1, -1]):
            draw = random.Random(seed)
            groups = [group for size in range(CAPACITY + 1) for group in itertools.combinations(range(CLIENTS), size)]
            costs = [{group: sign * draw.randint(10, 99) * bool(group) for group in groups} for _ in range(SITES)]
            listed = quiet_model(sign)
            uses = {(site, group): listed.addVar(vtype="B", obj=cost) for site in range(SITES) for group, cost in costs[site].items()}
            for client in range(CLIENTS):
                listed.addCons(quicksum(use for (_, group), use in uses.items() if client in group) == 1)
            for site in range(SITES):
                listed.addCons(quicksum(uses[site, group] for group in groups) == 1)
            listed.optimize()

            model = quiet_model(sign)
            serves = [model.addVar(vtype="B") for _ in range(SITES * CLIENTS)]
            rows = [model.addCons(-variable == 0) for variable in serves]
            rows += [model.addCons(quicksum([]) == 1) for _ in range(SITES)]
            rows += [model.addCons(quicksum(serves[client::CLIENTS]) == 1) for client in range(CLIENTS)]
            model.setObjIntegral()
            choices = [[Column(cost, [site * CLIENTS + client for client in group] + [len(serves) + site])
                        for group, cost in costs[site].items()] for site in range(SITES)]

            def price(duals):
                best = [min(own, key=lambda column: sign * column.reduced_cost(duals)) for own in choices]
                return [Column(column.cost, column.rows) for column in best]

            pricer = ScipPricer(model, rows, price, URL, convexity=range(len(serves), len(serves) + SITES), exact_pricing=True)
            self.addCleanup(pricer.selector.close)
            model.optimize()
            self.assertAlmostEqual(model.getObjVal(), listed.getObjVal(), 4)
            nodes += model.getNNodes()
        self.assertGreater(nodes, 12)

    def test_the_example_ends_where_adding_every_column_does(self):
        self.assertAlmostEqual(*[scip_pricer.solve(Day(50, 0), url=url) for url in (URL, None)], 3)
