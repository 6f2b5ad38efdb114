"""The spreads of several contenders, as tables and in a sentence."""

from collections.abc import Iterator, Sequence

from bothways.commands.common.sampling.text import TextTable
from bothways.commands.seeds.spread import Spread
from bothways.core.runs import Run
from bothways.text.phrases import counted, duration, listed, number

LANDMARKS = ("best", "median", "worst")
ENOUGH = 5  # seeds; with so many, two equal contenders are clear of each other 1 time in 126


def time_label(has_objective: bool) -> str:
    return "time to a proof" if has_objective else "time to an answer"


def tables(spreads: Sequence[Spread], has_objective: bool) -> list[TextTable]:
    """The times if any run finished, and the values if any was stopped short of its optimum."""
    times = [[time_label(has_objective), *LANDMARKS, "stopped"]]
    values = [["best value found", *LANDMARKS, "proved"]]
    for each in spreads:
        stopped = len(each.runs) - each.finished
        times.append([each.solver, *map(_time, each.landmarks), number(stopped)])
        values.append([each.solver, *map(_value, each.landmarks), number(each.finished)])
    has_values = has_objective and any(each.finished < len(each.runs) for each in spreads)
    has_times = any(each.finished for each in spreads) or (bool(spreads) and not has_values)
    return [table for table, wanted in ((times, has_times), (values, has_values)) if wanted]


def _time(run: Run) -> str:
    return duration(run.seconds.search) if run.status == "complete" else "stopped"


def _value(run: Run) -> str:
    return "none" if run.incumbent is None else f"{run.incumbent:,}"


def conclusions(spreads: Sequence[Spread]) -> Iterator[str]:
    """Hold the contender with the best median against each of the others."""
    runs = [run for each in spreads for run in each.runs]
    if runs and all(run.status != "complete" and run.incumbent is None for run in runs):
        yield "No run found a solution, so there is no spread to show. A longer --timeout may help."
        return
    if len(spreads) > 1:
        leader, *others = spreads
        if behind := [each for each in others if leader.is_clear_of(each)]:
            yield _clear(leader, behind)
        if level := [each.solver for each in others if not leader.is_clear_of(each)]:
            yield (
                f"The spread of {leader.solver} overlaps that of {listed(level, 'and of')}, "
                "so a single run that puts it ahead may be luck."
            )
    if unmoved := [each.solver for each in spreads if each.is_one_search]:
        yield (
            f"The seed made no difference to the conflicts and branches of {listed(unmoved)}, "
            "so that spread may be only the noise of the machine."
        )


def _clear(leader: Spread, behind: Sequence[Spread]) -> str:
    if all(each.finished == len(each.runs) for each in behind):
        did = "finished sooner"
    elif leader.finished:  # a run on many threads may have been stopped before this one finished
        did = "did better within the limit"
    else:
        did = "found a better value"
    names = listed((each.solver for each in behind), "and of")
    finding = (
        f"The spreads do not overlap: every run of {leader.solver} {did} than every run of {names}."
    )
    if len(leader.runs) < ENOUGH:
        return f"{finding} With only {counted(len(leader.runs), 'seed')}, that may still be luck."
    return f"{finding} On this instance, that is unlikely to be the luck of the seeds."
