"""A PySCIPOpt pricer with edgewise choosing the columns. Start the service first.

It maximises: each job pays a fee and may be turned down.
"""

from pyscipopt import Model

from command_line import arguments
from edgewise import Column
from edgewise.scip import ScipPricer
from shifts import Day

FEE = 150


def with_profit(shift):
    return Column(FEE * len(shift.rows) - shift.cost, shift.rows)


def solve(day, **options):
    model = Model()
    model.hideOutput()
    model.setMaximize()
    rows = [model.addCons(model.addVar(obj=with_profit(shift).cost) <= 1) for shift in day.single_shifts()]

    def profitable_shifts(duals):
        return map(with_profit, day.best_shifts([FEE - dual for dual in duals]))

    ScipPricer(model, rows, profitable_shifts, **options)
    model.optimize()
    return model.getObjVal()


if __name__ == "__main__":
    jobs, seed, options = arguments(__doc__, 200)
    print(f"LP optimum {solve(Day(jobs, seed), **options):.4f}")
