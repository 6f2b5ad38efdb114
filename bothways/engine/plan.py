"""What the user asked for, and which solvers that means."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bothways import backends
from bothways.backends.textbook.names import members
from bothways.core.errors import BadInput, unknown
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem
from bothways.core.puzzle import Solver
from bothways.core.rules import Rules
from bothways.core.runs import Task
from bothways.core.sources import Source
from bothways.engine.verdict.evidence import Demand
from bothways.solvers.adapter import Adapter
from bothways.text.phrases import listed

if TYPE_CHECKING:  # the help imports this module, and must work before msgpack is installed
    from bothways.engine.recording import Outcome

GROUPS = ("handwritten", "models", "all")


@dataclass(frozen=True)
class Spread:
    """How to run a long count."""

    workers: int | None = None
    cluster: str | None = None
    checkpoint: str | None = None


@dataclass(frozen=True, kw_only=True)
class Request:
    task: Task = "all"
    unique: bool = False
    spread: Spread = Spread()
    solvers: Sequence[str] = ()  # names and groups; none means the ladder and the default model
    backends: Sequence[str] = ()
    user_solvers: Sequence[Solver] = ()  # the user's own functions
    adapters: Mapping[Source, Adapter] = field(default_factory=dict)  # those settled so far
    recorded: Mapping[Source, "Outcome"] = field(default_factory=dict)  # judged in place of a run
    only_user_solvers: bool = False  # and none of the puzzle's, unless it is named
    timeout: float | None = None
    user_timeout: float | None = None  # if it differs
    memory: float = 2.0  # gigabytes
    repeat: int = 1
    show: float | None = None  # how many solutions to list; may be infinite
    node_seconds: float = 2.0  # nodes are counted for searches no longer than this
    checked_when_counting: int = 100_000  # solutions of each hand-written run
    dropped: Collection[str] = ()  # runs that were already too slow for a smaller instance
    passed_over: Collection[str] = ()  # solvers that run on this instance only if they are named
    diagnose: bool = True
    incumbents: bool = False  # watch the rungs of a branch and bound for theirs
    portfolio: bool = False  # a model from `user_solvers` may search with several workers
    redundant: bool = False  # name the lines that a model by itself could do without
    threads: int = 1  # instances to work on at once
    one_answer: bool = False  # the user is waiting for one solution of a standalone model
    baselines: bool = False  # run a backend that has plugins beside some that have none
    brief: bool = False  # don't linger over slow solvers, for there are many instances


@dataclass(frozen=True)
class Choice:
    solver: Solver
    backends: tuple[str, ...]
    limit: float  # seconds for each run
    named: bool  # the user asked for this very solver, so it has to finish
    insisted: Collection[str] = ()  # the backends on which it has to

    def demand(self, backend: str | None) -> Demand:
        if backend in self.insisted:
            return Demand.THIS_RUN
        return Demand.SOME_BACKEND if self.named else Demand.NOTHING

    def on(self, backend: str, timeout: float | None) -> "Choice":
        """Naming a model does not mean waiting for all six of the textbook's searches."""
        is_on_ladder = backends.capabilities(backend).height is not None
        from_the_group = is_on_ladder and backend not in self.insisted
        return replace(self, limit=timeout or LIMITS.run) if from_the_group else self


def choices(problem: Problem, request: Request) -> list[Choice]:
    if request.unique and not problem.symmetries:
        raise BadInput(f"{problem.name} states no symmetries, so --unique does not apply")
    if request.spread == Spread():
        return _chosen(problem, request)
    able = [solver.name for solver in problem.solvers if solver.split]
    flags = "--workers, --cluster and --checkpoint"
    is_only_workers = request.spread == Spread(request.spread.workers)
    other_use = ". --workers also spreads the instances of a --file" if is_only_workers else ""
    if not able:
        needs = f"{flags} need a counter that splits its work"
        raise BadInput(f"{needs}, and {problem.name} has none{other_use}")
    if request.task != "count":
        raise BadInput(f"{flags} are for counting; add --count{other_use}")
    if request.spread.checkpoint and request.repeat > 1:
        raise BadInput("--checkpoint cannot be combined with --repeat")
    if request.spread.checkpoint and len(both := [n for n in able if n in request.solvers]) > 1:
        raise BadInput(f"a checkpoint is for one counter; name either {listed(both, 'or')}")
    usual = [name for name in able if name not in request.passed_over]
    chosen = _chosen(problem, replace(request, solvers=request.solvers or usual))
    long = [replace(e, limit=request.timeout or math.inf) for e in chosen if e.solver.split]
    if not long:
        raise BadInput(f"{flags} work only with {listed(able, 'or')}; add it to --solvers")
    return [*long, *(choice for choice in chosen if not choice.solver.split)]


