"""Commands that can be pasted into the user's own shell."""

import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

# "powershell" is the version 5.1 that comes with Windows, and "pwsh" is 7.3 or later.
Shell = Literal["posix", "cmd", "powershell", "pwsh"]

_SHELLS: dict[str, Shell] = {"cmd": "cmd", "powershell": "powershell", "pwsh": "pwsh"}
_SHELLS |= dict.fromkeys(["sh", "bash", "dash", "zsh", "fish"], "posix")
_PLAIN = re.compile(r"--?[\w-]+|[\w./\\][\w./\\:+=@-]*")  # to cmd and PowerShell


def typed(words: Sequence[str], stdin: str | None = None, shell: Shell | None = None) -> str:
    """What to type so that a program gets these words, and the lines of `stdin` as its input.

    The first word is the program, or else an option, to give only the end of a command.
    """
    shell = shell or users_shell()
    if shell == "posix":
        line = shlex.join(words)
    elif shell == "cmd":
        line = " ".join(map(_for_cmd, [words[0].replace("/", "\\"), *words[1:]]))
    else:
        here = os.path.dirname(shutil.which(words[0]) or "") == os.curdir  # it won't look there
        first = os.path.join(os.curdir, words[0]) if here else words[0]
        call = first if _PLAIN.fullmatch(first) else f"& {_literal(first)}"
        line = " ".join([call, *(_for_powershell(word, shell) for word in words[1:])])
    return line if stdin is None else f"{_printing(stdin, shell)} | {line}"


def python() -> str:
    """The name that starts this interpreter, whether or not its environment is activated."""
    here = Path(sys.executable)
    for name in ("python", "python3"):
        found = shutil.which(name)
        if found and os.path.samefile(os.path.dirname(found), here.parent) and here.samefile(found):
            return name
    with contextlib.suppress(ValueError, OSError):
        return os.path.join(here.parent.relative_to(Path.cwd()), here.name)
    return str(here)


@cache
def users_shell() -> Shell:
    """The nearest shell among the processes that started this one."""
    with contextlib.suppress(ImportError):  # we also print the commands that install it
        import psutil

        with contextlib.suppress(psutil.Error, OSError):
            for parent in psutil.Process().parents():
                name = Path(*parent.cmdline()[:1]).stem.lstrip("-")  # a login shell is -zsh
                if shell := _SHELLS.get(name.lower()):
                    return shell
    if os.name == "nt":
        return "cmd" if "PROMPT" in os.environ else "powershell"  # only cmd sets it
    return "posix"


def _printing(text: str, shell: Shell) -> str:
    if shell == "posix":
        escaped = text.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
        return f"printf -- {shlex.quote(escaped)}"
    if shell == "cmd":  # in a pipe, its echo adds a space to each line
        return typed([python(), "-c", f"print(end={text!r})"], shell=shell)
    return ", ".join(map(_literal, text.removesuffix("\n").split("\n")))


def _for_cmd(word: str) -> str:
    """Quotes do not keep cmd from expanding %NAME%, but it knows no variable %"NAME"%."""
    if _PLAIN.fullmatch(word):
        return word
    return "%".join(map(_double_quoted, word.split("%")))


def _for_powershell(word: str, shell: Shell) -> str:
    """Version 5.1 hands a word on unescaped, and so would lose its quotes, or all of it."""
    if _PLAIN.fullmatch(word):
        return word
    fragile = not word or '"' in word or word.endswith("\\")
    return _literal(_double_quoted(word) if fragile and shell == "powershell" else word)


def _double_quoted(word: str) -> str:
    """As a Windows program reads it. A doubled quote, unlike \\", keeps the shell's count even."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def _literal(text: str) -> str:
    """A PowerShell string. It takes curly apostrophes for straight ones."""
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
