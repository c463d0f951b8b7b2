"""A PySCIPOpt pricer. You write the pricing, and SCIP keeps the tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Callable

import pyscipopt

from .adapter import farkas_from, rounded_up, set_sides
from .column import INFINITE, Column
from .selector import Pricer, Selector

# SCIP ignores a column that improves by less than its own dual tolerance, and would call for it again.
TOLERANCE = 1e-5


class ScipPricer(pyscipopt.Pricer):
    """Includes itself in `model`, so that `model.optimize()` generates columns. Set the objective first.

    `rows` are the linear constraints that columns enter, in the order of the duals.
    Duals and costs are in the model's own sense, although SCIP always minimises inside.
    `on_add(column, variable)` hears of each new variable, and `options` are those of `Selector`.
    `columns[j]` describes `variables[j]`.
    """

    def __init__(self, model: pyscipopt.Model, rows: Sequence[Any], pricer: Pricer, url: str | None, *,
                 farkas_pricer: Pricer | None = None, vtype: str = "C",
                 on_add: Callable[[Column, Any], None] | None = None, tolerance: float = TOLERANCE,
                 **options: Any) -> None:
        super().__init__()
        self.rows = list(rows)
        self.columns: list[Column] = []
        self.variables: list[Any] = []
        self._pricer, self._farkas_pricer, self._vtype, self._on_add = pricer, farkas_pricer, vtype, on_add
        self._constraints: list[Any] = []
        self._node = None
        maximises = model.getObjectiveSense() == "maximize"
        self.selector = Selector(url, rhs=[], senses=[], sense="max" if maximises else "min", tolerance=tolerance,
                                 **options)
        for row in rows:
            model.setModifiable(row, True)
        # These would change the rows, or add some whose duals the pricer knows nothing of.
        model.setPresolve(pyscipopt.SCIP_PARAMSETTING.OFF)
        model.setSeparating(pyscipopt.SCIP_PARAMSETTING.OFF)
        model.includePricer(self, "edgewise", "Adds the columns that edgewise selects")

    def add_row(self, constraint: Any) -> int:
        """Takes in a cut, as soon as you have made it. Returns its position among the duals."""
        # SCIP frees a node's rows with the node, and PySCIPOpt offers no way to keep them or to tell.
        if constraint.isLocal():
            raise ValueError("Columns can enter only global rows. Branch in the pricer, or on a variable that a "
                             "global row ties to the columns.")
        self.model.setModifiable(constraint, True)
        self.rows.append(constraint)
        return len(self.rows) - 1

    def pricerinit(self) -> None:
        self.columns, self.variables, self._constraints, self._node = [], [], [], None

    def pricerredcost(self) -> dict[str, Any]:
        model, selector, sign = self.model, self.selector, self.selector.sign
        self._read_model()
        objective = model.getLPObjVal()

        def is_enough(bound: float) -> bool:
            """Either way the master's objective, which SCIP then takes as the node's bound, leads it right."""
            least = sign * bound
            return bool(least >= model.getCutoffbound() or model.isObjIntegral() and rounded_up(least) >= objective)

        duals = [sign * model.getDualsolLinear(row) for row in self._constraints]
        values = [variable.getLPSol() for variable in self.variables]
        # PySCIPOpt's variables are not removable, so none is ever deleted and the advice to drop goes unused.
        self._add(selector.step(self._pricer, duals, self.columns, values, stop=is_enough)[0])
        return {"result": pyscipopt.SCIP_RESULT.SUCCESS}

    def pricerfarkas(self) -> dict[str, Any]:
        self._read_model()
        sign = self.selector.sign
        ray = [sign * self.model.getDualfarkasLinear(row) for row in self._constraints]
        if any(ray):
            pricer = self._farkas_pricer or farkas_from(self._pricer, self.columns)
            self._add(self.selector.farkas_step(pricer, ray, self.columns))
        return {"result": pyscipopt.SCIP_RESULT.SUCCESS}

    def _add(self, columns: list[Column]) -> None:
        for column in columns:
            variable = self.model.addVar(vtype=self._vtype, lb=column.lower, obj=self.selector.sign * column.cost,
                                         ub=column.upper if column.upper < INFINITE else None, pricedVar=True)
            for row, coef in column.entries().items():
                self.model.addConsCoeff(self._constraints[row], variable, coef)
            self.columns.append(column)
            self.variables.append(variable)
            if self._on_add:
                self._on_add(column, variable)

    def _read_model(self) -> None:
        model = self.model
        if len(self._constraints) != len(self.rows) or len(self.variables) != model.getNVars():
            self._read_matrix()
        for column, variable in zip(self.columns, self.variables):
            column.lower, column.upper = variable.getLbLocal(), variable.getUbLocal()
        set_sides(self.selector, [(model.getLhs(row), model.getRhs(row)) for row in self._constraints])
        node = model.getCurrentNode().getNumber()
        if node != self._node:
            self.selector.new_node()
        self._node = node

    def _read_matrix(self) -> None:
        model = self.model
        self._constraints = [model.getTransformedCons(row) if row.isOriginal() else row for row in self.rows]
        known = {variable.ptr() for variable in self.variables}
        for variable in model.getVars(transformed=True):
            if variable.ptr() not in known:
                self.variables.append(variable)
                self.columns.append(Column(self.selector.sign * variable.getObj(), []))
        entries: dict[int, dict[int, float]] = {variable.ptr(): {} for variable in self.variables}
        for at, row in enumerate(self._constraints):
            for variable, coef in zip(model.getConsVars(row) or [], model.getConsVals(row) or []):
                own = entries[variable.ptr()]
                own[at] = own.get(at, 0) + coef
        for column, variable in zip(self.columns, self.variables):
            column.rows, column.coefs = list(entries[variable.ptr()]), list(entries[variable.ptr()].values())
