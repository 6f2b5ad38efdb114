"""The sum in a replay, in columns as on paper, with its carries and the digits that are taken."""

from bothways.core.canvas import Canvas, Node, Unknowns, require, together

Words = tuple[str, ...]  # the terms, and then the total

WATCHED = ("place",)
MOST_TILES = 400


def _width(words: Words) -> int:
    return max(map(len, words))


def _tiles(words: Words, letter: str) -> list[tuple[float, float]]:
    """Column 0, the units, ends at x = 0."""
    return [
        (at - len(word), 1.15 * row + 0.2 * (row == len(words) - 1))
        for row, word in enumerate(words)
        for at, each in enumerate(word)
        if each == letter
    ]


def _foot(words: Words) -> float:
    return 1.15 * len(words) + 0.2


def _sum(canvas: Canvas, words: Words, below: float) -> None:
    require(sum(map(len, words)) <= MOST_TILES)
    width, rule = _width(words), 1.15 * (len(words) - 1) + 0.07
    canvas.frame(-width - 0.9, -0.65, width + 1.1, _foot(words) + 0.7 + below)
    canvas.line(-width - 0.7, rule, 0, rule, "ink")
    canvas.text(-width - 0.4, rule - 0.6, "+" if len(words) > 2 else "", 0.6)
    canvas.text(-width - 0.85, -0.3, "carry", 0.24, "soft start")
    for letter in sorted(set("".join(words))):
        for x, y in _tiles(words, letter):
            canvas.box(x + 0.03, y, 0.94, 1.09, "dark", says=letter, layer=0)


def _letter(canvas: Canvas, words: Words, letter: str, digit: int | None, is_new: bool) -> None:
    for x, y in _tiles(words, letter):
        if digit is None:
            canvas.text(x + 0.5, y + 0.56, letter, 0.6, "soft", says="has no digit yet.")
            continue
        if is_new:
            canvas.box(x + 0.03, y, 0.94, 1.09, "new")
        canvas.text(x + 0.18, y + 0.18, letter, 0.24, "card" if is_new else "soft")
        canvas.text(
            x + 0.53,
            y + 0.62,
            digit,
            0.64,
            "card bold" if is_new else "ink bold",
            says=f"is {digit}.",
        )


def _digit(canvas: Canvas, words: Words, digit: int, letter: str) -> None:
    step = (_width(words) + 0.8) / 10
    x, y, size = step * (digit - 9.5), _foot(words) + 0.25, min(0.32, 0.8 * step)
    canvas.text(x, y, digit, size, "soft struck" if letter else "good bold")
    canvas.text(x, y + 0.34, letter, size, "ink bold")


def _column(canvas: Canvas, words: Words, place: int, style: str) -> None:
    canvas.box(-place - 1, -0.55, 1, _foot(words) + 0.53, style)


def _carry(canvas: Canvas, place: int, carry: int) -> None:
    canvas.text(-place - 0.5, -0.28, carry, 0.36, "forced bold")


def of_node(canvas: Canvas, node: Node, terms: Words, total: str) -> None:
    words = (*terms, total)
    letters = sorted(set("".join(words)))
    digits = node.state if node.solution is None else dict(zip(letters, node.solution, strict=True))
    require(all(letter in letters and type(digit) is int for letter, digit in digits.items()))
    canvas.part(_sum, words, 0.8)
    canvas.part(Canvas.key, "The strip below shows which letter has taken each digit.")
    for letter in letters:
        canvas.part(_letter, words, letter, digits.get(letter), letter in node.new)
    owners = {digit: letter for letter, digit in digits.items()}
    for digit in range(10):
        canvas.part(_digit, words, digit, owners.get(digit, ""))
    place, cause = _add_up(canvas, words, digits, node.watched.get("place", _width(words)))
    for letter, digit in digits.items():
        is_leading = digit == 0 and any(word[0] == letter for word in words if len(word) > 1)
        if is_leading or owners[digit] != letter:
            cause = (
                f"{letter} starts a word, and is 0."
                if is_leading
                else f"{letter} and {owners[digit]} are both {digit}."
            )
            for x, y in _tiles(words, letter) + _tiles(words, owners[digit]):
                canvas.box(x + 0.03, y, 0.94, 1.09, "clash wash")
    if place < _width(words):
        canvas.part(_column, words, place, "clash wash" if cause else "new hollow thin dashed")
    if cause:
        canvas.part(Canvas.broken, cause)
    elif node.is_dead_end and set(range(1, 10)) <= owners.keys():
        waiting = [word[0] for word in words if len(word) > 1 and word[0] not in digits]
        if cause := f"Only 0 is left for {waiting[0]}, which starts a word." if waiting else "":
            canvas.part(Canvas.cause, cause)
    if not (node.is_dead_end and cause) and node.solver and node.depth and not node.new:
        canvas.part(Canvas.note, "The last column adds up, so the search moves one to the left.")


def _add_up(canvas: Canvas, words: Words, digits: dict[str, int], reached: int) -> tuple[int, str]:
    """Draw the carries. Returns the column at which the sum stops, and what is wrong there."""
    carry = 0
    for place in range(_width(words)):
        if place:
            canvas.part(_carry, place, carry)
        above = [word[-1 - place] for word in words[:-1] if place < len(word)]
        below = words[-1][-1 - place] if place < len(words[-1]) else ""
        if any(letter not in digits for letter in (*above, *below)):
            return place, ""
        added = [digits[letter] for letter in above]
        result = sum(added) + carry
        if result % 10 != digits.get(below, 0):
            parts = [*map(str, added), *([f"{carry} carried"] if carry > 0 or not added else [])]
            wanted = f"{below} = {digits[below]}" if below else "0"
            return (
                place,
                f"{' + '.join(parts)} = {result}, which ends in {result % 10}, not in {wanted}.",
            )
        if place == reached:
            return place, ""
        carry = result // 10
    if carry:
        return _width(
            words
        ) - 1, f"The last column carries {carry}, and the total has no place for it."
    return _width(words), ""


def of_model(canvas: Canvas, variables: Unknowns, terms: Words, total: str) -> None:
    words = (*terms, total)
    _sum(canvas, words, 0)
    canvas.key("Small digits are in the solver's own domains. This step removed those struck out.")
    for letter in sorted(set("".join(words))):
        variable = variables[letter]
        for x, y in _tiles(words, letter):
            canvas.text(x + 0.18, y + 0.18, letter, 0.28, "ink")
            canvas.text(x + 0.53, y + 0.62, "{}", 0.64, "ink bold", when=variable.assigned())
            canvas.box(x + 0.03, y, 0.94, 1.09, "clash wash", when=together("clash", [variable]))
            for digit in range(10):
                down, across = divmod(digit + 2, 3)
                at, why = (x + 0.22 + 0.28 * across, y + 0.17 + 0.255 * down), f"Not {digit}: {{}}."
                canvas.text(*at, digit, 0.25, "good", when=variable.keeps(digit))
                canvas.text(*at, digit, 0.25, "brief struck", says=why, when=variable.lost(digit))
    for place in range(1, _width(words)):
        if carry := variables.get(f"carry[{place}]"):
            canvas.text(-place - 0.5, -0.28, "{}", 0.36, "forced bold", when=carry.assigned())
            canvas.text(-place - 0.5, -0.28, "{}", 0.25, "good", 0.9, when=carry.unassigned())
