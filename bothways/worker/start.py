"""The script that a worker is started with. It finds this copy of bothways, and no other."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    if sys.argv[1:]:  # first of all, because confinement binds no thread that is already there
        from bothways.worker.submission import enter_sandbox

        enter_sandbox(sys.argv[1])
    from bothways.worker.serve import serve

    del sys.path[0]  # in a checkout, `models` and `tests` are there, and a user may have her own
    serve()
