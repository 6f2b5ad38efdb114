"""The replay page, driven in headless Chromium."""

import html
from itertools import product

import pytest
from conftest import ROOT

from bothways import puzzles
from bothways.engine.problems import find_problem
from handwritten import pentominoes

expect = pytest.importorskip("playwright.sync_api").expect

LAPTOP = {"viewport": {"width": 1400, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
on_a_phone = pytest.mark.parametrize("explore", [PHONE], indirect=True, ids=["touch"])


@pytest.fixture
def explore(cli, browser, tmp_path, request):
    """Write a page and open it. It must raise no error, and ask for nothing but itself."""
    errors, requests = [], set()
    page = browser.new_page(**getattr(request, "param", LAPTOP))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.add(request.url))
    url = (tmp_path / "p.html").as_uri()

    def explore(line, *more, link=""):
        assert cli(f"explore {line}", *more, "-o", "p.html").status == 0
        page.goto(url + link)
        return page, page.locator("section").first, page.locator("section").last

    yield explore
    page.close()
    assert (errors, requests) == ([], {url})


def counter(side, name):
    return int(side.locator(f".{name} b").inner_text().replace(",", ""))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


SMALL = {
    "queens": "queens 6",
    "bishops": "bishops 3",
    "snake": "snake 3x4",
    "permutations": "permutations 3",
    "factors": "factors 12",
    "game": "game 4 6",
    "sudoku": "sudoku 1.3...2.........",
    "cryptarithm": "cryptarithm TO+GO=OUT",
    "colouring": "colouring myciel2",
    "magic": "magic 3",
    "golomb": "golomb 4",
    "jobshop": "jobshop 2x3",
    "knight": "knight 4",
    "pentominoes": "pentominoes 3x5",
}


@pytest.mark.parametrize("name", puzzles.classics())
def test_the_counts_are_the_solvers_own(explore, solve, name):
    options = {"pieces": "PUV"} if name == "pentominoes" else {}
    page, *sides = explore(SMALL[name], *(f"--{key}={value}" for key, value in options.items()))
    press(page, "d", "s", "2", "d", "s", "End")
    for side in sides:
        solver = side.locator("h2").inner_text()
        (run,) = solve(SMALL[name], options, solvers=[solver], node_seconds=9).runs
        if nodes := run.nodes or (run.backend and run.statistics["assignments"] + 1):
            assert (counter(side, "nodes"), counter(side, "solutions")) == (nodes, run.count)
        else:
            expect(side).to_contain_text("there is no tree")


@pytest.mark.parametrize(
    "line", ["queens 5", "bishops 3", "snake 2x3", "sudoku 1.3...2.........", "knight 3"]
)
def test_a_models_real_search_is_drawn_on_the_board(explore, line):
    model = find_problem(line.split()[0]).references[-1]
    page, _, right = explore(f"{line} --solvers {model}")
    page.evaluate("for (let k = 0; k <= lastStep; k++) seek(k)")
    expect(right.locator("h2")).to_have_text(f"{model}@python-constraint")
    assert right.locator(".board svg").count() == 1 or "before its first node" in right.inner_text()


def test_moving_about(explore):
    page, left, right = explore("queens 4", link="#left=3")
    assert [counter(left, "nodes"), counter(left, "dead-ends")] == [3, 1]
    expect(left.locator(".reason")).to_have_text("Row 2 has no safe square left.")
    left.locator(".board").focus()
    press(page, "ArrowDown", "ArrowDown", "ArrowDown")
    expect(left.locator(".inspect")).to_contain_text("(2, 0) is out: queen 0 at (0, 0)")
    left.locator(".board").blur()
    for key, node in (
        ("]", 4),
        ("ArrowDown", 5),
        ("ArrowLeft", 4),
        ("ArrowUp", 2),
        ("s", 9),
        ("Shift+D", 5),
    ):
        press(page, key)
        assert counter(left, "nodes") == node, key
    page.wait_for_url("**#left=5")
    right.locator("canvas").click(position={"x": 5, "y": 5})
    assert counter(right, "nodes") == 1
    page.locator("#scrub").fill("8")
    expect(left.locator(".status")).to_contain_text("A solution")
    page.select_option("#speed", "300")
    press(page, "Space")
    expect(left.locator(".nodes b")).to_have_text("17")
    expect(page.locator("#play")).to_have_text("Play")


def test_cpsat_gets_statistics_and_never_a_tree(explore):
    _, _, right = explore("queens 6 --solvers pruning,all_different@cpsat")
    expect(right).to_contain_text("conflicts")
    assert right.locator("canvas").count() == 0


def test_a_long_trace_says_that_it_was_cut_off(explore):
    page, left, _ = explore("queens 11 --solvers bitmask,compiled")
    press(page, "End", "+")
    assert counter(left, "nodes") == 100_000
    expect(left.locator(".cut-off")).to_contain_text("Cut off at the limit of 100,000 nodes")


def test_a_users_text_stays_text(explore):
    item = "</script><img/src=x/onerror=alert(1)>{{script}}"
    page, left, _ = explore("permutations", f"{item},b")
    press(page, "ArrowRight")
    expect(left.locator(".board")).to_contain_text(item)
    assert page.locator("img").count() == 0


def test_a_users_puzzle_on_a_dark_phone(explore):
    page, left, _ = explore("", ROOT / "examples/latin.py", 3)
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    press(page, "s")
    expect(left.locator(".picture :is(.is-ink, .is-new)")).to_have_count(9)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_invalid_solution_has_its_own_mark_and_count(explore):
    page, left, _ = explore("queens 4 --with", f"{ROOT}/examples/forgotten_diagonal.py:wrong")
    press(page, "i")
    expect(left.locator(".status.invalid")).to_contain_text("An invalid solution")
    press(page, "Home", "s")
    expect(left.locator(".status")).to_have_text("◆ A solution")
    press(page, "End")
    # 7 permutations of 4 have no two queens on a falling diagonal (OEIS A099152).
    assert (counter(left, "solutions"), counter(left, "invalid-solutions")) == (2, 7 - 2)


@on_a_phone
def test_a_lost_solution_leads_to_the_move_that_is_not_followed(explore):
    page, left, right = explore("queens 6 --with", f"{ROOT}/examples/negative_index.py:wrong")
    expect(page.locator("#saving")).to_contain_text("wrong is at fault")
    expect(right.locator(".blame")).to_have_attribute("hidden", "")
    assert page.locator(".losses div button").count() == 4
    page.locator("#sides button").last.tap()
    page.locator(".losses div button").first.tap()
    expect(left.locator(".blame")).to_be_visible()
    expect(left.locator(".reason")).to_contain_text("call with (1, 3, 5), which the rules allow")
    assert left.locator("path.is-untried.is-loses").count() == 1
    left.locator(".next-loss").tap()
    expect(left.locator(".reason")).to_contain_text("That loses (2, 5, 1, 4, 0, 3).")


@on_a_phone
def test_a_phone_opens_on_the_linked_side_and_has_controls_to_touch(explore):
    page, left, right = explore("queens 6", link="#right=100")
    expect(left).to_be_hidden()
    expect(right.locator(".board")).to_be_in_viewport(ratio=1)
    for kind, counted in ("solution", "solutions"), ("dead-end", "dead-ends"):
        before = counter(right, "nodes")
        right.locator(f".previous-{kind}").tap()
        assert counter(right, "nodes") < before
        expect(right.locator(".status")).to_contain_text(counted[:-1].replace("-", " "))
    expect(right.locator(".ask")).to_be_in_viewport()
    right.locator(".board text.is-card").first.tap()
    expect(right.locator(".inspect")).to_contain_text("holds queen")
    page.locator("#sides button").first.tap()
    for width, height in (390, 844), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.locator("button:visible, select").evaluate_all(
            "all => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
        )
        assert min(boxes) >= 44
        assert left.locator(".board").bounding_box()["height"] >= 300
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_controls_keep_the_focus_and_leave_the_arrows_to_the_search(explore):
    page, left, _ = explore("queens 4")
    page.locator("#speed").focus()
    press(page, "ArrowDown", "ArrowRight", "ArrowRight")
    assert (page.input_value("#speed"), counter(left, "nodes")) == ("30", 3)
    page.locator("#speed").dispatch_event("pointerdown")
    page.select_option("#speed", "1")
    press(page, "ArrowUp")
    assert (page.input_value("#speed"), counter(left, "nodes")) == ("1", 2)
    button = left.locator(".next-solution")
    button.focus()
    press(page, "Enter", "Enter", "Enter")
    expect(button).to_be_disabled()
    expect(button).to_be_focused()
    assert counter(left, "solutions") == 2


def test_help_the_address_and_the_theme(explore):
    page, left, _ = explore("queens 7")
    expect(page.locator("#ask-help")).to_be_in_viewport()
    page.click("#ask-help")
    expect(page.locator("#help .legend")).to_be_in_viewport(ratio=1)
    press(page, "Escape", "t")
    page.select_option("#speed", "30")
    press(page, "Space")
    page.wait_for_function("() => playing && Number(location.hash.split('=')[1]) > 12")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert counter(left, "nodes") > 12


def test_solutions_that_are_put_together_from_parts_are_shown_whole(explore):
    page, _, right = explore("bishops 4")
    press(page, "2")
    seen = set()
    for k in range(1, 17):
        press(page, "s")
        assert (right.locator(".status").inner_text(), counter(right, "solutions")) == (
            "◆ A solution",
            k,
        )
        seen.add(right.locator(".board").inner_html())
    assert len(seen) == 16
    press(page, "Shift+S")
    assert counter(right, "solutions") == 15


def test_small_and_unknown_amounts_read_well(explore):
    _, left, _ = explore("queens 6 --nodes 3", link="#left=2")
    expect(left.locator(".status")).to_have_text("Level 1, its only node")
    assert left.locator("dd:visible").all_inner_texts() == [
        "2 of 3 recorded",
        "0 recorded",
        "0 recorded",
    ]


def test_the_page_works_in_a_sandboxed_frame_and_takes_no_focus(explore, tmp_path):
    page, _, _ = explore("queens 4")
    source = html.escape((tmp_path / "p.html").read_text(encoding="utf-8"))
    (tmp_path / "p.html").write_text(
        '<meta charset="utf-8"><input autofocus>'
        f'<iframe sandbox="allow-scripts" width="900" height="700" srcdoc="{source}"></iframe>',
        encoding="utf-8",
    )
    page.reload()
    frame = page.frame_locator("iframe")
    left = frame.locator("section").first
    expect(left.locator(".status")).to_have_text("The root")
    expect(page.locator("input")).to_be_focused()
    expect(left.locator("canvas")).to_be_in_viewport(ratio=0.9)
    frame.locator("#theme").click()
    press(page, "ArrowRight")
    expect(left.locator(".nodes b")).to_have_text("2")
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
    page.frames[1].wait_for_function("() => linkTimer === null")


STYLES = """
def safe(queens, col):
    return all(c != col and abs(c - col) != len(queens) - r for r, c in enumerate(queens))

def counter(n):
    def extend(queens):
        return len(queens) == n or sum(extend((*queens, c)) for c in range(n) if safe(queens, c))
    return extend(())

def in_place(n):
    found = []
    def extend(board, row):
        if row == n:
            found.append(board[:])
        for col in range(n * (row < n)):
            if safe(board[:row], col):
                board[row] = col
                extend(board, row + 1)
    extend([0] * n, 0)
    return found

def lossy(n):
    return in_place(n)[1:]
"""


@pytest.mark.parametrize("name", ["counter", "in_place"])
def test_other_styles_of_recursion_are_told_truthfully(explore, write, name):
    write("styles.py", STYLES)
    page, left, _ = explore(f"queens 4 --with styles.py:{name}", link="#left=3")
    expect(left.locator(".reason")).to_contain_text("Row 2 has no safe square left.")
    press(page, "End")
    assert (counter(left, "solutions"), counter(left, "dead-ends")) == (2, 4)


def test_a_solver_that_loses_solutions_gets_no_credit(explore, write):
    write("styles.py", STYLES)
    page, _, _ = explore("queens 4 --with styles.py:lossy")
    expect(page.locator("#faults")).to_contain_text("lossy misses 1 solution")


def test_discarded_renamings_are_not_marked_as_solutions(explore):
    page, _, _ = explore("colouring 0-1,1-2 --colours 3")
    assert page.evaluate("traces.map((trace) => trace.solutions.length)") == [2, 2]


def test_pentominoes_show_the_placements_that_remain(explore):
    page, left, _ = explore("pentominoes 5x12 --nodes 50")
    squares = frozenset(product(range(5), range(12)))
    placements = pentominoes.placements(squares, pentominoes.TWELVE)
    ways = [sum(square in covered for _, covered in placements) for square in sorted(squares)]
    assert left.locator(".board text").all_text_contents()[5 + 12 :] == list(map(str, ways))
    press(page, "ArrowRight")
    assert left.locator(".board text.is-card").all_text_contents() == ["F"] * 5
    press(page, "d")
    expect(left.locator(".reason")).to_contain_text("No unused piece can cover")


AUSTRALIA = "colouring WA-NT,WA-SA,NT-SA,NT-Q,SA-Q,SA-NSW,SA-V,Q-NSW,NSW-V,T --colours 3"


def values(side, name, kind):
    return side.locator(f".variable:has(b:text-is('{name}')) .{kind}").all_text_contents()


def test_propagation_is_stepped_through_with_its_causes(explore, solve):
    page, left, right = explore(f"{AUSTRALIA} --backend forward-checking,mac+mrv", link="#left=2.0")
    assert (left.locator(".vertex").count(), left.locator(".link").count()) == (7, 9)
    assert (values(left, "WA", "chosen"), values(left, "NT", "left")) == (["0"], ["0", "1", "2"])
    press(page, ".")
    assert (values(left, "NT", "gone"), values(left, "SA", "gone")) == (["0"], [])
    expect(left.locator(".reason")).to_have_text("NT loses 0, because of WA ≠ NT.")
    expect(left.locator(".current code")).to_contain_text("model.add(colour[a] != colour[b])")
    left.locator(".step-on").click()
    assert values(left, "SA", "gone") == ["0"]
    press(page, ",")
    page.wait_for_url("**#left=2.1")
    press(page, "ArrowRight")
    left.locator(".gone").first.hover()
    expect(left.locator(".inspect")).to_contain_text(
        "NT cannot be 0: WA ≠ NT removed it after WA = 0"
    )
    press(page, "End")
    searches = ["forward-checking", "mac+mrv"]
    graph = AUSTRALIA.removesuffix(" --colours 3")
    runs = solve(graph, {"colours": "3"}, solvers=["precedence"], backends=searches).runs
    assert [counter(left, "nodes"), counter(right, "nodes")] == [run.nodes for run in runs]


def test_a_script_shows_its_backjumps_and_its_own_lines(explore):
    page, left, _ = explore("", ROOT / "examples/roster.py", "--backend", "backjumping,mac")
    press(page, "j")
    expect(left.locator(".current code")).to_contain_text("roster.py, line 22: model.add(works[E")
    expect(left.locator(".retreat")).to_contain_text(
        "conflict set {works[0,2,0] = 1, works[1,0,0] = 0, works[1,1,0] = 0}. "
        "The search jumps back to works[1,1,0], over works[1,1,2] and works[1,1,1]."
    )
    press(page, "ArrowRight")
    expect(left.locator(".status")).to_contain_text("works[1,1,0] = 1")


PIGEONS = """
from ortools.sat.python.cp_model import CpModel

def build():
    model = CpModel()
    idle, a, b, p, q, r = (model.new_bool_var(name) for name in "idle a b p q r".split())
    for one, other in (p, q), (q, r), (r, p):
        model.add(one != other).only_enforce_if(a, b)
    return model
"""


def test_a_nogood_is_shown_when_it_prunes_and_when_it_was_learnt(explore, write):
    write("pigeons.py", PIGEONS)
    page, _, right = explore("pigeons.py:build --backend learning")
    press(page, "2", "p")
    use = right.locator(".steps .nogood")
    expect(use.locator("b")).to_have_text("b loses 1")
    nogood, learnt = use.locator("span").text_content(), use.locator("code").text_content()
    assert nogood.endswith(": not (a = 1 and b = 1)")
    page.evaluate(f"seek({learnt.split()[-1]} - 1)")
    expect(right.locator(".steps")).to_contain_text(f"It learns {nogood}.")


def test_values_that_are_not_numbers_keep_their_names(explore, write):
    write(
        "flags.py",
        "from constraint import *\np = Problem()\np.addVariables('ab', ['red', 'blue'])\n"
        "p.addVariable('k', [7, 8])\np.addConstraint(AllDifferentConstraint(), 'ab')\n"
        "p.getSolutions()\n",
    )
    page, left, _ = explore("flags.py --backend mac,backtracking", link="#left=2")
    assert page.locator("h1").inner_text() == "flags.py"
    words = left.inner_text()
    assert "a = red" in words and "b loses red" in words
    assert left.locator(".variable").last.locator("span").all_inner_texts() == ["7", "8"]


def test_any_model_has_a_picture_on_python_constraint(explore):
    page, _, right = explore("cryptarithm TO+GO=OUT")
    press(page, "2", "s")
    assert [values(right, letter, "chosen") for letter in "TOGU"] == [["2"], ["1"], ["8"], ["0"]]
    assert right.locator(".vertex").count() == right.locator(".variable").count()


@pytest.mark.parametrize("name", puzzles.classics())
def test_every_puzzle_replays_on_the_textbook_solver(explore, solve, name):
    options = {"pieces": "PUV"} if name == "pentominoes" else {}
    searches = ["mac+mrv", "learning"]
    flags = [f"--{key}={value}" for key, value in options.items()]
    line = {"knight": "knight 3", "snake": "snake 2x3"}.get(name, SMALL[name])
    page, *sides = explore(f"{line} --backend {','.join(searches)}", *flags)
    press(page, *"d.,s2..jnp", "End")
    model = find_problem(name).references[-1]
    runs = solve(line, options, solvers=[model], backends=searches).runs
    counts = [(counter(side, "nodes"), counter(side, "solutions")) for side in sides]
    assert counts == [(run.nodes, run.count) for run in runs]
