"""`compare.py export PUZZLE|MODEL ... -o FILE`: save a model as MiniZinc or as a CpModel."""

from bothways.commands.export.options import from_words
from bothways.commands.export.work import run
from bothways.text import output, sentences
from bothways.text.phrases import printable


def main(words: list[str]) -> int:
    options = from_words(words)
    found = run(options)
    output.write(options.output, found.contents)
    if found.solve:
        print(sentences.which_solve(found.solve))
    print(printable(f"Wrote {options.output}"))
    return 0
