"""Candidates that repeat a master column with an upper bound.

At its upper bound a column keeps an improving reduced cost, so an exact pricer returns it for ever and hides
the next best. Leaving it out would end the run too early, and adding it again would evade the bound.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from .column import INFINITE, Column


class PricingError(Exception):
    """The pricer's answer allows no safe next step."""


def cost_key(column: Column) -> str:
    """Equal for costs that differ only by rounding."""
    return f"{column.cost + 0.0:.12g}"


def content(column: Column) -> Hashable:
    return cost_key(column), frozenset(entry for entry in column.entries().items() if entry[1] != 0)


def bounded_originals(candidates: Sequence[Column], master: Sequence[Column]) -> list[Column | None]:
    """For each candidate, the bounded master column that it repeats."""
    bounded = [column for column in master if column.upper < INFINITE]
    # Comparing costs first saves most of the work.
    costs = {cost_key(column) for column in candidates} if bounded else set()
    contents = {content(column): column for column in bounded if cost_key(column) in costs}
    return [contents.get(content(column)) if contents else None for column in candidates]


def split_copies(candidates: Sequence[Column], master: Sequence[Column], rhs: Sequence[float] | None,
                 senses: Sequence[str] | None, sign: int) -> tuple[list[Column], list[Column]]:
    """Returns the candidates that may be added, and the copies that would evade a bound that matters."""
    originals = bounded_originals(candidates, master)
    if not any(originals):
        return list(candidates), []
    offset = {row for column in [*master, *candidates] if column.coefs or column.lower < 0
              for row, coef in column.entries().items() if coef < 0 or column.lower < 0}

    def is_redundant(column: Column) -> bool:
        """Whether one row already caps the column, or more of it could only over-cover its rows at a cost."""
        if rhs is None or senses is None:
            return False
        filled = {row: row not in offset and coef * column.upper >= rhs[row] for row, coef in column.entries().items()}
        if any(full and senses[row] in ("=", "<=") for row, full in filled.items()):
            return True
        return sign * column.cost >= 0 and all(full and senses[row] == ">=" for row, full in filled.items())

    allowed: list[Column] = []
    barred: list[Column] = []
    for column, original in zip(candidates, originals):
        (allowed if original is None or is_redundant(original) else barred).append(column)
    return allowed, barred
