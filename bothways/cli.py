"""Choose the command, and turn every way of ending into an exit status."""

import errno
import importlib
import importlib.util
import io
import json
import os
import signal
import sqlite3
import sys
import textwrap
import traceback
from collections.abc import Sequence

from bothways import puzzles
from bothways.commands.common.failure import BAD_INPUT, INTERRUPTED, OUR_FAULT, complain
from bothways.commands.common.parser import split_at_dashes
from bothways.commands.compare.options import options_help
from bothways.core.errors import BadInput, Unloadable, unknown
from bothways.core.paths import PACKAGE, is_file
from bothways.core.version import __version__
from bothways.text.phrases import listed, program
from bothways.text.shell import python, typed

NOTHING: dict[str, object] = {"tried": 0, "faults": [], "counterexample": None, "runs": []}
WINDOWS = sys.platform == "win32"
COMMANDS = {  # each has a folder of its name in commands/, and these lines in the help
    "list": {"[PUZZLE]": "show the puzzles, solvers, formats and backends"},
    "check": {
        "PUZZLE FILE.py:FUNC": "find the smallest case that your solver fails",
        "FORMAT -- COMMAND...": "the same for a program in any language",
    },
    "run": {"SCRIPT --backend B": "run a whole script on another solver"},
    "why": {"MODEL [--plan FILE]": "say why it has no solution, and what must give"},
    "diff": {"OLD NEW": "prove that two models have the same solutions"},
    "grade": {"PUZZLE FILE|FOLDER|ZIP...": "mark a class's solvers"},
    "selftest": {"HANDOUT FILE.py": "run your teacher's test on your solver"},
    "explore": {"PUZZLE -o PAGE.html": "replay two searches side by side"},
    "sweep": {"PUZZLE FIRST..LAST": "see how the cost grows with size"},
    "seeds": {"PUZZLE [ARGUMENTS]": "tell a real gain from luck"},
    "judge": {"FORMAT < INPUT": "answer an online judge's input"},
    "export": {"PUZZLE -o FILE.mzn": "write a model for MiniZinc or OR-Tools"},
}
REQUIRED = {  # module: distribution
    "rich": "rich",
    "psutil": "psutil",
    "ortools": "ortools",
    "constraint": "python-constraint2",
    "matplotlib": "matplotlib",
    "cloudpickle": "cloudpickle",
    "msgpack": "msgpack",
    "chardet": "chardet",
}

HELP = """\
Solve a puzzle both ways, by constraint programming and by backtracking, and
check that the two agree.

usage: {program} [COMMAND] ARGUMENTS [OPTIONS]

commands:
  PUZZLE [ARGUMENTS]           solve it both ways, and compare the answers
  MODEL.py [-- ARGUMENTS]      run your own model on several solvers
{commands}

{puzzles}

Try `{program} queens 10`. Each command has its own --help.

{options}"""


def main(argv: Sequence[str] | None = None) -> int:
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # exit in good order, unless nohup says not to
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if sys.stdout is None:
            raise BadInput("standard output is closed, so there is nowhere to put the results")
        status = _dispatch(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:  # Python would exit 1, which says that the solvers disagree
        status = 141 if _is_closed_pipe(error) else _explain(error)
        if isinstance(error, Unloadable) and "--json" in words:
            print(
                json.dumps({"schema": 1, "verdict": "inconclusive", "reason": str(error)} | NOTHING)
            )
    _settle_output()
    return status


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, as it does a name that no file may have."""
    if WINDOWS and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _explain(error: Exception) -> int:
    if isinstance(error, BadInput):
        complain(error, error.details)
    elif isinstance(error, sqlite3.OperationalError):
        advice = f"make room there, or set {'TMP' if WINDOWS else 'TMPDIR'} to another"
        complain(f"cannot keep the solutions in the temporary folder: {error}; {advice}")
    elif isinstance(error, OSError) and error.strerror:
        complain(f"cannot go on: {error.filename or 'input or output failed'}: {error.strerror}")
    else:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
        complain(f"this is a fault of our own, and says nothing of your code: {error!r} at {place}")
        return OUR_FAULT
    return BAD_INPUT


def _settle_output() -> None:
    """Python flushes once more as it exits, and would then complain again and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(words: list[str]) -> int:
    known = [*COMMANDS, *puzzles.names()]
    if "--version" in split_at_dashes(words)[0]:
        print(f"bothways {__version__}")
        return 0
    if (
        words
        and words[0].startswith("-")
        and (late := next((w for w in words if w in known), None))
    ):
        words.insert(0, words.pop(words.index(late)))
    if not words or words[0] in ("-h", "--help", "help"):
        print(_help(), end="")
        return 0
    _require_dependencies()
    if words[0] in COMMANDS:
        command, *words = words
    elif is_file(words[0]) or puzzles.resolve(words[0]) or os.path.isfile(words[0]):
        command = "compare"
    else:
        raise unknown("puzzle or command", words[0], known)
    status: int = importlib.import_module(f"bothways.commands.{command}.command").main(words)
    return status


def _help() -> str:
    commands = (
        f"  {f'{name} {usage}':<29}{about}"
        for name, uses in COMMANDS.items()
        for usage, about in uses.items()
    )
    names = textwrap.fill(
        f"puzzles: {', '.join(puzzles.names())}, or your own ./file.py", 78, break_on_hyphens=False
    )
    return HELP.format(
        program=program(), commands="\n".join(commands), puzzles=names, options=options_help()
    )


def _require_dependencies() -> None:
    if missing := [
        name for module, name in REQUIRED.items() if not importlib.util.find_spec(module)
    ]:
        if sys.prefix == sys.base_prefix:  # there is no environment yet
            inside = ".venv\\Scripts\\python" if WINDOWS else ".venv/bin/python"
            steps = [[python(), "-m", "venv", ".venv"]]
        else:
            inside, steps = sys.executable, []
        steps += [  # on a line each, because Windows PowerShell has no &&
            [inside, "-m", "pip", "install", "-e", "."],
            [inside, "compare.py", "queens", "10"],
        ]
        raise BadInput(
            f"this Python lacks {listed(missing)}. In {PACKAGE.parent}, run:",
            "\n".join(map(typed, steps)),
        )
