"""N queens as a first CP-SAT script would enumerate them: default settings, nothing else."""

import sys
import time

from ortools.sat.python import cp_model


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, cols: list[cp_model.IntVar]) -> None:
        super().__init__()
        self.cols = cols
        self.boards: list[list[int]] = []

    def on_solution_callback(self) -> None:
        self.boards.append([self.value(col) for col in self.cols])


if __name__ == "__main__":
    n = int(sys.argv[1])
    model = cp_model.CpModel()
    cols = [model.new_int_var(0, n - 1, f"col{row}") for row in range(n)]
    model.add_all_different(cols)
    model.add_all_different(cols[row] + row for row in range(n))
    model.add_all_different(cols[row] - row for row in range(n))
    solver, collector = cp_model.CpSolver(), Collector(cols)
    solver.parameters.enumerate_all_solutions = True
    start = time.perf_counter()
    solver.solve(model, collector)
    print(len(collector.boards), time.perf_counter() - start)
