import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import COMMAND, ROOT, wait_for

from bothways.engine.long_count import passed_over
from bothways.engine.plan import Request, Spread, choices
from bothways.puzzles.queens.rules import PUZZLE as QUEENS

TWELVE = "queens 12 --count --solvers vector --checkpoint c"
VERSION_1 = Path(__file__).parents[1] / "checkpoint-v1.jsonl"


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def test_workers_share_a_count(cli):
    report = cli("queens 15 --count --workers 3 --json").json
    assert (report["verdict"], report["count"]) == ("solved", 2_279_184)
    assert (
        cli("queens 9 --count --unique --workers 2 --solvers bitmask,vector --json").json["count"]
        == 46
    )


def counters(instance, solvers=(), **spread):
    """The ones that would run."""
    request = Request(task="count", solvers=solvers, spread=Spread(**spread))
    request = replace(request, passed_over=passed_over(QUEENS, instance, request))
    return [each.solver.name for each in choices(QUEENS, request) if each.solver.counter]


@pytest.mark.parametrize(
    ("instance", "faster"),
    [
        *(({"n": n}, "vector") for n in (8, 15, 23)),
        *(({"n": n}, "halves") for n in (16, 19, 22)),
        ({"n": 18, "blocked": frozenset({(0, 0)})}, "vector"),
    ],
)
def test_a_long_count_uses_the_faster_counter_unless_one_is_named(instance, faster):
    assert counters(instance, workers=2) == counters(instance, ["all"], workers=2) == [faster]
    assert counters(instance) == list(dict.fromkeys(["vector", faster]))
    for name in ("vector", "halves"):
        assert counters(instance, ["handwritten", name], workers=2) == [name]


def test_a_checkpoint_keeps_the_counter_that_began_it_wherever_it_was_cut(tmp_path):
    header, path = VERSION_1.read_bytes().splitlines()[0].replace(b"12", b"18"), tmp_path / "c"
    for cut in range(len(header) + 1):
        path.write_bytes(header[:cut])
        expected = ["vector" if b'"solver": "v' in header[:cut] else "halves"]
        assert counters({"n": 18}, checkpoint=str(path)) == expected
        assert counters({"n": 18}, ["handwritten"], checkpoint=str(path)) == expected
    assert counters({"n": 18}, checkpoint=str(tmp_path)) == ["halves"]


def test_a_vector_checkpoint_resumes_where_halves_would_be_faster(cli, tmp_path):
    line, path = "queens 16 --count --checkpoint c --json", tmp_path / "c"
    cli(line, "--solvers", "vector")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-2]))
    (run,) = cli(line).json["runs"]
    assert (run["solver"], run["count"], run["statistics"]["resumed"]) == ("vector", 14_772_512, 30)


@pytest.mark.extras
def test_a_killed_count_resumes(cli, tmp_path):
    line = "queens 17 --count --solvers vector --checkpoint c --json"
    with subprocess.Popen([*COMMAND, *line.split()], cwd=tmp_path) as process:
        wait_for(lambda: lines_in(tmp_path / "c") > 3)
        process.kill()
    report = cli(line, "--workers", 2).json
    assert report["count"] == 95_815_104
    assert report["runs"][0]["statistics"]["resumed"] >= 3
    pieces = [json.loads(each)["piece"] for each in (tmp_path / "c").read_text().splitlines()[1:]]
    assert sorted(pieces) == list(range(64))


def test_a_version_1_checkpoint_resumes_wherever_it_was_cut(solve, tmp_path):
    """This also fails if the content of the pieces changes while their scheme keeps its name."""
    content, path = VERSION_1.read_bytes(), tmp_path / "c"
    header = content.index(b"\n")
    for cut in (0, 9, header, header + 1, *range(header + 2, len(content), 97), len(content)):
        path.write_bytes(content[:cut])
        report = solve("queens 12", task="count", spread=Spread(checkpoint=str(path)))
        assert report.count == 14_200
        assert sorted(path.read_bytes().splitlines()) == sorted(content.splitlines())


