"""Column generation on highspy, with edgewise choosing the columns. Start the service first."""

import time

import highspy

from command_line import arguments
from edgewise.highs import HighsMaster
from shifts import Day


def shift_master(day, **options):
    """Covers each job once, at first by a shift of its own."""
    model = highspy.Highs()
    model.silent()
    model.addRows(day.size, [1] * day.size, [1] * day.size, 0, [], [], [])
    master = HighsMaster(model, day.best_shifts, **options)
    master.add(day.single_shifts())
    return master


if __name__ == "__main__":
    jobs, seed, options = arguments(__doc__, 500)
    master = shift_master(Day(jobs, seed), **options)
    started = time.perf_counter()
    result = master.solve()
    seconds = time.perf_counter() - started
    print(f"LP optimum {result.objective:.4f}: {result.solves} iterations, {seconds:.2f} s, "
          f"master {master.model.getRunTime():.2f} s")
