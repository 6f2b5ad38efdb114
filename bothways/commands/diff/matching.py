"""Which variable of one model is which of another. Where that is not certain, we do not guess."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bothways.core.captured import Shown
from bothways.core.errors import BadInput
from bothways.model.inspection import MOST_NAMED, Inspection
from bothways.text.phrases import counted, listed

Matching = tuple[list[Shown], list[Shown]]


def matched(
    models: Sequence[Inspection], names: Sequence[str], patterns: Sequence[str]
) -> Matching:
    """The variables to compare, in one order for both."""
    returned = [model.captured.returned for model in models]
    if len({model.captured.labels is None for model in models}) > 1:
        raise BadInput(
            f"one of {listed(names)} has whole numbers for values, and the other has not"
        )
    if not patterns and returned[0] is not None and returned[1] is not None:
        pair = _by_place(returned[0], returned[1], names)
    else:
        pair = _by_name(models, names, patterns)
    if not pair[0]:
        advice = "give the variables the same names, or return them from two functions"
        raise BadInput(f"{listed(names)} share no variable; {advice}")
    return pair


def _by_place(old: Sequence[Shown], new: Sequence[Shown], names: Sequence[str]) -> Matching:
    places = [{each.path: each for each in side} for side in (old, new)]
    for at, own in enumerate(places):
        if len(own) < len((old, new)[at]):
            raise BadInput(f"{names[at]} returns two variables under keys that look alike")
        if stray := next(([path] for path in own if path not in places[1 - at]), None):
            place = "".join(f"[{key!r}]" for key in stray[0] or ()) or "the top"
            sizes = f"{counted(len(old), 'variable')} and {len(new):,}"
            raise BadInput(
                f"the two return different shapes ({sizes}): {names[at]} has one at {place}, "
                f"and {names[1 - at]} has none there. Return the same shape, or use --vars"
            )
    return _told_apart(old), _told_apart([places[1][each.path] for each in old])


def _told_apart(shown: Sequence[Shown]) -> list[Shown]:
    uses = Counter(each.name for each in shown)
    return [
        each if uses[each.name] == 1 else replace(each, name=f"{each.name}{list(each.path or ())}")
        for each in shown
    ]


def _by_name(
    models: Sequence[Inspection], names: Sequence[str], patterns: Sequence[str]
) -> Matching:
    every = [model.named() for model in models]
    there = [Counter(each.name for each in side) for side in every]
    asked = []
    for model, name in zip(models, names):
        if patterns or model.captured.returned is not None:
            try:
                asked += [each.name for each in model.shown(patterns)]
            except BadInput as why:
                raise BadInput(f"{name}: {why}") from None
    wanted = list(dict.fromkeys(asked)) or [name for name in there[0] if name in there[1]]
    if wanted and not asked:
        _refuse_renaming(there, names)
    for uses, name in zip(there, names):
        if missing := [each for each in wanted if not uses[each]]:
            raise BadInput(
                f"{name} has no variable called {_some(missing)}; choose others with --vars"
            )
        if repeated := [each for each in wanted if uses[each] > 1]:
            advice = "give each its own name, or choose others with --vars"
            raise BadInput(f"{name} has several variables called {_some(repeated)}; {advice}")
    old, new = ({each.name: each for each in side} for side in every)
    return [old[name] for name in wanted], [new[name] for name in wanted]


def _refuse_renaming(there: Sequence[Counter[str]], names: Sequence[str]) -> None:
    """If each has names of its own, they may be helpers, or one variable under two names."""
    own = [[name for name in there[at] if name not in there[1 - at]] for at in (0, 1)]
    if all(own):
        old, new = map(_first_few, own)
        raise BadInput(
            f"only the old model ({names[0]}) has {old}, and only the new one ({names[1]}) has "
            f"{new}. If these were renamed, give them the same names. If they are helpers, "
            "choose the variables to compare with --vars"
        )


def _first_few(names: Sequence[str]) -> str:
    shown, more = [repr(name) for name in names[:MOST_NAMED]], len(names) - MOST_NAMED
    return listed([*shown, f"{more:,} more"] if more > 0 else shown)


def _some(names: Iterable[str]) -> str:
    first, *others = names
    return f"{first!r}" + (f" (and likewise {len(others):,} more)" if others else "")
