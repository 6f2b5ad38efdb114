"""`compare.py list [PUZZLE]`: what there is to run."""

from bothways.commands.list.options import from_words
from bothways.commands.list.text import render
from bothways.commands.list.work import run
from bothways.text.terminal import show


def main(words: list[str]) -> int:
    show(*render(run(from_words(words))))
    return 0
