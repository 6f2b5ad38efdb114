"""What the puzzles draw and say at each node, held against facts worked out here."""

import re
from ast import literal_eval
from itertools import combinations, product
from math import dist
from random import Random
from types import SimpleNamespace

import pytest
from conftest import ROOT

from bothways import puzzles
from bothways.commands.explore import page_pictures as replay_pictures
from bothways.commands.explore.leaves import leaves_of
from bothways.commands.explore.recording import record
from bothways.commands.explore.result import RecordedSearch
from bothways.core.canvas import Canvas, Node
from bothways.core.errors import BadInput
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_words
from bothways.problem.rules import PuzzleRules
from bothways.solvers.spec import RunSpec
from handwritten import jobshop, pentominoes, snake

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
LINES = {
    "queens": "5",
    "bishops": "3",
    "snake": "4",
    "permutations": "3",
    "factors": "12",
    "game": "5 9",
    "sudoku": HARD,
    "cryptarithm": "TO+GO=OUT",
    "colouring": "myciel2",
    "magic": "3",
    "golomb": "5",
    "jobshop": "3x3",
    "knight": "4",
    "pentominoes": "3x20",
}


def searched(name, solver, line=None, backend="", most=400):
    puzzle = find_problem(name)
    case = from_words(puzzle, (line or LINES[name]).split(), {})
    rules = PuzzleRules(puzzle, case.instance, names=case.names)
    return recorded(rules, solver, backend, most), rules


def recorded(rules, solver, backend, most):
    puzzle = rules.problem
    (chosen,) = (each for each in puzzle.solvers if each.name == solver)
    order = RunSpec(chosen.source, rules.instance, rules.defaults, "", "all", backend)
    trace = record(lambda *_: None, order, most, 60, rules.names, puzzle.conventions.watched)
    return RecordedSearch(chosen, None, trace, leaves_of(trace, rules))


def seen(shapes):
    def told(kind):
        return " ".join(shape[3] for shape in shapes if shape[0] == kind)

    return SimpleNamespace(shapes=shapes, cause=told("cause"), note=told("note"))


def rebuilt(drawing, parts):
    numbers = {k for part in parts for k in drawing["parts"][part]}
    return seen([drawing["shapes"][k] for k in sorted(numbers)])


def pictures(*arguments, **more):
    """Each node with its picture, rebuilt from the page's data."""
    search, rules = searched(*arguments, **more)
    drawing, shown = replay_pictures.picture_data(search, rules)["drawing"], {-1: set()}
    nodes = replay_pictures.nodes_of(search.trace, search.leaves, search.solver.name)
    for number, (node, parent) in enumerate(zip(nodes, search.trace.parents)):
        shown[number] = shown[parent] ^ set(drawing["changes"][number])
        yield node, rebuilt(drawing, shown[number])


def dead_ends(*arguments, **more):
    found = [(n, p.cause) for n, p in pictures(*arguments, **more) if n.is_dead_end]
    assert found
    return found


def numbers(text):
    return [int(word) for word in re.findall(r"-?\d+", text)]


def ladder(name):
    loops = {"compiled", "vector", "halves", "min_conflicts", "all_permutations"}
    rungs = () if name == "factors" else find_problem(name).handwritten
    return [rung.name for rung in rungs if rung.name not in loops]


@pytest.mark.extras
@pytest.mark.parametrize(("name", "rung"), [(n, r) for n in puzzles.classics() for r in ladder(n)])
def test_every_node_is_drawn_and_every_dead_end_and_restart_explained(name, rung):
    for node, picture in pictures(name, rung, most=200):
        assert any(shape[0] == "frame" for shape in picture.shapes)
        assert picture.cause or not node.is_dead_end
        assert picture.note or node.depth or not node.search


