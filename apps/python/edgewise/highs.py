"""Column generation on a highspy model. You write the pricer, and this owns the loop."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

import highspy

from .adapter import farkas_from, rounded_up, set_sides
from .column import Column, finite
from .selector import Pricer, Selector

DUAL_SIMPLEX, PRIMAL_SIMPLEX = 1, 4
Status = highspy.HighsModelStatus


@dataclass
class Result:
    """`bound` is the LP optimum, or with the status "stopped" the bound that ended the run. `objective` is the
    last master's, and `used` lists its columns that are not 0, with their values.
    """

    status: Literal["optimal", "stopped", "infeasible"]
    objective: float
    bound: float
    used: list[tuple[Column, float]]
    solves: int


class HighsMaster:
    """A restricted master that generates its own columns. `options` are those of `Selector`.

    Between two calls of `solve`, change the model as you like: add rows or columns, or change bounds, sides
    and costs. Only leave the deleting of columns to this class. `columns[j]` is the model's column j.
    """

    def __init__(self, model: highspy.Highs, pricer: Pricer, url: str | None, *,
                 farkas_pricer: Pricer | None = None, **options: Any) -> None:
        self.model: Any = model
        self.columns: list[Column] = []
        self._pricer = pricer
        self._farkas_pricer = farkas_pricer
        maximises = model.getObjectiveSense()[1] == highspy.ObjSense.kMaximize
        self.selector = Selector(url, rhs=[], senses=[], sense="max" if maximises else "min", **options)

    def solve(self, *, cutoff: float | None = None, gap: float = 0, whole_objective: bool = False) -> Result:
        """Solves the LP over all columns, as one node of a tree.

        With `exact_pricing` it stops early once the bound cannot beat `cutoff`, or is within the share `gap` of
        the master's objective. With `whole_objective` the bound is rounded to a whole number first.
        """
        model, selector, sign = self.model, self.selector, self.selector.sign
        self._read_model()
        selector.new_node()
        offset, solves = model.getObjectiveOffset()[1], 0

        def in_full(bound: float) -> float:
            return float(sign * rounded_up(sign * (bound + offset)) if whole_objective else bound + offset)

        def is_enough(bound: float) -> bool:
            if cutoff is not None and sign * in_full(bound) >= sign * cutoff:
                return True
            return bool((gap > 0 or whole_objective) and sign * (objective - in_full(bound)) <= gap * abs(objective))

        # New bounds and rows leave the basis dual feasible, and new columns leave it primal feasible.
        strategy = DUAL_SIMPLEX
        with self._options_kept():
            while True:
                ray = self._run(strategy)
                solves += 1
                if ray:
                    pricer = self._farkas_pricer or farkas_from(self._pricer, self.columns)
                    new = selector.farkas_step(pricer, ray, self.columns)
                    if not new:
                        return Result("infeasible", sign * math.inf, sign * math.inf, [], solves)
                    self.add(new)
                    continue
                solution = model.getSolution()
                values = solution.col_value
                objective = model.getObjectiveValue() if self.columns else offset
                duals = solution.row_dual if self.columns else [0.0] * model.getNumRow()
                new, drop = selector.step(self._pricer, duals, self.columns, values, stop=is_enough)
                if not new:
                    used = [(column, value) for column, value in zip(self.columns, values) if abs(value) > 1e-9]
                    if selector.bound is not None and is_enough(selector.bound):
                        return Result("stopped", objective, in_full(selector.bound), used, solves)
                    return Result("optimal", objective, in_full(objective - offset), used, solves)
                self._delete(drop)
                self.add(new)
                strategy = PRIMAL_SIMPLEX

    def add(self, columns: list[Column]) -> None:
        """Adds columns to the model. Use it for first columns that carry `data`."""
        if len(self.columns) != self.model.getNumCol():
            self._read_model()
        entries = [column.entries() for column in columns]
        starts = list(accumulate(map(len, entries), initial=0))
        status = self.model.addCols(
            len(columns), [column.cost for column in columns], [finite(column.lower) for column in columns],
            [finite(column.upper) for column in columns], starts[-1], starts[:-1],
            [row for own in entries for row in own], [coef for own in entries for coef in own.values()])
        if status == highspy.HighsStatus.kError:
            raise ValueError(f"HiGHS refused the new columns. Are their rows below {self.model.getNumRow()}?")
        self.columns += columns

    def _delete(self, positions: list[int]) -> None:
        if positions:
            self.model.deleteCols(len(positions), positions)
        for position in reversed(positions):
            del self.columns[position]

    def _read_model(self) -> None:
        self.model.ensureColwise()
        lp = self.model.getLp()
        if lp.num_col_ < len(self.columns):
            raise ValueError("Columns were deleted from the model. Set their upper bounds to 0 instead.")
        set_sides(self.selector, zip(lp.row_lower_, lp.row_upper_))
        starts, rows, coefs = lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_
        self.columns += [Column(0, []) for _ in range(lp.num_col_ - len(self.columns))]
        for column, cost, lower, upper, start, end in zip(
                self.columns, lp.col_cost_, lp.col_lower_, lp.col_upper_, starts, starts[1:]):
            column.cost, column.lower, column.upper = float(cost), float(lower), float(upper)
            column.rows, column.coefs = list(rows[start:end]), list(coefs[start:end])

    @contextmanager
    def _options_kept(self) -> Iterator[None]:
        wanted = {"presolve": "off", "solver": "simplex", "solve_relaxation": True, "simplex_strategy": DUAL_SIMPLEX}
        own = {name: self.model.getOptionValue(name)[1] for name in wanted}
        try:
            for name, value in wanted.items():
                self.model.setOptionValue(name, value)
            yield
        finally:
            for name, value in own.items():
                self.model.setOptionValue(name, value)

    def _run(self, strategy: int) -> list[float] | None:
        """Solves the master. If it is infeasible, returns a Farkas ray with the signs of duals."""
        model, sign = self.model, self.selector.sign
        if not self.columns:
            lp = model.getLp()
            ray = [float(sign * ((lower > 0) - (upper < 0))) for lower, upper in zip(lp.row_lower_, lp.row_upper_)]
            return ray if any(ray) else None
        model.setOptionValue("simplex_strategy", strategy)
        model.run()
        if model.getModelStatus() == Status.kOptimal:
            return None
        # Only the dual simplex leaves a ray, and a fresh start gets past an ill-conditioned basis.
        if strategy != DUAL_SIMPLEX or model.getModelStatus() != Status.kInfeasible:
            model.clearSolver()
            model.setOptionValue("simplex_strategy", DUAL_SIMPLEX)
            model.run()
        status = model.getModelStatus()
        if status == Status.kOptimal:
            return None
        if status == Status.kInfeasible:
            _, exists, entries = model.getDualRay()
            if exists:
                return [sign * float(entry) for entry in entries]
        raise RuntimeError(f"HiGHS ended the master as {model.modelStatusToString(status)}, with no duals to price at.")
