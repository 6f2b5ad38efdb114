"""End every process that carries a mark in its environment, even if the driver is killed first.

This file is also run as a script, the guard, so it imports nothing of ours.
"""

import contextlib
import sys

MARK = "BOTHWAYS_OWNER"


def end(token: str) -> None:
    import psutil  # not before it is needed: the guard must not be busy while a search is timed

    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if process.environ().get(MARK, "").startswith(token):
                process.kill()


if __name__ == "__main__":
    sys.stdin.read()  # until the pipe closes, which it does however the driver ends
    end(sys.argv[1])