@pytest.mark.parametrize(
    ("name", "model"), [(n, m.name) for n in puzzles.classics() for m in find_problem(n).models]
)
def test_every_model_is_drawn_from_its_variables(name, model):
    line = "4x15" if name == "pentominoes" else None
    search, rules = searched(name, model, line, "python-constraint", most=2)
    drawing = replay_pictures.picture_data(search, rules)["drawing"]
    assert drawing["always"] and any(len(shape) > 7 and shape[7] for shape in drawing["shapes"])


def attack(a, b):
    return a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


@pytest.mark.parametrize("rung", [r for r in ladder("queens") if r != "meet_in_the_middle"])
def test_queens(rung):
    for node, cause in dead_ends("queens", rung, "6"):
        queens, (row, *rest) = set(node.state.items()), numbers(cause)
        if rest:
            pair = (row, rest[0]), tuple(rest[1:])
            assert attack(*pair) and queens.issuperset(pair)
        else:
            assert row not in node.state
            assert all(any(attack((row, col), queen) for queen in queens) for col in range(6))


@pytest.mark.extras
def test_a_bottom_half_is_drawn_and_explained_in_the_bottom_rows():
    causes = 0
    for node, picture in pictures("queens", "meet_in_the_middle", "9", most=2000):
        first = 4 * node.search
        drawn = re.findall(r"holds queen (\d)", str(picture.shapes))
        assert sorted(map(int, drawn)) == list(range(first, first + node.depth))
        if node.is_dead_end:
            (row,), queens = numbers(picture.cause), list(enumerate(node.values, first))
            assert row == first + node.depth
            assert all(any(attack((row, col), queen) for queen in queens) for col in range(9))
            causes += 1
    assert causes


def user_solver(name, line, **fields):
    puzzle, canvas = find_problem(name), Canvas()
    puzzle.picture(canvas, Node(**fields), **from_words(puzzle, line.split(), {}).instance)
    return seen(list(canvas.shapes))


def test_a_later_row_is_not_blamed_when_someone_elses_solver_skips_a_legal_move():
    queens = {0: 0, 1: 2, 2: 4, 3: 1}  # (4, 3) is safe, and row 5 is full
    assert not user_solver(
        "queens", "6", state=queens, depth=4, is_dead_end=True, root=Node({})
    ).cause


@pytest.mark.parametrize(
    ("name", "line", "solution"),
    [
        ("queens", "4", (0, 2, 3, 1)),
        ("bishops", "3", ((0, 0), (2, 2))),
        ("snake", "2", ((0, 0), (1, 1))),
        ("knight", "3", ((0, 0), (1, 2), (0, 0))),
        ("sudoku", "1...............", ((1, 2, 3, 4),) * 4),
        ("magic", "3", ((1, 2, 3), (4, 5, 6), (7, 8, 9))),
        ("colouring", "0-1,1-2", (0, 1, 1)),
        ("cryptarithm", "A+B=C", (1, 2, 4)),
        ("golomb", "3", (0, 1, 2)),
        ("permutations", "3", (1, 1, 2)),
        ("pentominoes", "6x10", tuple("FILNPTUVWXYZ" * 5)),
    ],
)
def test_an_invalid_solution_has_its_clash_marked(name, line, solution):
    shapes = user_solver(name, line, state={}, solution=solution).shapes
    assert any("clash" in shape.style and shape.kind != "text" for shape in shapes)


@pytest.mark.parametrize("rung", ladder("magic"))
def test_magic(rung):
    lines = {f"row {k}": [3 * k, 3 * k + 1, 3 * k + 2] for k in range(3)}
    lines |= {f"column {k}": [k, k + 3, k + 6] for k in range(3)}
    lines |= {"the falling diagonal": [0, 4, 8], "the rising diagonal": [2, 4, 6]}
    for node, cause in dead_ends("magic", rung):
        if found := re.fullmatch(r"In (.*), (.*) = (\d+), not 15\.", cause):
            values = [node.state[cell] for cell in lines[found[1]]]
            assert values == numbers(found[2]) and 15 != sum(values) == int(found[3])
        elif found := re.match(r"(.*) needs (-?\d+) at", cause):
            lacking = 15 - sum(node.state.get(cell, 0) for cell in lines[found[1].lower()])
            assert lacking == int(found[2]) and lacking not in {*range(1, 10)} - {*node.values}
        elif cause.startswith("To skip"):
            r, c, row, col, larger, smaller = numbers(cause)
            assert node.state[3 * r + c] == larger > smaller == node.state[3 * row + col]
        else:
            row, col = numbers(cause)[:2]
            through = [line for line in lines.values() if 3 * row + col in line]
            for value in {*range(1, 10)} - {*node.values}:
                cells = node.state | {3 * row + col: value}
                ends = [[sum(cells.get(c, v) for c in line) for v in (1, 9)] for line in through]
                assert not all(low <= 15 <= high for low, high in ends)


