import sys

if not sys.flags.safe_path:
    del sys.path[0]  # the current folder, where a student's random.py would be taken for Python's

from bothways.cli import main

sys.exit(main())
