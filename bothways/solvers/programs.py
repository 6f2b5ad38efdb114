"""A script or a command, as a function of the text on its standard input."""

import ast
import contextlib
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bothways.core.sources import Function
from bothways.process.programs import cannot_run, executable
from bothways.solvers.loading import InFile


class Program:
    """Its function gives None, or else says in what unusual way the program ended."""

    @property
    def family(self) -> object:
        return self

    def load(self) -> Function:
        return self.run

    def idea(self) -> str:
        return ""

    def code(self) -> str:
        """Its source, if we have that."""
        return ""

    def run(self, text: str) -> str | None:
        raise NotImplementedError


@dataclass(frozen=True)
class Command(Program):
    words: tuple[str, ...]

    def run(self, text: str) -> str | None:
        try:
            ended = subprocess.run(executable(self.words), input=text.encode(), check=False)
        except OSError as error:
            raise cannot_run(self.words, error) from None
        if (status := ended.returncode) < 0:
            raise RuntimeError(f"it was ended by {signal.Signals(-status).name}")
        return f"it exited with status {status}" if status else None


@dataclass(frozen=True)
class Script(Program):
    """It runs inside the worker, which is far quicker than a new Python for each instance."""

    path: Path

    def code(self) -> str:
        return self.path.read_text(encoding="utf-8-sig", errors="replace")

    def run(self, text: str) -> str | None:
        InFile(self.path, "").forget()
        sys.path[:] = dict.fromkeys([str(self.path.parent), *sys.path])
        try:
            with _standard_input(text):
                runpy.run_path(str(self.path), run_name="__main__")
                for thread in threading.enumerate():  # as Python waits for them before it ends
                    if not thread.daemon and thread is not threading.current_thread():
                        thread.join()
        except EOFError:  # such as at "Press Enter to close"
            return "it asked for more input"
        except SystemExit as ended:
            if isinstance(ended.code, str):
                print(ended.code)
            return "it exited with an error" if ended.code else None
        return None


@contextlib.contextmanager
def _standard_input(text: str) -> Iterator[None]:
    """As a real file, for a script may use `open(0)` or `sys.stdin.buffer`."""
    before = sys.stdin
    with tempfile.TemporaryFile(buffering=0) as file, open(os.devnull, "rb") as nothing:
        file.write(text.encode())
        file.seek(0)
        os.dup2(file.fileno(), 0)
        try:
            with open(0, closefd=False) as sys.stdin:
                yield
        finally:
            sys.stdin = before
            os.dup2(nothing.fileno(), 0)


def work_in(path: Path) -> list[str]:
    """The statements at the top of a file that do something, and don't only define names."""
    try:
        statements = ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError, OSError):  # loading the file will report that
        return []
    return [ast.unparse(each) for each in statements if _does_something(each)]


def _does_something(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return any(ast.unparse(call).endswith(("input", "open")) for call in calls)
    return bool(calls)
