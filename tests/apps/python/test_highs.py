"""The highspy adapter, against HiGHS on the whole model."""

import itertools
import math
import os
import random
import unittest

import highspy

import branch_and_price
from edgewise import Column, PricingError
from edgewise.highs import HighsMaster
from highspy_loop import shift_master
from shifts import Day

URL = os.environ["EDGEWISE_URL"]
LINKS, BLOCKS = 8, 5


def model_of(sides, columns, maximise=False, offset=0):
    model = highspy.Highs()
    model.silent()
    model.changeObjectiveSense(highspy.ObjSense.kMaximize if maximise else highspy.ObjSense.kMinimize)
    model.changeObjectiveOffset(offset)
    model.addRows(len(sides), *zip(*sides), 0, [], [], [])
    for column in columns:
        model.addCol(column.cost, column.lower, column.upper, len(column.rows), column.rows, column.all_coefs())
    return model


def optimum(model):
    model.run()
    return model.getObjectiveValue() if model.getModelStatus() == highspy.HighsModelStatus.kOptimal else None


class Blocks:
    """Listed subproblems with coefficients of both signs, under every kind of row and of bound."""

    def __init__(self, seed):
        draw = random.Random(seed)
        self.sign = draw.choice([1, -1])
        kinds = [(1, 1), (1, math.inf), (-math.inf, 1), (0, 2), (-math.inf, math.inf)]
        self.sides = [kinds[row % 5] for row in range(LINKS)] + [draw.choice([(1, 1), (-math.inf, 1)]) for _ in range(BLOCKS)]
        self.fixed = [Column(draw.uniform(-3, 3), [draw.randrange(LINKS)], [-1], lower=-0.5, upper=0.5) for _ in range(3)]
        self.fixed += [Column(2, [], lower=1, upper=3), Column(0, [4], lower=-math.inf)]
        self.choices = [[Column(draw.uniform(-5, 20), [*draw.sample(range(LINKS), 3), LINKS + block],
                                [draw.uniform(-2, 3) for _ in range(3)] + [1]) for _ in range(40)] for block in range(BLOCKS)]

    def price(self, duals):
        best = [min(own, key=lambda column: self.sign * column.reduced_cost(duals)) for own in self.choices]
        return [Column(column.cost, column.rows, column.coefs, data=column) for column in best]

    def truth(self):
        return optimum(model_of(self.sides, self.fixed + sum(self.choices, []), self.sign < 0, 7))


class Highs(unittest.TestCase):
    def connect(self, model, pricer, **options):
        master = HighsMaster(model, pricer, URL, **options)
        self.addCleanup(master.selector.close)
        return master

    def blocks(self, seed, exact):
        blocks = Blocks(seed)
        model = model_of(blocks.sides, blocks.fixed, blocks.sign < 0, 7)
        told = {"convexity": range(LINKS, LINKS + BLOCKS), "exact_pricing": True} if exact else {}
        return blocks, self.connect(model, blocks.price, **told)

    def assert_solved(self, blocks, master):
        result, truth = master.solve(), blocks.truth()
        if truth is None:
            return self.assertEqual(result.status, "infeasible")
        self.assertAlmostEqual(result.objective, truth, 4)
        self.assertAlmostEqual(7 + sum(column.cost * value for column, value in result.used), truth, 4)
        if master.selector.bound is not None:
            self.assertLessEqual(blocks.sign * (master.selector.bound + 7 - truth), 1e-6)

    def test_it_follows_cuts_and_changed_sides_and_bounds(self):
        for seed, exact in itertools.product(range(8), [False, True]):
            with self.subTest(seed=seed, exact=exact):
                blocks, master = self.blocks(seed, exact)
                self.assert_solved(blocks, master)

                # A cut on the columns that touch row 0, which the model and the pricer both learn of.
                cut = [at for at, column in enumerate(master.columns) if column.data and 0 in column.rows]
                master.model.addRow(-math.inf, 1, len(cut), cut, [1] * len(cut))
                for column in sum(blocks.choices, []):
                    if 0 in column.rows:
                        column.rows.append(len(blocks.sides))
                        column.coefs.append(1)
                blocks.sides.append((-math.inf, 1))
                self.assert_solved(blocks, master)

                for sides in (4, 5), (99, 99), (-1, 3):
                    blocks.sides[1] = sides
                    master.model.changeRowBounds(1, *sides)
                    self.assert_solved(blocks, master)
                blocks.fixed[0].upper = -0.5
                master.model.changeColBounds(0, -0.5, -0.5)
                self.assert_solved(blocks, master)

    def test_it_stops_on_the_bound(self):
        for seed in range(4):
            blocks, master = self.blocks(seed, True)
            truth = blocks.truth()
            result = master.solve(cutoff=truth - blocks.sign * 20)
            self.assertEqual(result.status, "stopped")
            self.assertTrue(-1e-6 <= blocks.sign * (truth - result.bound) <= 20)
            result = master.solve(gap=0.1)
            self.assertLessEqual(abs(result.objective - truth), 0.1 * abs(result.objective) + 1e-6)

    def test_bin_packing_with_upper_bounds_and_a_pricer_of_one_column(self):
        sizes = [random.Random(item).randint(20, 60) for item in range(14)]
        packings = [items for count in range(1, 6) for items in itertools.combinations(range(14), count)
                    if sum(sizes[item] for item in items) <= 100]

        def price(duals):
            return [Column(1, max(packings, key=lambda items: sum(duals[item] for item in items)), upper=1)]

        for side in 1, math.inf:
            master = self.connect(model_of([(1, side)] * 14, [Column(1, [item]) for item in range(14)]), price)
            truth = optimum(model_of([(1, side)] * 14, [Column(1, items, upper=1) for items in packings]))
            self.assertAlmostEqual(master.solve().objective, truth, 5)
        # With three of each item the bound matters, and this pricer cannot see past it.
        master = self.connect(model_of([(3, math.inf)] * 14, [Column(1, [item]) for item in range(14)]), price)
        self.assertRaises(PricingError, master.solve)

    def test_the_shift_example_ends_where_adding_every_column_does(self):
        masters = [shift_master(Day(60, 0), url=url) for url in (URL, None)]
        self.addCleanup(masters[0].selector.close)
        self.assertAlmostEqual(*[master.solve().objective for master in masters], 4)

    def test_the_branching_example_finds_the_optimum(self):
        for seed in range(3):
            problem = branch_and_price.Assignment(20, seed)
            machines, jobs = problem.cost.shape
            compact = model_of([(1, 1)] * jobs + [(0, capacity) for capacity in problem.capacity],
                               [Column(problem.cost[machine, job], [job, jobs + machine], [1, problem.size[machine, job]])
                                for machine in range(machines) for job in range(jobs)])
            compact.setInteger(list(range(machines * jobs)))
            least, chosen, nodes = branch_and_price.solve(problem, url=URL)
            self.assertEqual(least, round(optimum(compact)))
            self.assertEqual(least, problem.cost[chosen, range(jobs)].sum())
            self.assertGreater(nodes, 1)
