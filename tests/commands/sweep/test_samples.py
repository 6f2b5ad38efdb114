"""Many random instances of each size, and one instance under many seeds."""

import csv
import io
import math
from itertools import combinations, product

import pytest
from conftest import ROOT

from bothways.commands.common.sampling.result import percentile
from bothways.commands.sweep import work
from bothways.puzzles.colouring.rules import read

SWEEP = "sweep colouring random7:6..14 --step 4 --colours 3"


def colourable(n, edges):
    return any(all(c[a] != c[b] for a, b in edges) for c in product(range(3), repeat=n))


def test_a_random_graph_has_the_edges_asked_for_and_depends_on_its_seed():
    assert read("random9:36").instance["edges"] == set(combinations(range(9), 2))
    first, again, other = (read("random30:50", seed=s).instance for s in (None, "0", "1"))
    assert first == again != other and len(first["edges"]) == 50 and first["n"] == 30


def test_unfinished_runs_rank_above_the_others():
    assert [percentile([1, 2, 3, math.inf], p) for p in (25, 50, 75, 90)] == [1, 2, 3, None]


def test_the_shares_are_those_of_brute_force(cli):
    lines = cli(f"{SWEEP} --samples 6 --seed 2 --json").lines
    assert [line["size"] for line in lines] == [6, 10, 14]
    for line in lines:
        graphs = (read(f"random7:{line['size']}", seed=str(s)).instance for s in range(2, 8))
        yes = sum(colourable(**graph) for graph in graphs)
        assert (line["solvable"], line["unsolvable"], line["undecided"]) == (yes, 6 - yes, 0)
    assert lines[0]["solvable"] > lines[-1]["solvable"]
    rows = csv.DictReader(io.StringIO(cli(f"{SWEEP} --samples 6 --seed 2 --csv").out))
    assert [int(row["median_nodes"]) for row in rows] == [line["median_nodes"] for line in lines]


def test_an_unfinished_sample_is_undecided(cli, tmp_path):
    line = "sweep colouring random200:440..440 --colours 3 --samples 1 --solvers plain"
    (found,) = cli(f"{line} --timeout 0.05 --json --plot p.svg").lines
    assert [found[key] for key in ("unsolvable", "undecided", "median_seconds")] == [0, 1, None]
    picture = (tmp_path / "p.svg").read_text("utf-8")
    assert "undecided" in picture and "beyond the limit" in picture and ">edges<" in picture


def test_a_wrong_solver_is_shown_and_decides_nothing(cli, write):
    write("mine.py", "def never(n, edges, colours): return []")
    result = cli("sweep colouring random5:2..2 --colours 3 --samples 2 --with mine.py:never")
    assert result.status == 1 and "DISAGREE on 2 of 2 samples" in result.prose
    assert (
        "undecided 2 0 0 2" in result.prose and "wrong answers from mine.py:never" in result.prose
    )


def test_ctrl_c_keeps_the_samples_so_far(cli, monkeypatch):
    def compare(*arguments, real=work.compare, left=iter(range(3))):  # noqa: B008
        if next(left, None) is None:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(work, "compare", compare)
    result = cli(f"{SWEEP} --samples 2 --json")
    assert (result.status, [line["samples"] for line in result.lines]) == (130, [2, 1])


def test_a_plain_sweep_takes_steps(cli):
    lines = cli("sweep queens 2..7 --step 2 --solvers bitmask --json").lines
    assert [(line["size"], line["count"]) for line in lines] == [(2, 0), (4, 2), (6, 4)]


def test_each_seed_can_be_run_again_by_itself(cli, tmp_path):
    lines = cli("seeds queens 12 --runs 4 --json --plot p.svg").lines
    assert len(lines) == 8 and len({line["nodes"] for line in lines}) > 1
    for line in lines[3::4]:
        name = f"{line['solver']}+seed={line['seed']}"
        assert cli(f"queens 12 --first --solvers {name} --json").run(name)["nodes"] == line["nodes"]
    assert "forward-checking+mrv+restarts" in (tmp_path / "p.svg").read_text("utf-8")


@pytest.mark.extras
def test_seeds_on_which_nothing_finishes(cli, tmp_path):
    result = cli("seeds queens 40 --runs 1 --backend backtracking --timeout 0.01 --plot p.svg")
    assert result.status == 3 and "backtracking ? ? ? 1" in result.prose
    assert "1 unfinished" in (tmp_path / "p.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("colouring random4:7", "the limit is 6"),
        ("colouring myciel3 --seed 1", "only a random graph"),
        ("sweep queens 4..6 --samples 3", "no option --seed"),
        ("sweep colouring random5:2..11 --colours 3 --samples 3", "the limit is 10"),
        ("sweep colouring random5:2..4 --samples 3", "--colours K"),
        (f"{SWEEP} --samples 0", "--samples"),
        (f"{SWEEP} --samples 2 --count", "--count"),
        ("sweep queens 4..6 --step 0", "--step"),
        ("seeds queens 8 --backend cpsat,mac", "only one kind"),
        ("seeds queens 8 --backend cpsat+random_seed=1", "leave them out"),
        ("seeds queens 8 --backend mac+restarts", "leave them out"),
        ("seeds queens 8 --solvers bitmask", "takes a model"),
        ("seeds queens 8 --solvers pairwise@mac", "takes a model"),
        ("seeds queens 8 --runs 0", "--runs"),
    ],
)
def test_refusals(cli, line, phrase):
    cli(line).assert_refused(phrase)


def test_the_solution_to_the_exercise_gives_up_without_blame(cli):
    mine = ROOT / "docs/course/solutions/11-local-search/recolouring.py"
    result = cli(
        "colouring myciel3 --colours 3 --first --solvers dsatur --json --with", f"{mine}:solve"
    )
    assert (result.status, result.json["faults"]) == (3, [])
