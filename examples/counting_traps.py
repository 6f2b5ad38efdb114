"""Ways to count eight queens wrongly with CP-SAT. Each ends with the status OPTIMAL."""

from ortools.sat.python import cp_model


class Counter(cp_model.CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def count(model: cp_model.CpModel) -> int:
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    assert solver.solve(model, counter) == cp_model.OPTIMAL
    return counter.solutions


if __name__ == "__main__":
    queens = cp_model.CpModel()
    cols = [queens.new_int_var(0, 7, f"col[{row}]") for row in range(8)]
    for slope in (0, 1, -1):
        queens.add_all_different([col + slope * row for row, col in enumerate(cols)])
    print("as it should be:", count(queens))

    model = queens.clone()
    on_the_left = model.new_bool_var("on_the_left")
    print("a free helper variable:", count(model))

    model.add(model.get_int_var_from_proto_index(cols[0].index) < 4).only_enforce_if(on_the_left)
    print("a one-way implication:", count(model))

    model = queens.clone()
    model.minimize(0)
    print("a constant objective:", count(model))
