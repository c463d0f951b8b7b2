"""The PySCIPOpt adapter, against SCIP and HiGHS on the whole model."""

import itertools
import math
import os
import random
import unittest

from pyscipopt import SCIP_RESULT, Branchrule, Model, quicksum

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


def site_costs(seed, sign):
    """What each site pays to serve each group of clients, and the optimum with every such column listed."""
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
    return costs, listed.getObjVal()


class SiteBranching(Branchrule):
    """Once the root is solved, adds variables that say whether a site serves a client, and branches on those."""

    def branchexeclp(self, allowaddcons):
        if self.pairs:
            self.model.branchVar(min(self.pairs.values(), key=lambda variable: abs(variable.getLPSol() - 0.5)))
            return {"result": SCIP_RESULT.BRANCHED}
        for pair in itertools.product(range(SITES), range(CLIENTS)):
            serving = [variable for column, variable in zip(self.pricer.columns, self.pricer.variables) if pair in column.data]
            self.pairs[pair] = self.model.addVar(vtype="B")
            self.pricer.add_row(self.model.addCons(quicksum(serving) - self.pairs[pair] == 0))
        return {"result": SCIP_RESULT.CONSADDED}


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
            costs, truth = site_costs(seed, sign)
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
            self.assertAlmostEqual(model.getObjVal(), truth, 4)
            nodes += model.getNNodes()
        self.assertGreater(nodes, 12)

    def test_a_branching_rule_adds_rows_and_variables(self):
        nodes = 0
        for seed in range(4):
            costs, truth = site_costs(seed, 1)
            model, rule = quiet_model(), SiteBranching()
            rows, rule.pairs = [model.addCons(quicksum([]) == 1) for _ in range(CLIENTS + SITES)], {}

            def column_of(site, group):
                own = {(site, client) for client in group}
                branches = [at for at, pair in enumerate(rule.pairs, CLIENTS + SITES) if pair in own]
                return Column(costs[site][group], [*group, CLIENTS + site, *branches], data=own)

            def price(duals):
                return [min((column_of(site, group) for group in costs[site]), key=lambda column: column.reduced_cost(duals))
                        for site in range(SITES)]

            rule.pricer = ScipPricer(model, rows, price, URL, vtype="I", convexity=range(CLIENTS, CLIENTS + SITES), exact_pricing=True)
            self.addCleanup(rule.pricer.selector.close)
            model.includeBranchrule(rule, "sites", "", priority=10**6, maxdepth=-1, maxbounddist=1)
            model.optimize()
            self.assertAlmostEqual(model.getObjVal(), truth, 4)
            nodes += model.getNNodes()
        self.assertGreater(nodes, 8)

    def test_the_example_ends_where_adding_every_column_does(self):
        self.assertAlmostEqual(*[scip_pricer.solve(Day(50, 0), url=url) for url in (URL, None)], 3)
