"""Finding a function, settling how to call and read it, and when it may be blamed."""

import re
import textwrap

import pytest

import bothways
from bothways.core.errors import LacksParameter, Misshapen
from bothways.engine.problems import find_problem
from bothways.solvers.shapes import arguments_for, own_names

pytestmark = pytest.mark.usefixtures("warm")

WHEEL = "colouring 0-1,1-2,2-3,3-4,4-0,5-0,5-1,5-2,5-3,5-4"  # it needs four colours

PAINTER = """
    from itertools import product

    def paint({parameters}):
        for colour in product(range(1, m + 1), repeat={size}):
            if all(colour[a] != colour[b] for a, b in {joined}):
                return list(colour)
        return []
"""
GRAPHS = {
    "matrix": (
        "g, m",
        "len(g)",
        "[(a, b) for a, b in product(range(len(g)), repeat=2) if g[a][b]]",
    ),
    "lists": ("adj, m", "len(adj)", "[(a, b) for a in range(len(adj)) for b in adj[a]]"),
    "dict": ("graph, m, V", "V", "[(a, b) for a, near in graph.items() for b in near]"),
    "edges": ("V, edges, m", "V", "edges"),
    "in order": ("count, borders, m", "count", "borders"),
}


@pytest.mark.parametrize("form", GRAPHS)
def test_a_graph_is_given_in_the_form_that_the_solver_reads(cli, write, form):
    parameters, size, joined = GRAPHS[form]
    write("mine.py", PAINTER.format(parameters=parameters, size=size, joined=joined))
    result = cli(f"{WHEEL} --colours 4 --first --solvers dsatur --with mine.py:paint --json")
    assert [run["status"] for run in result.json["runs"]] == ["complete"] * 2
    assert result.json["verdict"] == "agree"


def test_a_solver_that_is_understood_is_still_caught(cli, write):
    parameters, size, joined = GRAPHS["lists"]
    source = PAINTER.format(parameters=parameters, size=size, joined=joined)
    write("mine.py", source.replace("m + 1", "4"))
    result = cli(f"{WHEEL} --colours 4 --first --solvers dsatur --with mine.py:paint --json")
    assert result.json["verdict"] == "disagree"


def test_parameters_are_matched_by_their_usual_names():
    synonyms = find_problem("colouring").conventions.synonyms
    graph, defaults = {"n": 2, "edges": [(0, 1)]}, {"colours": None}

    def solve(k, edges, num_nodes): ...

    names = own_names(solve, [*graph, *defaults], synonyms)
    given = arguments_for(solve, graph | {"colours": 3}, defaults, names)
    assert given == {"k": 3, "edges": [(0, 1)], "num_nodes": 2}
    with pytest.raises(LacksParameter, match="a value for k"):
        arguments_for(solve, graph, defaults, names)
    with pytest.raises(Misshapen, match="depth"):
        arguments_for(lambda n, edges, depth: None, graph, defaults)


def test_a_cryptarithm_may_be_one_string(cli, write):
    write(
        "mine.py",
        """
        from itertools import permutations

        def solve(text):
            left, right = text.split(" == ")
            letters = sorted(filter(str.isalpha, set(text)))
            for digits in permutations("123456789", len(letters)):
                table = str.maketrans("".join(letters), "".join(digits))
                if sum(map(int, left.translate(table).split("+"))) == int(right.translate(table)):
                    return dict(zip(letters, map(int, digits)))
        """.replace("123456789", "1234567890"),
    )
    result = cli("cryptarithm AB+B=BA --first --solvers by_column --with mine.py:solve --json")
    assert [run["status"] for run in result.json["runs"]] == ["complete"] * 2
    assert result.json["verdict"] == "agree"


@pytest.mark.parametrize(("n", "status"), [(3, "complete"), (4, "error")])
def test_a_value_error_means_no_solution_only_where_there_is_none(cli, write, n, status):
    write("mine.py", "def solve(n):\n    raise ValueError('it cannot be done')")
    result = cli(f"queens {n} --first --solvers pruning --with mine.py:solve --json")
    assert [r["status"] for r in result.json["runs"] if r["solver"] != "pruning"] == [status]


def test_a_sudoku_may_come_back_as_a_dict_by_square():
    rows = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
    pairs = tuple((f"{r}{c}", str(d)) for r, row in zip("ABCD", rows) for c, d in enumerate(row))
    assert find_problem("sudoku").canonical(pairs, grid=rows) == rows


