"""Timing on a noisy machine: rivals take turns within one run, and the median of each counts."""

import contextlib
import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import psutil

ROOT = Path(__file__).resolve().parent.parent
BOTHWAYS = [sys.executable, str(ROOT / "compare.py")]


def output(command: list[str], stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def reports(line: str) -> list[dict[str, Any]]:
    return [json.loads(each) for each in output([*BOTHWAYS, *line.split(), "--json"]).splitlines()]


def search(line: str) -> float:
    """The search time that the first run reports."""
    return float(reports(line)[0]["runs"][0]["seconds"]["search"])


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def in_turns(*rivals: Callable[[], float], rounds: int = 5) -> list[float]:
    return [median(times) for times in zip(*([rival() for rival in rivals] for _ in range(rounds)))]


def row(what: str, value: float, unit: str, *, least: float = 0, most: float = 0) -> None:
    met = value >= least and (not most or value <= most)
    target = f"at most {most:g}" if most else f"at least {least:g}" if least else ""
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<58}{value:>8.3g} {unit:<3} {verdict}", flush=True)


def peak_megabytes(line: str) -> float:
    """The most that any one process held at any moment."""
    peak = 0
    with subprocess.Popen([*BOTHWAYS, *line.split()], stdout=subprocess.DEVNULL) as process:
        driver = psutil.Process(process.pid)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, *(p.memory_info().rss for p in (driver, *driver.children())))
            time.sleep(0.02)
    assert process.returncode == 0
    return peak / 1e6