@pytest.mark.parametrize(
    ("line", "damage", "phrase"),
    [
        (TWELVE.replace("12", "13"), None, "'instance'"),
        (f"{TWELVE} --block 0,0", None, "'instance'"),
        (f"{TWELVE} --unique", None, "'unique'"),
        (TWELVE, (b"borders-1", b"rows"), "'splitting'"),
        (TWELVE, (b'"version": 1', b'"version": 2'), "'version'"),
        (TWELVE, (b'"count": ', b'"count": 1'), "line 2: this line is damaged"),
        (TWELVE, (b"{", b"Dear diary"), "is not a checkpoint"),
    ],
)
def test_other_files_are_refused_and_left_untouched(cli, write, line, damage, phrase):
    content = VERSION_1.read_bytes().replace(*damage or (b"", b"")) + b'{"pie'
    path = write("c", content)
    cli(line).assert_refused(phrase)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("queens 8 --workers 2", "add --count"),
        ("queens 8 --count --workers 0", "at least 1"),
        ("queens 8 --count --workers 2 --solvers flags", "only with vector"),
        ("queens 8 --count --checkpoint c --solvers vector,halves", "either vector or halves"),
        ("queens 8 --count --checkpoint no/such/c", "cannot keep a checkpoint"),
        ("snake 3 --count --workers 2", "has none"),
        ("snake 3 --workers 2", "the instances of a --file"),
        ("factors 8 --unique", "no symmetries"),
    ],
)
def test_bad_options(cli, line, phrase):
    cli(line).assert_refused(phrase)


def test_a_missing_extra_is_named(cli, write, tmp_path):
    write("sitecustomize.py", "import sys; sys.modules['distributed'] = None")
    result = cli("queens 8 --count --cluster 127.0.0.1:1", env={"PYTHONPATH": str(tmp_path)})
    result.assert_refused("[cluster]")


@pytest.fixture
def address():
    pytest.importorskip("distributed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def start_worker(address, tmp_path):
    """A real scheduler, and a function that gives it real workers."""
    from distributed import Client

    with ExitStack() as stack:

        def start(*words, home=ROOT):
            local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *words, *local]
            env = os.environ | {"PYTHONPATH": str(home)}
            process = subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "--host", address)
        client = stack.enter_context(Client(address, timeout=60))

        def start_worker(home=ROOT):
            before = len(client.nthreads())
            words = ["worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny"]
            process = start(*words, home=home)
            client.wait_for_workers(before + 1, timeout=60)
            return process

        yield start_worker


def test_a_cluster_survives_losing_a_worker(start_worker, address, tmp_path):
    doomed, _ = start_worker(), start_worker()
    line = f"queens 17 --count --solvers vector --cluster {address} --checkpoint c --json"
    with subprocess.Popen([*COMMAND, *line.split()], cwd=tmp_path, stdout=subprocess.PIPE) as count:
        wait_for(lambda: lines_in(tmp_path / "c") > 4)
        doomed.kill()
        assert lines_in(tmp_path / "c") < 65
        assert json.load(count.stdout)["count"] == 95_815_104


@pytest.mark.extras
def test_halves_counts_on_a_cluster(cli, start_worker, address):
    start_worker()
    run = cli(f"queens 16 --count --unique --cluster {address} --json").run("halves")
    assert run["count"] == 1_846_955


def test_a_worker_on_another_version_is_refused(cli, start_worker, address, tmp_path):
    other = shutil.copytree(ROOT / "bothways", tmp_path / "other" / "bothways")
    (other / "__init__.py").write_text("__version__ = '0.0.1'")
    start_worker(home=other.parent)
    cli(f"queens 8 --count --cluster {address}").assert_refused(
        "another version of bothways: 0.0.1"
    )


def test_an_unreachable_cluster(cli, address):
    cli(f"queens 8 --count --cluster {address}").assert_refused(
        f"cannot reach a Dask scheduler at {address}"
    )
