"""What a Selector sends and how it meets failure, against a scripted service."""

import json
import resource
import struct
import tempfile
import threading
import unittest
from base64 import b64decode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from edgewise import Column, PricingError, Selector, ServiceError

ANSWER = {"selected": [2], "pricingDuals": [10, 0], "blend": 0.25, "drop": [1, 0], "state": "s"}
HANG_UP = None


def unpacked(field):
    code = {"int8": "b", "int16": "h", "int32": "i", "float64": "d"}[field["type"]]
    return [number for (number,) in struct.iter_unpack(f"<{code}", b64decode(field["base64"]))]


class Requests(unittest.TestCase):
    def setUp(self):
        self.pool = [Column(3, [0, 1], data="ab"), Column(9, [0], data="dear"), Column(1, [1], [2], data="bb")]
        self.master = [Column(2, [0]), Column(2, [1])]

    def connect(self, *script, **options):
        """Each answer is a body, a status or a hang-up. The last one repeats."""
        test, self.bodies, self.ports = self, [], set()

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                test.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                test.ports.add(self.client_address[1])
                test.headers = self.headers
                answer = script[min(len(test.bodies), len(script)) - 1]
                self.close_connection = answer is HANG_UP
                if answer is not HANG_UP:
                    status, text = (answer, b"no") if isinstance(answer, int) else (200, json.dumps(answer).encode())
                    self.send_response_only(status)
                    self.send_header("Content-Length", str(len(text)))
                    self.end_headers()
                    self.wfile.write(text)

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.selector = Selector(f"http://127.0.0.1:{server.server_port}", rhs=[1, 1], senses="==", **options)
        for cleanup in server.server_close, server.shutdown, self.selector.close:
            self.addCleanup(cleanup)

    def select(self):
        new, drop = self.selector.select([2, 2], self.pool, self.master, [1, 1])
        return [column.data for column in new], drop

    def test_one_connection_carries_the_state(self):
        self.connect(ANSWER, key="secret\n")
        self.assertEqual([self.select(), self.select()], [(["bb"], [0, 1])] * 2)
        self.assertEqual([body.get("state") for body in self.bodies], [None, "s"])
        self.assertEqual(len(self.ports), 1)
        self.assertRegex(self.headers["User-Agent"], "^edgewise-python/")
        self.assertEqual(self.headers["Authorization"], "Bearer secret")

    def test_a_cut_changes_what_is_sent(self):
        self.connect(ANSWER)
        self.select()
        self.master[0].rows.append(2)
        self.selector.rhs.append(1)
        self.selector.senses.append("<=")
        self.selector.select([2, 2, 0], self.pool, self.master, [1, 1])
        self.assertEqual([unpacked(self.bodies[1]["master"][name]) for name in ("starts", "rows")], [[0, 2, 3], [0, 2, 1]])
        self.pool[2].rows.append(2)
        with self.assertRaisesRegex(ValueError, "one coefficient for each"):
            self.selector.select([2, 2, 0], self.pool, self.master, [1, 1])

    def test_it_prices_at_the_advice_and_then_at_the_master(self):
        self.connect(ANSWER)
        self.select()
        seen = []
        pool = self.selector.price(lambda duals: seen.append(duals) or (self.pool if duals == [2, 2] else self.pool[1:2]), [2, 2])
        self.assertEqual((seen, pool), ([[4, 1.5], [2, 2]], self.pool))

    def test_a_stated_reduced_cost_moves_to_the_masters_duals(self):
        self.connect(ANSWER)
        self.select()
        # A row that is left out takes 5 off. The pricer is handed [4, 1.5].
        (column,) = self.selector.price(lambda duals: [Column(6, [0], reduced_cost=6 - duals[0] - 5)], [2, 2])
        self.assertEqual(column.stated_reduced_cost, -1)

    def test_rounds_without_a_solve_come_back_as_one_change(self):
        go_on = {"pricingDuals": [3, 3], "next": "price", "bound": 1}
        self.connect({**go_on, "selected": [0, 2], "drop": [0]}, {**go_on, "selected": [], "drop": [1]},
                     {"selected": [1], "next": "solve", "bound": 2}, convexity=[1], exact_pricing=True)
        self.selector.new_node()
        new, drop = self.selector.step(lambda duals: self.pool, [2, 2], self.master, [1, 1])
        self.assertEqual(([column.data for column in new], drop, self.selector.bound), (["bb", "dear"], [0], 2))
        self.assertEqual([unpacked(body["master"]["costs"]) for body in self.bodies], [[2, 2], [2, 3, 1], [2, 1]])
        self.assertEqual([unpacked(body["pricedAt"]) for body in self.bodies], [[2, 2], [3, 3], [3, 3]])
        self.assertEqual([("values" in body["master"], "newNode" in body) for body in self.bodies],
                         [(True, True), (False, False), (False, False)])

    def test_a_column_at_its_upper_bound_never_passes_for_the_end(self):
        master = [Column(1, [0, 1], upper=1), Column(5, [0]), Column(5, [1])]
        again = Column(1, [1, 0], upper=1)
        redundant = Selector(None, rhs=[1, 1], senses=[">=", ">="])
        self.assertEqual(redundant.select([5, 5], [again], master, [1, 0, 0]), ([again], []))
        binding = Selector(None, rhs=[2, 2], senses=[">=", ">="])
        self.assertEqual(binding.select([5, 5], [again, self.pool[0]], master, [1, 1, 1]), ([self.pool[0]], []))
        with self.assertRaisesRegex(PricingError, "upper bound"):
            binding.select([5, 5], [again], master, [1, 1, 1])

    def test_it_tries_again_once_on_a_closed_connection(self):
        self.connect(ANSWER, HANG_UP, ANSWER)
        self.assertEqual([self.select(), self.select()], [(["bb"], [0, 1])] * 2)

    def test_it_does_without_a_service_that_is_down(self):
        for answer in 503, HANG_UP:
            self.connect(answer)
            with self.assertWarnsRegex(UserWarning, "not answering"):
                self.assertEqual([self.select(), self.select()], [(["ab", "bb"], [])] * 2)
            self.assertEqual(len(self.bodies), 1)

    def test_a_refusal_is_raised(self):
        self.connect(401)
        self.assertRaisesRegex(ServiceError, "401: no", self.select)

    def test_a_full_disk_leaves_whole_lines_in_the_log(self):
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log.jsonl")
            self.connect(ANSWER, log=log, instance="tiny")
            self.selector.select([2, 2], [], self.master, [1, 1])
            before, limits = log.read_text(), resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 50, limits[1]))
            try:
                self.assertRaises(OSError, self.select)
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            self.assertEqual((log.read_text(), json.loads(before)["instance"]), (before, "tiny"))
