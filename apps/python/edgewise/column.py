"""A master's variables, and their packed form in a request."""

from __future__ import annotations

import math
import struct
from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import Any

INFINITE = 1e20
_STRUCT_CODES = {"int8": "b", "int16": "h", "int32": "i", "float64": "d"}


class Column:
    """A variable of the master. Rows count from 0, and coefficients default to 1.

    Every attribute may be changed between two calls, as when a cut adds a row. `data` is yours and is never
    sent. Give `reduced_cost`, at the duals that the pricer was handed, only if `rows` leaves some out.
    `removable` says whether the service may advise deleting the column; by default only those that it selected.
    """

    __slots__ = ("cost", "rows", "coefs", "data", "lower", "upper", "removable", "features", "id",
                 "stated_reduced_cost", "selected")

    def __init__(self, cost: float, rows: Iterable[int], coefs: Iterable[float] | None = None, data: Any = None, *,
                 lower: float = 0, upper: float | None = None, removable: bool | None = None,
                 reduced_cost: float | None = None, features: Iterable[float] | None = None,
                 id: str | int | None = None) -> None:
        self.cost = float(cost)
        self.rows = list(map(int, rows))
        self.coefs = None if coefs is None else list(map(float, coefs))
        self.data = data
        self.lower = lower
        self.upper = math.inf if upper is None else upper
        self.removable = removable
        self.stated_reduced_cost = reduced_cost
        self.features = None if features is None else list(map(float, features))
        self.id = id
        self.selected = False

    def __repr__(self) -> str:
        return f"Column({self.cost}, {self.rows}, {self.coefs})"

    def all_coefs(self) -> Sequence[float]:
        if self.coefs is None:
            return [1.0] * len(self.rows)
        if len(self.coefs) != len(self.rows):
            raise ValueError(f"{self!r} needs one coefficient for each of its rows.")
        return self.coefs

    def entries(self) -> dict[int, float]:
        """The coefficient in each row. A repeated row adds up."""
        entries: dict[int, float] = {}
        for row, coef in zip(self.rows, self.all_coefs()):
            entries[row] = entries.get(row, 0) + coef
        return entries

    def reduced_cost(self, duals: Sequence[float]) -> float:
        """The cost less the duals of its rows."""
        prices = map(duals.__getitem__, self.rows)
        return self.cost - sum(prices if self.coefs is None else map(mul, self.all_coefs(), prices))


def table(columns: Sequence[Column], duals: Sequence[float]) -> dict[str, Any]:
    """Columns with one packed list a field. Writing their numbers as text would take longer than the selection."""
    rows: list[int] = []
    for column in columns:
        rows += column.rows
    fields: dict[str, Any] = {
        "costs": packed([column.cost for column in columns]),
        "starts": packed(list(accumulate([len(column.rows) for column in columns], initial=0)), "int32"),
        "rows": packed(rows, "int16" if len(duals) < 2**15 else "int32"),
    }
    if any(column.coefs is not None for column in columns):
        coefs: list[float] = []
        for column in columns:
            coefs += column.all_coefs()
        fields["coefs"] = packed(coefs)
    if any(column.lower != 0 for column in columns):
        fields["lowers"] = packed([finite(column.lower) for column in columns])
    if any(column.upper < INFINITE for column in columns):
        fields["uppers"] = packed([finite(column.upper) for column in columns])
    if any(column.stated_reduced_cost is not None for column in columns):
        fields["reducedCosts"] = packed([known_reduced_cost(column, duals) for column in columns])
    if any(column.features is not None for column in columns):
        fields["features"] = [column.features for column in columns]
    if any(column.id is not None for column in columns):
        fields["ids"] = [at if column.id is None else column.id for at, column in enumerate(columns)]
    return fields


def known_reduced_cost(column: Column, duals: Sequence[float]) -> float:
    return column.reduced_cost(duals) if column.stated_reduced_cost is None else column.stated_reduced_cost


def finite(bound: float) -> float:
    """JSON has no infinity, so the service takes a large number for it."""
    return float(bound) if abs(bound) < INFINITE else math.copysign(1e30, bound)


def packed(numbers: Sequence[float], kind: str = "float64") -> dict[str, str]:
    data = struct.pack(f"<{len(numbers)}{_STRUCT_CODES[kind]}", *numbers)
    return {"type": kind, "base64": b64encode(data).decode()}
