"""`solve` on Python's own types."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import edgewise

SQUARE = "name,x,y\nCafé,0,0\nb,3,4\nc,3,0\nd,0,4\n"


class Solve(unittest.TestCase):
    def test_ids_return_in_their_own_types(self):
        hub, large = (0, "hub"), 2**60
        answer = edgewise.solve("mvc", [(hub, "a"), (hub, frozenset("b")), (large, 1), (large, 2.5)], budget_ms=5)
        self.assertEqual(set(answer["solution"]), {hub, large})

    def test_options_take_ids_too(self):
        points = {(0, 0): (0, 0), (1, 1): (3, 4), (1, 0): (3, 0)}
        answer = edgewise.solve("tsp", {"points": points}, round_trip=False, start=(1, 1), budgetMs=5)
        self.assertEqual((answer["solution"], answer["objective"]), ([(1, 1), (1, 0), (0, 0)], 7))

    def test_sets_by_name(self):
        sets = {("t", 1): {(0, 0), (0, 1)}, ("t", 2): [(0, 1)], ("t", 3): [(1, 1)]}
        self.assertEqual(edgewise.solve("setcover", {"sets": sets})["solution"], [("t", 1), ("t", 3)])

    def test_a_file_and_its_encoding(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "stops.csv")
            path.write_text(SQUARE, encoding="cp1252")
            self.assertRaisesRegex(ValueError, "encoding", edgewise.solve, "tsp", path)
            self.assertEqual(edgewise.solve("tsp", path, encoding="cp1252", start="Café")["objective"], 14)
            path.write_text('{"edges": [[1, 2], [2, 3]], "seed": 4}', encoding="utf-8-sig")
            self.assertEqual(edgewise.solve("mvc", path)["solution"], [2])

    def test_a_refusal_keeps_its_code_and_its_place(self):
        with self.assertRaisesRegex(edgewise.ServiceError, r'400: .*"budgetMs".*at /budget') as caught:
            edgewise.solve("mvc", [(1, 2)], budget=5)
        self.assertEqual(caught.exception.code, "unknown-option")

    def test_it_starts_a_server_and_ends_it(self):
        with mock.patch.dict(os.environ, API_KEYS="for-another-service"), edgewise.Server() as server:
            self.assertIn("mvc", [model["name"] for model in edgewise.models(url=server.url)])
            self.assertEqual(edgewise.solve("mvc", "a b\nb c\n", url=server.url)["solution"], ["b"])
        self.assertFalse(server.is_running)
        self.assertRaisesRegex(RuntimeError, "code 3: no luck", edgewise.Server, ["sh", "-c", "echo no luck >&2; exit 3"])
