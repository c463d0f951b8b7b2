"""`solve` on networkx, numpy, scipy and pandas, against brute force and networkx's own answers."""

import itertools
import math
import unittest

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse

import edgewise
from edgewise import ServiceError


def solve(problem, instance, **options):
    return edgewise.solve(problem, instance, budget_ms=20, **options)


class Graphs(unittest.TestCase):
    def test_a_grid_has_tuple_ids(self):
        grid = nx.grid_2d_graph(3, 5)
        even = {node for node in grid if sum(node) % 2 == 0}
        self.assertEqual(set(solve("mis", grid)["solution"]), even)
        self.assertEqual(set(solve("mvc", grid)["solution"]), set(grid) - even)
        answer = solve("domset", grid, include=[(0, 0)], exclude=[(1, 2)])
        self.assertTrue(nx.is_dominating_set(grid, answer["solution"]))
        self.assertEqual([node in answer["solution"] for node in [(0, 0), (1, 2)]], [True, False])

    def test_graphs_with_attributes_of_their_own(self):
        for graph in nx.karate_club_graph(), nx.les_miserables_graph(), nx.random_geometric_graph(30, 0.3, seed=1):
            self.assertEqual(solve("clique", graph)["objective"], nx.max_weight_clique(graph, None)[1])
            answer = solve("maxcut", graph)
            self.assertEqual(answer["objective"], nx.cut_size(graph, answer["solution"], weight="weight"))

    def test_ids_with_one_text_stay_apart(self):
        graph = nx.Graph([(1, "1"), ("1", np.int64(2)), ("1", (1,)), ("(1,)", (1,)), ("(1,)", "end")])
        self.assertEqual(set(solve("mvc", graph)["solution"]), {"1", "(1,)"})
        self.assertIs(type(solve("mvc", nx.star_graph(np.arange(4)))["solution"][0]), np.int64)

    def test_a_weight_is_used_or_refused(self):
        graph = nx.MultiGraph([("a", "b", {"km": np.float32(2)}), ("a", "b", {"km": 3, "shape": object()})])
        self.assertRaisesRegex(ServiceError, "km", solve, "maxcut", graph)
        self.assertEqual(solve("maxcut", graph, fields={"weight": "km"})["objective"], 5)
        self.assertRaisesRegex(ServiceError, "nan", solve, "maxcut", nx.Graph([(0, 1, {"weight": math.nan})]))

    def test_a_tour_along_one_way_roads(self):
        roads = nx.DiGraph(nx.grid_2d_graph(4, 4))
        nx.set_edge_attributes(roads, {(u, v): 1 + (u > v) for u, v in roads.edges}, "length")
        answer = solve("tsp", roads, stops=[(0, 0), (3, 3), (0, 3)], start=(0, 0), details=True)
        self.assertEqual((answer["objective"], answer["legs"][0]["from"]), (18, (0, 0)))
        self.assertTrue(nx.is_path(roads, answer["path"]))


class Matrices(unittest.TestCase):
    def test_tours(self):
        points = np.array([[0, 0], [3, 4], [3, 0], [0, 4]])
        self.assertEqual(solve("tsp", points)["objective"], 14)
        matrix = np.array([[0, 5, np.inf], [4, 0, 2], [7, 3, 0]])
        self.assertEqual(solve("tsp", matrix, start=np.int64(0))["solution"], [0, 1, 2])
        self.assertRaisesRegex(ValueError, "a matrix or a list", solve, "tsp", points[1:3])

    def test_adjacency_in_every_form(self):
        graph = nx.karate_club_graph()
        dense = nx.to_numpy_array(graph)
        forms = [dense, np.triu(dense), scipy.sparse.coo_matrix(dense), nx.to_scipy_sparse_array(graph),
                 nx.to_pandas_adjacency(graph), nx.to_pandas_edgelist(graph), np.array(list(graph.edges(data="weight")))]
        for form in forms:
            answer = solve("maxcut", form)
            self.assertEqual(nx.cut_size(graph, answer["solution"], weight="weight"), answer["objective"])
        self.assertRaisesRegex(ValueError, "no one weight", solve, "maxcut", dense + np.triu(dense))

    def test_a_qubo(self):
        matrix = np.random.default_rng(1).integers(-9, 10, (7, 7))
        least = min(np.array(bits) @ matrix @ bits for bits in itertools.product([0, 1], repeat=7))
        answer = solve("qubo", matrix)
        self.assertEqual([answer["objective"], matrix[np.ix_(answer["solution"], answer["solution"])].sum()], [least] * 2)
        answer = solve("qubo", {(("x", i), ("x", j)): value for (i, j), value in np.ndenumerate(matrix)}, offset=1)
        self.assertEqual((answer["objective"], answer["solution"][0][0]), (least + 1, "x"))

    def test_coverage(self):
        covers = np.array([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 1]], dtype=bool)
        self.assertEqual(solve("setcover", covers, sets_are="rows")["solution"], [0, 2])
        self.assertEqual(solve("setcover", covers, sets_are="columns")["solution"], [1, 2])
        self.assertRaisesRegex(ValueError, "sets_are", solve, "setcover", covers)
        frame = pd.DataFrame(covers, index=[("a", 1), ("b", 2), ("c", 3)], columns=list("wxyz"))
        self.assertEqual(solve("setcover", frame, sets_are="rows")["solution"], [("a", 1), ("c", 3)])
        self.assertEqual(solve("setcover", frame, sets_are="columns")["solution"], ["x", "y"])