def require_within_limit(rules: Rules, solver: Solver) -> None:
    """A local search may go beyond the puzzle's limit, though not with --unique."""
    reason = rules.ask(rules.problem.conventions.too_large, "conventions")
    if reason and not solver.local:
        raise BadInput(reason)
    if reason and rules.unique:
        raise BadInput(f"{rules.title} is too large for --unique")


def _chosen(problem: Problem, request: Request) -> list[Choice]:
    engines = backends.choose(request.backends)
    engines = _with_baselines(engines) if request.baselines else engines
    # A backend from the group `all` is insisted on only for a solver that is itself named.
    by_name, asked = set(request.backends), _insisted(request.backends)
    # By itself a script would run until it had its answer. A race needs one limit for all.
    is_alone = request.one_answer and not (request.user_solvers or request.backends)
    limit = request.timeout or (LIMITS.model if is_alone else LIMITS.run)
    patient = request.timeout or (math.inf if request.task == "count" else LIMITS.named)
    chosen = {
        g.name: Choice(g, engines, request.user_timeout or limit, True, asked)
        for g in request.user_solvers
    }
    solvers = {solver.name: solver for solver in problem.solvers}
    for word in request.solvers or ([] if request.only_user_solvers else ["default"]):
        name, at, backend = word.partition("@")
        if word in GROUPS or not request.solvers:
            for solver in _group(problem, word, request.task):
                if solver.name not in request.passed_over:
                    chosen.setdefault(solver.name, Choice(solver, engines, limit, False, by_name))
        elif name not in solvers:
            raise unknown(f"solver for {problem.name}", name, [*solvers, *GROUPS])
        elif solvers[name].local and request.task != "first":
            raise BadInput(f"{name} is a local search, so it cannot list or count; add --first")
        elif at and solvers[name].side != "model":
            raise BadInput(
                f"{name} is hand-written, so it runs on no backend; leave out @{backend}"
            )
        else:
            earlier = chosen.get(name, Choice(solvers[name], (), patient, True))
            own = backends.choose([backend]) if at else engines
            on, insisted = (
                (*earlier.backends, *own),
                (*earlier.insisted, *(_insisted([backend]) if at else asked)),
            )
            chosen[name] = Choice(solvers[name], backends.choose(on), patient, True, insisted)
    if not chosen:
        among = f" in {', '.join(request.solvers)}" if problem.solvers else "s of its own"
        raise BadInput(
            f"{problem.name} has no solver{among}; add a solver with --with mine.py:solve"
        )
    for name in {name for each in chosen.values() for name in each.backends}:
        if request.task != "first" and not backends.capabilities(name).lists:
            raise BadInput(f"{name} may meet a solution twice, so it cannot list them; add --first")
    return list(chosen.values())


def _with_baselines(engines: tuple[str, ...]) -> tuple[str, ...]:
    """CP-SAT shows what a user's functions lose, and the search without them what they save."""
    abilities = [backends.capabilities(name) for name in engines]
    if not all(each.plugins for each in abilities):
        return engines
    return backends.choose(["cpsat", *(each.rival for each in abilities if each.rival), *engines])


def _insisted(names: Sequence[str]) -> tuple[str, ...]:
    """The foot of the textbook's ladder is meant to be slow, so that group insists on none."""
    return tuple(each for name in names if not members(name) for each in backends.choose([name]))


def _group(problem: Problem, group: str, task: Task) -> list[Solver]:
    exhaustive = [solver for solver in problem.solvers if not solver.local]
    solvers = [solver for solver in exhaustive if task == "count" or not solver.counter]
    ladder = [solver for solver in solvers if solver.side == "handwritten"]
    models = [solver for solver in solvers if solver.side == "model"]
    default = [*ladder, *models[:1], *(model for model in models[1:] if model.usual)]
    return {"handwritten": ladder, "models": models, "all": solvers, "default": default}[group]
