"""A command that we print can be pasted into the user's own shell."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from bothways.text import shell
from bothways.text.phrases import program
from bothways.text.shell import typed

SHELLS = ("posix", "cmd", "powershell", "pwsh")
WORDS = [  # a word, and then how each shell needs it
    ("mine.py:solve",) * 5,
    ("--first",) * 5,
    ("0,3", "0,3", '"0,3"', "'0,3'", "'0,3'"),
    ("-x.y", "-x.y", '"-x.y"', "'-x.y'", "'-x.y'"),
    ("", "''", '""', "'\"\"'", "''"),
    ("a b&c", "'a b&c'", '"a b&c"', "'a b&c'", "'a b&c'"),
    ("$HOME", "'$HOME'", '"$HOME"', "'$HOME'", "'$HOME'"),
    ("a%OS%b", "a%OS%b", '"a"%"OS"%"b"', "'a%OS%b'", "'a%OS%b'"),
    ("it's", "'it'\"'\"'s'", '"it\'s"', "'it''s'", "'it''s'"),
    ("C:\\a.py", "'C:\\a.py'", "C:\\a.py", "C:\\a.py", "C:\\a.py"),
    ("a b\\", "'a b\\'", '"a b\\\\"', "'\"a b\\\\\"'", "'a b\\'"),
    ('{"n": 4}', "'{\"n\": 4}'", '"{""n"": 4}"', '\'"{""n"": 4}"\'', "'{\"n\": 4}'"),
]


@pytest.mark.parametrize("row", WORDS, ids=lambda row: row[0])
def test_a_word(row):
    assert [typed(["run", row[0]], shell=each) for each in SHELLS] == [f"run {w}" for w in row[1:]]


@pytest.mark.parametrize(
    "which, name, line",
    [
        ("posix", "./a.out", "printf -- '8\\n.*\\n' | ./a.out"),
        ("cmd", "./a.exe", "python -c \"print(end='8\\n.*\\n')\" | .\\a.exe"),
        ("powershell", "./a.exe", "'8', '.*' | ./a.exe"),
        ("pwsh", "my work/a.exe", "'8', '.*' | & 'my work/a.exe'"),
    ],
)
def test_a_program_with_its_input(which, name, line):
    assert typed([name], "8\n.*\n", which) == line


@pytest.mark.parametrize("which, name", [("posix", "sh"), ("pwsh", "pwsh")])
def test_a_real_shell_hands_on_every_word_and_line(which, name):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    words = [*(row[0] for row in WORDS), "--", "*", "@a", "007", "it\u2019s", "`a`", '\\"']
    text = "-1 %d\n\n'a\\n' $b\n"
    echo = "import json, sys; print(json.dumps([sys.argv[1:], sys.stdin.read()]))"
    line = typed([sys.executable, "-c", echo, *words], text, which)
    assert json.loads(subprocess.check_output([name, "-c", line])) == [words, text]


@pytest.mark.parametrize(
    "parents, expected",
    [
        ("python.exe cmd.exe powershell.exe", "cmd"),
        ("bothways.exe PowerShell.EXE cmd.exe", "powershell"),
        ("/usr/bin/pwsh zsh", "pwsh"),
        ("-zsh pwsh", "posix"),
        ("bash.exe cmd.exe", "posix"),
        ("jupyter", "powershell" if os.name == "nt" else "posix"),
    ],
)
def test_the_nearest_shell_is_the_users(monkeypatch, parents, expected):
    found = [SimpleNamespace(cmdline=lambda name=name: [name]) for name in parents.split()]
    monkeypatch.delenv("PROMPT", raising=False)
    monkeypatch.setattr(psutil.Process, "parents", lambda _: found)
    assert shell.users_shell.__wrapped__() == expected


@pytest.mark.parametrize(
    "script, line",
    [
        ("my work/compare.py", ".venv/bin/python 'my work/compare.py' list"),
        ("bothways/__main__.py", ".venv/bin/python -m bothways list"),
        (".venv/bin/bothways", ".venv/bin/bothways list"),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="the paths are POSIX")
def test_an_environment_that_is_not_activated(monkeypatch, tmp_path, script, line):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setattr(sys, "executable", str(tmp_path / ".venv/bin/python"))
    monkeypatch.setattr(sys, "argv", [script])
    (tmp_path / ".venv/bin").mkdir(parents=True)
    assert program("list") == line
