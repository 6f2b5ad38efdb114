"""Print the course's table of every puzzle: its best rung against its model on CP-SAT."""

import json
import subprocess
from typing import Any

from benchmarks.harness import BOTHWAYS
from bothways.text.phrases import duration, ratio

LIMIT = 20
SUDOKU = ".45..9.1...2...35..1..5....4....2.71...3....9.6...78....7.6.....9.4..6.8........."
HOLES = "--block 1,1 --block 2,4 --block 4,2 --block 5,6 --block 7,3"

CASES = {  # a command's arguments: the best rung for them, and the model
    "queens 11": "compiled,all_different",
    "queens 99 --first": "smallest_domain,all_different",
    "queens 100 --first": "smallest_domain,all_different",
    "bishops 10": "by_diagonal,diagonals",
    f"snake 9 --first {HOLES}": "bounded,circuit",
    "permutations 8 5": "swapping,all_different",
    "factors 999999999989": "square_root,product",
    "game 14 50": "memoised,positions",
    f"sudoku {SUDOKU}": "singles,all_different",
    "cryptarithm SEND+MORE=MONEY": "by_column,carries",
    "colouring queen7 --first": "dsatur,precedence",
    "colouring myciel5 --first": "dsatur,precedence",
    "magic 4": "one_in_eight,sums",
    "magic 6 --first": "one_in_eight,sums",
    "golomb 9": "bounded,distances",
    "knight 5": "warnsdorff,circuit",
    "knight 30 --first": "warnsdorff,circuit",
    "pentominoes 3x20": "algorithm_x,exact_cover",
    "jobshop 5x5 --first": "active,intervals",
    "jobshop 10x10 --first": "active,intervals",
}


def label(case: str) -> str:
    return f"`{case.replace(SUDOKU, 'GRID').partition(' --block')[0]}`" + (
        ", with holes" if "--block" in case else ""
    )


def table_row(case: str, solvers: str) -> str:
    line = f"{case} --solvers {solvers}@cpsat --timeout {LIMIT} --repeat 3 --json"
    report = json.loads(subprocess.run([*BOTHWAYS, *line.split()], stdout=subprocess.PIPE).stdout)
    assert not report["faults"]
    rung, model = report["runs"]
    (fast, winner), (slow, _) = sorted([(seconds(rung), "by hand"), (seconds(model), "CP-SAT")])
    margin = (
        "a tie"
        if slow < 1.5 * fast
        else f"{winner}, {'over ' if slow == LIMIT else ''}{ratio(float(f'{slow / fast:.2g}'))}"
    )
    times = [
        f"over {LIMIT} s" if seconds(run) == LIMIT else duration(seconds(run))
        for run in (rung, model)
    ]
    return f"| {label(case)} | `{rung['solver']}` | {times[0]} | {times[1]} | {margin} |"


def seconds(run: dict[str, Any]) -> float:
    spent = run["seconds"]["build"] + run["seconds"]["search"]
    return float(spent if run["status"] == "complete" else LIMIT)


if __name__ == "__main__":
    print("| Instance | Rung | By hand | CP-SAT | Winner |\n|---|---|---:|---:|---|")
    for case, solvers in CASES.items():
        print(table_row(case, solvers), flush=True)
