"""The caller's side of /select-columns."""

from __future__ import annotations

import http.client
import json
import os
import time
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, Callable, Literal

from .bounded import PricingError, bounded_originals, split_copies
from .column import Column, finite, known_reduced_cost, packed, table
from .connection import Connection, ServiceError
from .log import append_iteration

Pricer = Callable[[list[float]], Iterable[Column]]
"""Returns columns that improve at the given duals, and none only if there is none."""

Changes = tuple[list[Column], list[int]]
"""The columns to add, and the positions in the master to delete first, ascending."""

RETRY_AFTER_SECONDS = 30


class Selector:
    """One column generation run, or one whole branch-and-price tree.

    With `url=None` it adds every improving column, and can still log. `rhs`, `senses` and `rhs_upper` are read
    at each call, so change them as cuts and branches do. `answer` holds the service's last answer.
    """

    def __init__(self, url: str | None, *, rhs: Iterable[float] | None = None, senses: Iterable[str] | None = None,
                 rhs_upper: Iterable[float | None] | None = None, sense: Literal["min", "max"] = "min",
                 tolerance: float = 1e-6, convexity: Iterable[int] | None = None, exact_pricing: bool = False,
                 skip_solves: bool = True, advise: bool = True, max_columns: int | None = None,
                 model: str | None = None, method: Literal["best", "classical"] | None = None,
                 row_features: Iterable[Iterable[float]] | None = None, key: str | None = None, timeout: float = 10,
                 log: str | os.PathLike[str] | None = None, instance: str | None = None) -> None:
        if log and (instance is None or rhs is None or senses is None):
            raise ValueError("A log needs instance, rhs and senses.")
        self.rhs = None if rhs is None else list(rhs)
        self.senses = None if senses is None else list(senses)
        self.rhs_upper = None if rhs_upper is None else list(rhs_upper)
        self.sign = {"min": 1, "max": -1}[sense]
        self.answer: dict[str, Any] = {}
        self._tolerance = tolerance
        self._exact = exact_pricing
        self._skip_solves = skip_solves and exact_pricing and advise
        self._problem = {"sense": sense, "tolerance": tolerance,
                         "convexity": None if convexity is None else list(map(int, convexity))}
        self._options = {"advise": advise, "maxColumns": max_columns, "model": model, "method": method}
        self._row_features = None if row_features is None else [list(map(float, row)) for row in row_features]
        self._log = (log, instance) if log and instance is not None else None
        self._connection = None if url is None else Connection(url, key, timeout)
        self._down_until = 0.0
        self._is_new_node = False
        self._priced_at: list[float] | None = None
        self._master: Sequence[Column] = ()

    @property
    def bound(self) -> float | None:
        """With `exact_pricing`, the best Lagrangian bound of this node so far."""
        return self.answer.get("bound")

    def new_node(self) -> None:
        """Call this at each node of a tree: the last node's bound does not hold there."""
        self._is_new_node = True
        self.answer.pop("bound", None)

    def step(self, pricer: Pricer, duals: Iterable[float], master: Sequence[Column] = (),
             values: Iterable[float] = (), *, stop: Callable[[float], bool] | None = None) -> Changes:
        """All that happens between two solves of the master, which may be many rounds of pricing.

        It adds nothing only if the master is optimal, or if `stop(bound)` says that the bound is good enough.
        """
        duals = list(map(float, duals))
        self._master = master
        candidates = self.price(pricer, duals)
        new, drop = self._select(duals, candidates, master, values, self._priced_at, skipSolves=self._skip_solves)
        if not new:
            return [], []
        first = new[0]
        kept, added = list(range(len(master))), list[Column]()
        while True:
            gone = set(drop)
            added = [column for at, column in enumerate(added, len(kept)) if at not in gone] + new
            kept = [position for at, position in enumerate(kept) if at not in gone]
            if stop and self.bound is not None and stop(self.bound):
                return [], []
            if self.answer.get("next") != "price":
                return added or [first], sorted(set(range(len(master))).difference(kept))
            advised: list[float] = self.answer["pricingDuals"]
            columns = [master[position] for position in kept] + added
            new, drop = self._select(advised, list(pricer(advised)), columns, None, advised, skipSolves=True)

    def farkas_step(self, pricer: Pricer, ray: Iterable[float], master: Sequence[Column] = ()) -> list[Column]:
        """The columns to add to an infeasible master, and none if no column can mend it.

        `pricer` must price at `ray` as if every cost were 0, and still give each column its true cost.
        """
        ray = list(map(float, ray))
        return self._select(ray, list(pricer(ray)), master, (), None, farkas=True)[0]

    def price(self, pricer: Pricer, duals: Iterable[float]) -> list[Column]:
        """Prices at the advised duals, and again at the master's own if nothing improves. Returns the pool."""
        duals = list(map(float, duals))
        blend, centre = self.answer.get("blend"), self.answer.get("pricingDuals", ())
        if blend and len(centre) == len(duals):
            self._priced_at = [blend * aim + (1 - blend) * dual for aim, dual in zip(centre, duals)]
            pool = list(pricer(self._priced_at))
            for column in pool:
                if column.stated_reduced_cost is not None:
                    column.stated_reduced_cost += column.reduced_cost(duals) - column.reduced_cost(self._priced_at)
            fresh = (column for column, original in zip(pool, bounded_originals(pool, self._master)) if not original)
            if any(self._improves(column, duals) for column in fresh):
                return pool
        self._priced_at = duals
        return list(pricer(duals))

    def select(self, duals: Iterable[float], candidates: Sequence[Column], master: Sequence[Column] = (),
               values: Iterable[float] = (), *, priced_at: Iterable[float] | None = None) -> Changes:
        """One request. Nothing to add means that no candidate improves.

        `exact_pricing` counts only if `price` made the candidates, or if `priced_at` says where they were priced.
        """
        at = self._priced_at if priced_at is None else list(map(float, priced_at))
        new, drop = self._select(list(map(float, duals)), candidates, master, values, at)
        self._master = [*master, *new]
        return new, drop

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _improves(self, column: Column, duals: list[float], farkas: bool = False) -> bool:
        reduced_cost = column.reduced_cost(duals) - column.cost if farkas else known_reduced_cost(column, duals)
        return self.sign * reduced_cost < -self._tolerance

    def _select(self, duals: list[float], pool: Sequence[Column], master: Sequence[Column],
                values: Iterable[float] | None, priced_at: list[float] | None, **flags: bool) -> Changes:
        """`values` is None in a round with no solve before it."""
        self._priced_at = None
        values = None if values is None else list(values)
        if values and len(values) != len(master):
            raise ValueError(f"The master has {len(master)} columns, but there are {len(values)} values.")
        farkas = flags.get("farkas", False)
        candidates, barred = split_copies(pool, master, self.rhs, self.senses, self.sign)
        improving = (column for column in candidates if self._improves(column, duals, farkas))
        is_last = values is not None and not any(self._improves(column, duals, farkas) for column in candidates)
        if is_last:
            held = next((column for column in barred if self._improves(column, duals, farkas)), None)
            if held:
                raise PricingError(f"The pricer returned {held!r}, which the master holds at its upper bound, and no "
                                   "other improving column. It must skip such columns and return the next best.")
            if not self._log:
                return [], []

        # A column that a branch has fixed at 0 would only weaken the bound, unless the pricer still offers it.
        sent = [at for at, column in enumerate(master) if barred or column.upper != 0 or column.lower != 0]
        request = self._request(duals, [] if is_last else candidates, [master[at] for at in sent], priced_at, flags)
        if values:
            request["master"]["values"] = packed([values[at] for at in sent])
        if self._log and not farkas:
            append_iteration(*self._log, request)
        if is_last:
            return [], []
        self.answer = self._ask({**request, **self._options})
        self._is_new_node = False
        new = [candidates[at] for at in self.answer["selected"]] if self.answer else list(improving)
        for column in new:
            column.selected = True
            column.stated_reduced_cost = None
        return new, sorted(sent[at] for at in self.answer.get("drop", ()))

    def _request(self, duals: list[float], candidates: Sequence[Column], master: Sequence[Column],
                 priced_at: list[float] | None, flags: dict[str, bool]) -> dict[str, Any]:
        request: dict[str, Any] = {**self._problem, "duals": packed(duals), "senses": self.senses,
                                   "candidates": table(candidates, duals), "master": table(master, duals),
                                   "state": self.answer.get("state")}
        # The service forgets which columns it selected once a node has left them out.
        removables = [column.selected if column.removable is None else column.removable for column in master]
        request["master"]["removables"] = packed(removables, "int8")
        if request["state"] is None:
            request["rowFeatures"] = self._row_features
        if self.rhs is not None:
            request["rhs"] = packed(list(map(finite, self.rhs)))
        if self.rhs_upper is not None:
            request["rhsUpper"] = [None if side is None else finite(side) for side in self.rhs_upper]
        if self._exact and priced_at is not None:
            request.update(exactPricing=True, pricedAt=packed(priced_at))
        request.update({name: True for name, is_set in {**flags, "newNode": self._is_new_node}.items() if is_set})
        return {name: value for name, value in request.items() if value is not None}

    def _ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """The service's answer, which is empty while it is down."""
        if self._connection is None or time.monotonic() < self._down_until:
            return {}
        try:
            answer: dict[str, Any] = json.loads(self._connection.request("/select-columns", json.dumps(request)))
            return answer
        except (ServiceError, OSError, http.client.HTTPException, json.JSONDecodeError) as error:
            if isinstance(error, ServiceError) and error.status < 500 and error.status != 429:
                raise
            warnings.warn(f"edgewise is not answering ({error}); adding every improving column for now.")
        self._down_until = time.monotonic() + RETRY_AFTER_SECONDS
        return {}
