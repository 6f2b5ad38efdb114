"""Still figures, read back as XML and held against searches that are worked out here."""

import re
from xml.etree import ElementTree

import pytest
from conftest import ROOT

SVG = "{http://www.w3.org/2000/svg}"
AUSTRALIA = f"{ROOT / 'examples/australia.py'}:borders"


@pytest.fixture
def figure(cli, tmp_path):
    def figure(line, *more):
        assert cli(f"explore {line}", *more, "-o", "f.svg").status == 0
        return ElementTree.parse(tmp_path / "f.svg").getroot()

    return figure


def words(svg, look=None):
    texts = svg.iter(f"{SVG}text")
    return [each.text for each in texts if look is None or each.get("class") == look]


def prose(svg):
    return " ".join(" ".join(words(svg)).split())


def safe_placements(n, queens=()):
    yield queens
    for col in range(n):
        if all(abs(col - c) not in (0, len(queens) - r) for r, c in enumerate(queens)):
            yield from safe_placements(n, (*queens, col))


def test_a_tree_has_every_node_with_its_choice_and_its_fate(figure):
    svg, nodes = figure("queens 5 --solvers pruning"), list(safe_placements(5))
    leaves = [each for each in nodes if not any(other[:-1] == each for other in nodes[1:])]
    assert words(svg, "is-ink") == ["start", *(str(each[-1]) for each in nodes[1:])]
    assert words(svg, "is-soft") == [str(k + 1) for k in range(len(nodes))]
    marks = [word for word in words(svg) if word in ("◆", "✕")]
    assert marks == ["◆" if len(each) == 5 else "✕" for each in leaves]


def test_a_figure_is_the_same_every_time_and_needs_nothing_else(figure, tmp_path):
    svg = figure("queens 4 --solvers pruning,marking --nodes 1,3,9")
    first = (tmp_path / "f.svg").read_text("utf-8")
    assert prose(svg).count("node 3: dead end Row 2 has no safe square left.") == 2
    assert "node 9: solution" in words(svg)
    figure("queens 4 --solvers pruning,marking --nodes 1,3,9")
    assert (tmp_path / "f.svg").read_text("utf-8") == first
    assert not re.search(r"href|url\(|<script|@import", first)
    assert all(f"{name}:" in first for name in re.findall(r"var\((--[\w-]+)\)", first))


@pytest.mark.parametrize(
    ("line", "decided"),
    [
        ("sudoku 1.3...2..1..4... --solvers reading_order", "(0, 1)"),
        ("sudoku ................ --solvers two_rules --first", "(0, 0)"),
        ("colouring A-B,B-C,A-C,C-D --solvers dsatur", "C"),
        ("magic 1 --solvers bounded_sums", "(0, 0)"),
    ],
)
def test_a_tree_names_what_is_decided_as_the_puzzle_does(figure, line, decided):
    assert words(figure(line), "is-new")[0] == decided


@pytest.mark.extras
@pytest.mark.parametrize(
    "line",
    [
        "bishops 2 --solvers by_diagonal",
        "golomb 4 --solvers bounded",
        "jobshop 2x2 --solvers active",
        "knight 3 --solvers plain",
        "cryptarithm A+A=B --solvers by_column --first",
        "queens 4 --solvers all_different",
    ],
)
def test_each_puzzle_of_the_course_has_both_kinds_of_figure(figure, line):
    assert "start" in words(figure(line))
    assert "node 1: start" in words(figure(f"{line} --nodes 1,2"))


def test_forward_checking_strikes_values_out_one_removal_at_a_time(figure):
    def domains(nodes):
        svg = figure("", AUSTRALIA, "--backend", "forward-checking", "--first", "--nodes", nodes)
        looks = ("is-clash", "is-soft", "is-good is-bold")
        return [len(words(svg, look)) for look in looks], prose(svg)

    counts, said = domains("2.1")
    assert counts == [1, 0, 17] and "NT loses red, because of" in said
    # WA and Q are red. NT and SA lost red to WA, and NSW loses it now.
    assert domains("3")[0] == [1, 2, 12]


@pytest.mark.extras
def test_a_tree_shows_a_backjump(figure):
    # WA and NSW are both red, which leaves SA no colour. T has no part in that.
    svg = figure("", AUSTRALIA, "order=WA,NSW,NT,T,Q,SA,V", "--backend", "backjumping", "--first")
    assert "↰ backjump" in words(svg)


@pytest.mark.extras
def test_users_text_stays_text(figure, write):
    model = """
        from constraint import Problem

        def odd():
            problem = Problem()
            problem.addVariable("<b>&", ["</text>", "\\x01\\ufffe"])
            return problem
        """
    write("odd.py", model)
    svg = figure("odd.py:odd --backend backtracking --nodes 1")
    assert {"<b>&", "</text>"} <= set(words(svg))


def test_a_dead_end_of_someone_elses_solver_gets_no_cause(figure, write):
    solver = """
        def solve(n, queens=()):
            if len(queens) == n:
                yield queens
            for col in range(n):
                if all(abs(col - c) not in (0, len(queens) - r) for r, c in enumerate(queens)):
                    yield from solve(n, (*queens, col))
        """
    write("mine.py", solver)
    assert words(figure("queens 4 --with mine.py:solve --nodes 3"))[-1] == "node 3: dead end"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("queens 6 --solvers pruning", "too large to read"),
        ("queens 9 --solvers pruning", "too large to read"),
        ("queens 4 --solvers pruning --nodes 18", "ends at 17"),
        ("queens 4 --solvers pruning --nodes 2.1", "makes 0 removals there"),
        ("queens 4 --nodes 0", "counted from 1"),
        ("queens 4 --nodes 1-3", "as in --nodes 1,2,5"),
        ("cryptarithm A+A=B --solvers all_permutations", "has no search tree"),
    ],
)
def test_a_figure_that_cannot_be_drawn_is_refused(cli, tmp_path, line, why):
    said = cli(f"explore {line} -o f.svg")
    assert said.status == 2 and why in said.err
    assert not (tmp_path / "f.svg").exists()


@pytest.mark.extras
@pytest.mark.parametrize("line", ["queens 4", "jobshop 2x2"])
def test_a_models_picture_is_the_one_that_the_replay_shows(figure, cli, browser, tmp_path, line):
    """The conditions on a model's shapes are worked out both here and in the page."""

    def shapes(picture):
        return sorted(
            (each.tag.removeprefix(SVG), sorted(each.get("class", "").split()), each.text or "")
            for each in picture
        )

    line += " --first --backend forward-checking"
    assert cli(f"explore {line},mac -o p.html").status == 0
    page = browser.new_page()
    page.goto((tmp_path / "p.html").as_uri())
    last = min(9, page.evaluate("panes[0].trace.size"))
    drawn = figure(line, "--nodes", ",".join(map(str, range(1, last + 1))))
    pictures = [g for g in drawn.iter(f"{SVG}g") if g.get("transform", "").startswith("scale")]
    assert len(pictures) == last
    for node, picture in enumerate(pictures):
        shown = page.evaluate(
            """node => {
                const { trace } = panes[0];
                return drawScene(sceneAt(trace, node, viewAt(trace, node, null))).outerHTML;
            }""",
            node,
        )
        assert shapes(picture) == shapes(ElementTree.fromstring(shown))
    page.close()
