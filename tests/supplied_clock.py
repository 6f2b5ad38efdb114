"""A clock on which time passes only when a test or its solver says so."""

import contextlib
from pathlib import Path

import psutil

# For the top of a solver's source. Each process keeps an account, which the clock reads.
# It writes running totals, because a submission's folder is emptied between runs.
SPEND = """
import os, threading

def spend(seconds):
    total = os.environ["SPENT"] = str(float(os.environ.get("SPENT", 0)) + seconds)
    with open(f"{os.getpid()}.spent", "a") as account:
        account.write(f"{total}\\n")

def hang():
    spend(1e6)
    threading.Event().wait()
"""


class SuppliedClock:
    def __init__(self, folder):
        self.folder, self.wall, self.own = folder, 0.0, 0.0

    def now(self):
        return self.wall

    def own_cpu(self):
        return self.own

    def cpu_of(self, process):
        folder = self.folder
        with contextlib.suppress(psutil.Error):
            folder = Path(process.cwd() or folder)  # a submission has a folder of its own
        with contextlib.suppress(OSError):
            totals = (folder / f"{process.pid}.spent").read_text().split()
            return max(map(float, totals), default=0.0), 0.0
        return 0.0, 0.0
