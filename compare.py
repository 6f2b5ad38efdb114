"""Solve a puzzle both ways and compare the answers: python compare.py queens 10"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write("bothways needs Python 3.11 or later\n")
        sys.exit(2)

    from bothways.cli import main

    sys.exit(main())