def test_cryptarithm():
    for node, cause in dead_ends("cryptarithm", "by_column", "SEND+MORE=MONEY"):
        words = [word[::-1][: node.watched["place"] + 1] for word in ("SEND", "MORE", "MONEY")]
        a, b, _ = (sum(node.state[c] * 10**k for k, c in enumerate(word)) for word in words)
        *_, result, last, wanted = numbers(cause)
        assert result == (a + b) // 10 ** node.watched["place"]
        assert result % 10 == last != wanted == node.state[words[2][-1]]


def test_colouring_keeps_names_and_counts_its_colours():
    drawn = list(pictures("colouring", "in_order", "A-B,B-C,C-A"))
    assert [numbers(p.note) for node, p in drawn if not node.depth] == [[1], [2], [3]]
    assert [p.cause for node, p in drawn if node.is_dead_end] == [
        "Vertex B has no colour left: its neighbour A has the only one.",
        "Vertex C has no colour left: its neighbours A and B have all 2 colours.",
    ]


@pytest.mark.parametrize("rung", ladder("golomb"))
def test_golomb(rung):
    for node, cause in dead_ends("golomb", rung):
        ruler, last = node.values, numbers(cause)[1]
        apart = {b - a for a, b in combinations(ruler, 2)}
        assert all(apart & {at - m for m in ruler} for at in range(ruler[-1] + 1, last + 1))
        for at, distance in re.findall(r"at (\d+) it repeats (\d+)", cause):
            assert int(distance) in apart and int(at) - int(distance) in ruler


def test_golomb_names_its_smaller_problems():
    notes = [p.note for node, p in pictures("golomb", "bounded") if not node.depth]
    assert [numbers(note) for note in notes] == [[2], [3], [4], [5], [11]]
    assert ["smaller problem" in note for note in notes] == [True] * 3 + [False] * 2


def test_the_bishops_bound_is_never_less_than_the_truth():
    for node, cause in dead_ends("bishops", "by_diagonal", "5"):
        free, (placed, room, most, best) = node.watched["free"], numbers(cause)[-4:]
        assert "bound" in cause and placed == len(node.state) and most == placed + room
        assert most < best + ("more than" in cause)
        for group in combinations(free, room + 1):
            assert any(abs(r - y) == abs(c - x) for (r, c), (y, x) in combinations(group, 2))


@pytest.mark.parametrize("rung", ladder("snake")[1:])
def test_the_snakes_bound_is_never_less_than_the_truth(rung):
    def longest(path):
        steps = {*snake.neighbours(path[-1])} & {*product(range(4), repeat=2)} - {*path}
        return max((longest([*path, step]) for step in steps), default=len(path))

    for node, cause in dead_ends("snake", rung, most=150):
        assert longest(node.values) < numbers(cause)[-1] + ("more than" in cause)
        for most in re.findall(r"= (\d+)", cause):
            assert longest(node.values) <= int(most)


@pytest.mark.parametrize("rung", ladder("jobshop")[1:])
def test_a_job_shops_bound_is_never_more_than_the_truth(rung):
    jobs = find_problem("jobshop").read("3x3")["jobs"]

    def ends(plan):
        if len(plan) == 9:
            yield jobshop.makespan(plan)
        for booking in jobshop.onward(jobs, plan):
            yield from ends((*plan, booking))

    bounded = [(node, cause) for node, cause in dead_ends("jobshop", rung) if "bound" in cause]
    assert bounded
    for node, cause in bounded:
        least, best = numbers(cause)[-2:]
        assert least > best - ("less than" in cause)
        assert all(end >= least for end in ends(tuple(node.values)))