PRINTS_BOARDS = """
    def place(board, row):
        n = len(board)
        if row == n:
            print("Solution number 1:", *board, sep="\\n")
            return
        for col in range(n):
            above = [(r, board[r].index(1)) for r in range(row)]
            if all(abs(col - c) not in (0, row - r) for r, c in above):
                board[row][col] = 1
                place(board, row + 1)
                board[row][col] = 0
"""
HOLDS_A_GRAPH = """
    from itertools import product

    class Map:
        def __init__(self, vertices):
            self.size, self.graph = vertices, None

        def paint(self, m):
            joined = [(a, b) for a in range(self.size) for b in range(a) if self.graph[a][b]]
            every = product(range(m), repeat=self.size)
            return next((c for c in every if all(c[a] != c[b] for a, b in joined)), False)
"""
HAS_A_GLOBAL_SIZE = """
    from itertools import permutations

    n = 8

    def main():
        for p in permutations(range(n)):
            if all(len({c + way * r for r, c in enumerate(p)}) == n for way in (1, -1)):
                print(*p)
"""


def offered_wrapper(out):
    return textwrap.dedent(re.search(r"\n +(from|import) .*?return \.\.\.", out, re.DOTALL)[0])


@pytest.mark.parametrize(
    ("line", "source", "name"),
    [
        ("queens 5 --solvers pruning", PRINTS_BOARDS, "place"),
        ("queens 5 --solvers pruning", HAS_A_GLOBAL_SIZE, "main"),
        (f"{WHEEL} --colours 4 --first --solvers dsatur", HOLDS_A_GRAPH, "Map.paint"),
    ],
    ids=["boards", "global", "class"],
)
def test_a_wrapper_with_its_blank_left_in_blames_nobody(cli, write, line, source, name):
    write("mine.py", source)
    result = cli(f"{line} --with mine.py:{name}")
    assert result.status == 3 and "Save this as mine_wrapper.py" in result.prose
    write("mine_wrapper.py", offered_wrapper(result.out))
    result = cli(f"{line} --with mine_wrapper.py:wrapper --json")
    assert (result.status, result.json["faults"]) == (3, [])
    assert "blank" in result.run("mine_wrapper.py:wrapper")["reason"]


@pytest.mark.parametrize("file", ["mine.py", "8 queens.py"])
def test_a_wrapper_works_once_its_blank_is_filled(cli, write, file):
    write(file, HOLDS_A_GRAPH)
    line = f"{WHEEL} --colours 4 --first --solvers dsatur --with"
    code = offered_wrapper(cli(line, f"{file}:Map.paint").out)
    filled = """graph = Map(n)
    graph.graph = [[(b, a) in edges for b in range(n)] for a in range(n)]
    return graph.paint(colours)"""
    write("own.py", code.replace("return ...", filled))
    assert cli(line, "own.py:wrapper", "--json").json["verdict"] == "agree"


def test_a_program_is_not_told_that_it_speaks_a_judges_format(cli, write):
    write("mine.py", "n = int(input())\ndef solve(size): return [n]")
    result = cli("check queens mine.py:solve --budget 0.1")
    assert result.status == 3 and "boj9663" not in result.out


@pytest.mark.parametrize(
    "source", ["import absent_thing\nsolve = 1", "def solve(n): import absent_thing"]
)
def test_a_missing_package_is_reported_as_that(cli, write, source):
    write("mine.py", source)
    result = cli("check queens mine.py:solve --budget 0.1")
    assert result.status == 3 and "absent_thing, which is not installed" in result.prose
    assert "__main__" not in result.out and "wrapper" not in result.out


FILLS_ZEROS = """
    def solve(grid):
        n, side = len(grid), int(len(grid) ** 0.5)
        squares = [(r, c) for r in range(n) for c in range(n)]
        for r, c in squares:
            if grid[r][c] == 0:
                box = r // side, c // side
                near = [(a, b) for a, b in squares if a == r or b == c]
                near += [(a, b) for a, b in squares if (a // side, b // side) == box]
                for grid[r][c] in set(range(1, n + 1)) - {grid[a][b] for a, b in near}:
                    if solve(grid):
                        return True
                grid[r][c] = 0
                return False
        return True
"""


def test_a_full_grid_does_not_show_how_a_solver_wants_its_blanks(cli, write):
    write("mine.py", FILLS_ZEROS)
    write("grids.txt", "1234341221434321\n12343412214343..\n")
    result = cli("sudoku --file grids.txt --first --solvers singles --with mine.py:solve --json")
    assert [line["verdict"] for line in result.lines[:2]] == ["agree"] * 2
    assert {run["status"] for run in result.lines[1]["runs"]} == {"complete"}