class Frames(unittest.TestCase):
    stops = pd.DataFrame({"x": [0, 1, 9, 3, 2.0], "y": 0.0, "code": ["4", "3", "2", "1", "0"]})

    def path(self, frame, start, **options):
        return solve("tsp", frame, start=start, round_trip=False, **options)["solution"]

    def test_ids_come_from_the_column_or_index_that_was_read(self):
        self.assertEqual(self.path(self.stops, 0), [0, 1, 4, 3, 2])
        self.assertEqual(self.path(self.stops[self.stops.x > 1], 4), [4, 3, 2])
        self.assertEqual(self.path(self.stops, "4", fields={"id": "code"}), list("43012"))
        self.assertEqual(self.path(self.stops.assign(id=range(10, 15)), 10), [10, 11, 14, 13, 12])
        days = pd.date_range("2025-03-01", periods=5)
        self.assertEqual(self.path(self.stops.set_axis(days), days[0]), list(days[[0, 1, 4, 3, 2]]))
        self.assertEqual(self.path(self.stops.rename_axis("depot code").iloc[2:], 4), [4, 3, 2])

    def test_numbers_as_column_labels_are_never_data(self):
        self.assertRaisesRegex(ValueError, "Name the frame's columns", solve, "mvc", pd.DataFrame([[5, 2], [2, 3], [2, 7]]))
        covers = pd.DataFrame([[1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0]], columns=[10, 11, 12])
        self.assertEqual(solve("setcover", covers, sets_are="rows")["solution"], [0, 2])

    def test_cells_that_hold_lists(self):
        sets = pd.DataFrame({"name": ["p", "q", "r"], "elements": [np.arange(2000), {0, 1999}, (1000, 2000)]})
        self.assertEqual(solve("setcover", sets)["solution"], ["p", "r"])

    def test_a_labelled_matrix_in_any_column_order(self):
        frame = pd.DataFrame([[0, 5, None], [4, 0, 2], [7, 3, 0]], index=list("abc"), columns=list("abc"))
        self.assertEqual(solve("tsp", frame[list("cab")], start="a")["solution"], list("abc"))

    def test_a_table_to_hand_on(self):
        self.assertEqual(len(solve("tsp", self.stops, output="csv").strip().splitlines()[1:6]), 5)

    def test_times_and_vehicles_are_not_taken_for_stops(self):
        answer = solve("vrp", self.stops, fields={"id": "code"}, vehicles=[{"start": "4"}])
        self.assertEqual([answer["solution"][0][name] for name in ("vehicle", "start", "end")], [0, 0, 18])

    def test_sites_within_a_radius(self):
        sites = pd.DataFrame({"x": [1.5, 5, 8], "y": 0}, index=[("a", 1), ("b", 2), ("c", 3)])
        for instance, options in ({"points": self.stops, "sites": sites}, {}), (self.stops, {"sites": sites}):
            self.assertEqual(solve("setcover", instance, radius=2, **options)["solution"], [("a", 1), ("c", 3)])
        self.assertEqual(sorted(solve("setcover", self.stops.to_numpy()[1:, :2].astype(float), radius=1)["solution"]), [1, 3])

    def test_a_fleet(self):
        stops = pd.DataFrame({"id": [10, 11, 12], "x": [0, 3, -3], "y": [0, 4, 4], "demand": [None, 2, 2]})
        fleet = pd.DataFrame({"id": ["van"], "start": [10], "count": [2], "capacity": [3]})
        for instance in stops, {"points": stops}:
            answer = solve("vrp", instance, vehicles=fleet)
            self.assertEqual((answer["objective"], sorted(route["stops"] for route in answer["solution"])), (20, [[11], [12]]))
            self.assertEqual(solve("vrp", instance, vehicles=fleet, initial=answer["solution"])["objective"], 20)