def test_pentominoes():
    squares = frozenset(product(range(3), range(20)))
    options = pentominoes.placements(squares, pentominoes.TWELVE)
    for node, cause in dead_ends("pentominoes", "algorithm_x", most=100):
        used = {need for piece, covered in node.values for need in (piece, *covered)}
        need = tuple(numbers(cause)) or cause[0]
        users = [{piece, *covered} for piece, covered in options if need in (piece, *covered)]
        assert need not in used and all(used & each for each in users)


@pytest.mark.parametrize("rung", ["two_rules", "singles"])
def test_sudoku_tells_the_guess_from_what_it_forces(rung):
    for node, picture in pictures("sudoku", rung, most=40):
        says = [(9 * int(s[2][1]) + int(s[2][0]), s[5]) for s in picture.shapes if len(s) > 5]
        guesses = [cell for cell, words in says if words == "is the guess."]
        forced = {cell: words for cell, words in says if words.startswith("is forced: ")}
        assert len(guesses) == bool(node.depth) and {*guesses, *forced} == {*node.new}
        for cell, words in forced.items():
            assert numbers(words)[0] == node.state[cell]
            if "only candidate" in words:
                row, col = divmod(cell, 9)
                box = product(*(range(k - k % 3, k - k % 3 + 3) for k in (row, col)))
                peers = {*box, *product([row], range(9)), *product(range(9), [col])}
                assert {node.state[9 * r + c] for r, c in peers} >= {*range(1, 10)}
        if node.is_dead_end and "cell at" in picture.cause:
            row, col = literal_eval(re.search(r"\(.*\)", picture.cause)[0])
            assert not node.state[9 * row + col]


@pytest.mark.parametrize("rung", ladder("game"))
def test_a_first_move_is_a_solution_only_once_its_search_is_over(rung):
    search, rules = searched("game", rung, "6 12")
    parents, drawing = [*search.trace.parents, -1], replay_pictures.picture_data(search, rules)
    assert not search.leaves.solutions  # the last line of a proof may be one that is lost
    assert sorted(move for ((move, _),) in search.leaves.assembled.values()) == [(1,), (2,)]
    for node, (((move,), _),) in search.leaves.assembled.items():
        assert parents[node] >= 0 > parents[node + 1]
        (parts,) = drawing["drawing"]["assembled"][node]
        words = str(rebuilt(drawing["drawing"], parts).shapes)
        assert f"take {move} first" in words and "player wins" not in words


@pytest.mark.parametrize("rung", ladder("jobshop"))
def test_every_whole_plan_shows_its_makespan_against_the_best(rung):
    best, solutions = None, []
    for node, picture in pictures("jobshop", rung, "0:2,1:3/1:2,0:1/0:3,1:1"):
        if len(node.values) < 6:
            continue
        end, words = jobshop.makespan(node.values), picture.note or picture.cause
        assert f"makespan {end}" in [shape[3] for shape in picture.shapes]
        assert numbers(words) == ([end, best] if best else [end])
        if "bound" not in words:
            assert node.is_dead_end == ("worse" in words) == (end > (best or end))
            best = min(end, best or end)
        if node.solution:
            assert node.solution == jobshop.orders(node.values) and "bound" not in words
            solutions.append(node.solution)
    jobs = (((0, 2), (1, 3)), ((1, 2), (0, 1)), ((0, 3), (1, 1)))
    assert sorted(solutions) == sorted(jobshop.every_plan(jobs))