BOARDS = """
from itertools import permutations

def _boards(n):
    every = permutations(range(n))
    lines = lambda p, slope: len({c + slope * r for r, c in enumerate(p)})
    return [p for p in every if lines(p, 1) == lines(p, -1) == n]
"""
WITH = "queens 6 --solvers pruning --json --with"


def test_a_plain_function_costs_one_tiny_call_for_a_whole_file(cli, write, tmp_path):
    log = tmp_path / "calls"
    noting = f"print(n, file=open({str(log)!r}, 'a'))"
    write("mine.py", BOARDS + f"def solve(n):\n    {noting}\n    return _boards(n)")
    result = cli("sweep queens 6..7 --solvers pruning --json --with mine.py")
    assert result.status == 0
    assert [n for n in log.read_text().split() if n not in "67"] == ["5"]


def test_the_report_states_the_adapter(cli, write):
    write("mine.py", FILLS_ZEROS)
    line = "sudoku 12343412214343.. --solvers singles --with mine.py"
    adapter = "called with lists and sets; the solution is read from its argument"
    assert cli(line, "--json").run("mine.py:solve")["adapter"] == adapter
    assert f"Adapter for mine.py:solve: {adapter}." in cli(line).prose


def test_every_command_finds_the_same_function(cli, write):
    path = write("mine.py", BOARDS + "def queens(size): return _boards(size)")
    assert cli(WITH, "mine.py").run("mine.py:queens")["count"] == 4
    assert "mine.py:queens" in cli("explore queens 4 -o page.html --with mine.py").prose
    assert bothways.check("queens", str(path), size=4, budget=0.1).verdict == "agree"
    assert cli("grade queens mine.py --largest 4 --json").json["function"] == "queens"


@pytest.mark.parametrize(
    "line", ["check queens", "queens 4 --with", "explore queens 4 -o a.html --with"]
)
def test_the_candidates_are_listed_when_in_doubt(cli, write, line):
    write("mine.py", "def one(n): return []\ndef other(n): return []")
    cli(line, "mine.py").assert_refused("one or other", "mine.py:one")


@pytest.mark.parametrize(
    ("source", "name", "status"),
    [
        ("def rows(n): return [[0] * n]", "", 3),
        ("def rows(n): return [[0] * n]", ":rows", 1),
        ("def solve(size): return [[0] * size]", "", 1),
        ("def rows(n): return [[0] * n, *_boards(n)]", "", 1),
        ("def solve(n): return [[0] * n]\nprint(solve(int(input())))", "", 3),
        ("def solve(n): return _boards(n)[1:]\nprint(solve(int(input())))", "", 1),
        ("def solve(row): return row == 8", "", 3),
        ("def solve(row): return 99 - row", "", 3),
        ("def solve(row, taken): return [[0] * row]", "", 3),
    ],
)
def test_blame_needs_a_valid_solution_or_the_documented_shape(cli, write, source, name, status):
    write("mine.py", BOARDS + source)
    result = cli(WITH, f"mine.py{name}")
    assert (result.status, bool(result.json["faults"])) == (status, status == 1)


def test_a_probe_leaves_nothing_in_a_neighbouring_module(cli, write):
    write("helper.py", "found = []")
    body = "def solve(n):\n    found.extend(_boards(n))\n    return found"
    write("mine.py", f"{BOARDS}from helper import found\n{body}")
    assert cli(WITH, "mine.py").json["verdict"] == "agree"


@pytest.mark.extras
def test_a_models_own_objective_cannot_vouch_for_it(cli, write):
    model = """
from ortools.sat.python.cp_model import CpModel
def {}(n):
    model = CpModel()
    x = model.new_int_var(0, {}, "x")
    model.maximize({})
    return model, [x]
"""
    puzzle = """
from bothways import Puzzle
PUZZLE = Puzzle("top", lambda n: {"n": int(n)}, lambda s, n: 0 <= s[0] <= n, [], [best])
"""
    write("top.py", model.format("best", "n", "x") + puzzle)
    write("claims.py", model.format("solve", "0", "x + n"))
    write("right.py", model.format("solve", "n", "2 * x"))
    line = "top.py 4 --first --backend cpsat --with"
    assert (cli(line, "claims.py").status, cli(line, "right.py").status) == (1, 0)
