"""What the HiGHS and SCIP adapters share."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from .column import INFINITE, Column
from .selector import Pricer, Selector

# A ray is scaled to this many times the dearest column, so that an ordinary pricer all but ignores costs.
RAY_SCALE = 1e6
WHOLE = 1e-6


def set_sides(selector: Selector, sides: Iterable[tuple[float, float]]) -> None:
    """Tells the selector each row's lower and upper side."""
    rows = [("=", lower, None) if lower == upper
            else (">=", lower, None) if upper >= INFINITE
            else ("<=", upper, None) if lower <= -INFINITE
            else ("range", lower, upper) for lower, upper in sides]
    selector.senses = [sense for sense, _, _ in rows]
    selector.rhs = [side for _, side, _ in rows]
    selector.rhs_upper = [upper for _, _, upper in rows] if "range" in selector.senses else None


def farkas_from(pricer: Pricer, master: Sequence[Column]) -> Pricer:
    """Farkas pricing by the ordinary pricer, at a large multiple of the ray."""
    size = RAY_SCALE * max([1.0] + [abs(column.cost) for column in master])

    def price(ray: list[float]) -> Iterable[Column]:
        scale = size / max(map(abs, ray))
        return pricer([scale * entry for entry in ray])

    return price


def rounded_up(bound: float) -> int:
    """The least whole number that a lower bound allows, with room for its rounding error."""
    return math.ceil(bound - WHOLE * max(1.0, 1e-3 * abs(bound)))
