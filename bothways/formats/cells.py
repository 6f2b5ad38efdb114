"""The one way to split a line of a user's file: into a spreadsheet's cells, or into words."""

import csv
import re

# The first that matches is a line's separator. A tab that only indents or pads, and a semicolon
# that only ends the line, come last. A comma beside either of them is a decimal comma.
_SEPARATORS = (
    ("\t", re.compile(r"[^\s,;] *\t\s*\S")),
    (";", re.compile(r";\s*\S")),
    *((mark, re.compile(mark)) for mark in ",;\t"),
)
_QUOTED = re.compile(r'"[^"]*"')
_AS_TEXT = re.compile(r"""=?"(.*)"|'(.*?)'?""")  # how a spreadsheet protects a leading zero
_DECIMAL = re.compile(r"([0-9]+)[.,]0+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,]000")
_EXPONENT = re.compile(r"\b\d(\.\d+)?[eE]\+0[0-5]\b")  # NumPy saves 1 as 1.000000000000000000e+00
_ERRORS = (
    r"N/A\b|(?:DIV/0|REF|VALUE|NUM|NULL)!|NAME\?"  # what a spreadsheet's failed formula leaves
)
_COMMENT = re.compile(rf"""\s*["']?(#(?!{_ERRORS})|//|%|```|sep=)""")
_REMARK = re.compile(rf"#(?!{_ERRORS})|//|%")


def separator_of(line: str) -> str | None:
    """The tab, semicolon or comma between the line's cells, if there is one outside quotes."""
    bare = _QUOTED.sub("q", line)
    return next((mark for mark, sign in _SEPARATORS if sign.search(bare)), None)


def cells(line: str, separator: str | None = None) -> list[str]:
    """The line's cells, without quotes or padding. A line with no separator is one cell."""
    if "+0" in line:
        line = _EXPONENT.sub(lambda number: f"{float(number[0]):.15g}", line)
    separator = separator or separator_of(line)
    try:
        found = next(csv.reader([line], delimiter=separator or ",", skipinitialspace=True))
    except csv.Error:  # a cell too long for csv, which each reader refuses in its own terms
        found = [line]
    found = [cell if cell.isalnum() else _unquoted(cell) for cell in found] or [""]
    return _without_decimals(found) if separator else found


def words(line: str) -> list[str]:
    """The line's words, whether spaces or a separator stand between them."""
    filled = [cell for cell in cells(line) if cell]
    if len(filled) == 1 and '"' in line:  # a spreadsheet kept the whole line in one cell
        filled = cells(filled[0])
    return _without_decimals([_unquoted(word) for cell in filled for word in cell.split()])


def trimmed(row: list[str]) -> list[str]:
    """The cells from the first that is filled to the last."""
    filled = [at for at, cell in enumerate(row) if cell]
    return row[filled[0] : filled[-1] + 1] if filled else []


def is_comment(line: str) -> bool:
    """Whether the line is a comment, a Markdown fence, or a spreadsheet's `sep=` line."""
    return bool(_COMMENT.match(line))


def without_comment(line: str) -> str:
    """A line of numbers, up to the comment that may end it."""
    return _REMARK.split(line)[0]


def is_error(cell: str) -> bool:
    """Whether the cell is a spreadsheet's error, such as #N/A, which is not a comment."""
    return cell.startswith("#") and bool(re.fullmatch(_ERRORS, cell[1:]))


def _unquoted(cell: str) -> str:
    quoted = _AS_TEXT.fullmatch(cell := cell.strip())
    return (quoted[1] or quoted[2] or "").strip() if quoted else cell


def _without_decimals(row: list[str]) -> list[str]:
    """Write 1.0 as 1. Beside numbers that have no decimals 1.000 may be a thousand, so it stays."""
    mixed = any(map(str.isdigit, row))

    def plain(cell: str) -> str:
        decimal = _DECIMAL.fullmatch(cell)
        return decimal[1] if decimal and not (mixed and _THOUSANDS.fullmatch(cell)) else cell

    return [cell if cell.isalnum() else plain(cell) for cell in row]
