"""Before any run: find each user's function or script, and have its adapter settled."""

from dataclasses import replace

from bothways.core.errors import Unloadable
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.core.rules import Rules
from bothways.core.runs import Unfinished
from bothways.engine.frozen import Frozen
from bothways.engine.plan import GROUPS, Request
from bothways.engine.pool import Pool
from bothways.engine.probing import Probing
from bothways.solvers.adapter import Adapter, Returns
from bothways.solvers.finding import USUAL, candidates
from bothways.solvers.loading import InFile
from bothways.solvers.programs import Script, work_in
from bothways.solvers.spec import spec_for
from bothways.text.phrases import listed


class NoSolver(Unloadable):
    """A file has no function that could be its solver, or it has several."""

    def __init__(self, file: str, names: list[str]) -> None:
        why = f"its solver could be {listed(names, 'or')}" if names else "it has no function"
        super().__init__(f"{file}: {why}; name one, as in {file}:{next(iter(names), 'solve')}")
        self.names = names


def unsettled(solvers: list[Solver], request: Request) -> list[Solver]:
    """The user's solvers, and those of a user's puzzle that may run, which have no adapter yet."""
    words = {word.partition("@")[0] for word in request.solvers}
    wants_all = words & {*GROUPS} or not (words or request.only_user_solvers)
    return [
        solver
        for solver in (*request.user_solvers, *(s for s in solvers if wants_all or s.name in words))
        if not isinstance(solver.source, Lesson | Frozen) and solver.source not in request.adapters
    ]


def with_adapters(rules: Rules, request: Request, pool: Pool, progress: Progress) -> Request:
    """The request, with every function named and adapted. `rules` are for the last probe."""
    for solver in unsettled(rules.problem.solvers, request):
        found, adapter = _adapted(solver, rules, request, pool, progress)
        request = replace(
            request,
            user_solvers=[found if each == solver else each for each in request.user_solvers],
            adapters={**request.adapters, found.source: adapter},
        )
    return request


def _adapted(
    solver: Solver, rules: Rules, request: Request, pool: Pool, progress: Progress
) -> tuple[Solver, Adapter]:
    """A file is run as a script if none of its functions gives a valid solution, and that does."""

    def settled(found: Solver) -> tuple[Solver, Adapter]:
        is_named = found == solver or found.name.rpartition(":")[2] in USUAL
        return found, Probing(found, is_named, request, pool, progress).settle(rules)

    source = solver.source
    is_file = type(source) is InFile and not source.name and rules.problem.conventions.console
    if not (is_file and isinstance(source, InFile) and (work := work_in(source.path))):
        return settled(with_function(solver, rules, pool))
    script = replace(solver, source=Script(source.path))
    pool.protected.add(script.source.family)
    works_on_import = not all(each.startswith("if __name__ ==") for each in work)
    if works_on_import:
        pool.protected.add(source.family)
    try:
        found = with_function(solver, rules, pool)
    except NoSolver as unclear:
        if (as_script := settled(script))[1].is_proven or not unclear.names:
            return as_script
        raise
    if found == solver:  # it cannot even be imported, as when it waits for input
        return settled(script)
    if works_on_import:
        pool.protected.add(found.source.family)
    _, adapter = as_function = settled(found)
    if adapter.is_proven or adapter.returns in (Returns.MODEL, Returns.OWN_MODEL):
        return as_function
    return as_script if (as_script := settled(script))[1].is_proven else as_function


def with_function(solver: Solver, rules: Rules, pool: Pool) -> Solver:
    """If only a file was named, the function in it that solves the puzzle."""
    source = solver.source
    if not isinstance(source, InFile) or source.name:
        return solver
    job = (candidates, spec_for(source, rules, Adapter()), rules.problem.name)
    try:
        limit = LIMITS.loading
        names = pool.worker(source).call(*job, limit=limit, setup_limit=limit, strict=True)
    except Unfinished:  # its run will fail to load too, and report that
        return solver
    if len(names) != 1:
        raise NoSolver(solver.name, names)
    return replace(solver, name=f"{solver.name}:{names[0]}", source=replace(source, name=names[0]))