def test_a_larger_job_shop_gets_a_wide_chart_that_its_plan_fills():
    *_, (node, picture) = pictures("jobshop", "active", "6x4", most=25)
    ((_, _, (_, _, width, height), *_),) = (each for each in picture.shapes if each[0] == "frame")
    bars = [at for kind, style, at, *_ in picture.shapes if kind == "box" and "colour" in style]
    assert len(node.values) == len(bars) == 24
    assert width > 2 * height  # so the page gives it the whole side
    assert max(x + length for x, _, length, _ in bars) > 0.7 * width


def test_anyone_elses_orders_get_a_gantt_chart():
    chart = user_solver("jobshop", "0:3,1:2/1:4", state={}, solution=((0,), (1, 0)))
    assert {shape.says for shape in chart.shapes if shape.says} == {
        "Job 0 has machine 0 from 0 to 3.",
        "Job 1 has machine 1 from 0 to 4.",
        "Job 0 has machine 1 from 4 to 6.",
    }


def test_a_large_sudoku_is_drawn_in_numbers_like_its_tree():
    *_, (_, picture) = pictures("sudoku", "reading_order", "AP" + "." * 254, most=2)
    words = {shape[3] for shape in picture.shapes if shape[0] == "text"}
    assert words - {""} == {str(k) for k in range(17)}


@pytest.mark.parametrize(
    ("name", "line", "state", "labels"),
    [
        ("golomb", "8", (0, 1, 4, 9, 15, 22, 32, 34), ["0", "1", "4", "9", "15", "22", "32", "34"]),
        ("colouring", "WA-NT,WA-SA,NT-SA,NT-Q,SA-Q,SA-V,T", (), ["WA", "NT", "SA", "Q", "V", "T"]),
    ],
)
def test_labels_are_large_and_apart(name, line, state, labels):
    puzzle, canvas = find_problem(name), Canvas()
    case = from_words(puzzle, line.split(), {})
    names = {"known_as": case.names} if case.names else {}
    puzzle.picture(canvas, Node(dict(enumerate(state))), **case.instance, **names)
    (frame,) = (shape.at for shape in canvas.shapes if shape.kind == "frame")
    drawn = [s for s in canvas.shapes if s.kind == "text" and s.style == "ink bold" and s.words]
    assert [shape.words for shape in drawn] == labels
    for _, _, size, room in (shape.at for shape in drawn):
        assert min(size, room / 1.4) > max(frame[2:]) / 16  # 16 px, on a board of 256
    assert all(dist(a.at[:2], b.at[:2]) >= a.at[3] for a, b in combinations(drawn, 2))


def test_a_users_puzzle_draws_itself_and_hears_of_its_mistakes(write, tmp_path):
    latin = ROOT / "examples/latin.py"
    for node, cause in dead_ends(str(latin), "cell_by_cell", "4"):
        assert tuple(numbers(cause)) == divmod(len(node.state), 4)
    write("broken.py", latin.read_text().replace("canvas.board", "canvas.bored"))
    with pytest.raises(BadInput, match=r"latin's picture: .*bored"):
        dead_ends(str(tmp_path / "broken.py"), "cell_by_cell", "3")


def test_drawing_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(replay_pictures, "MOST_SHAPES", 200)
    search, rules = searched("queens", "pruning")
    drawn = replay_pictures.picture_data(search, rules)["drawing"]["changes"]
    assert 0 < len(drawn) < len(search.trace.parents)


@pytest.mark.extras
@pytest.mark.parametrize("name", puzzles.classics())
def test_odd_instances_are_drawn_too(name):
    puzzle, rng = find_problem(name), Random(0)
    for given in [*puzzle.edge_cases, *(puzzle.random(rng, size) for size in (1, 2, 3, 4, 5, 6))]:
        rules = PuzzleRules(puzzle, puzzle.validate(**given))
        runs = [(rung, "") for rung in ladder(name)]
        runs += product([puzzle.models[0].name], ["python-constraint", "mac"])
        for solver, backend in runs:
            search = recorded(rules, solver, backend, 150)
            if search.trace.parents:
                assert replay_pictures.picture_data(search, rules)["drawing"]["shapes"] or backend
