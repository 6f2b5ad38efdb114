"""Save a puzzle's model, or a model by itself, for other programs."""

from bothways.commands.export.options import Options
from bothways.commands.export.result import Export
from bothways.core.captured import ModelReference, at_solve
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.problem import StandaloneModel
from bothways.core.runs import Unfinished
from bothways.engine.capturing import capture
from bothways.engine.frozen import Frozen, in_minizinc
from bothways.engine.plan import choices, require_within_limit
from bothways.engine.pool import Pool
from bothways.model.inspection import Inspection
from bothways.problem.rules import PuzzleRules
from bothways.process.worker import LARGEST_MODEL


def run(options: Options) -> Export:
    problem, case, request = options.problem, options.case, options.request
    ending = options.output.suffix.lower()
    models = [each.solver for each in choices(problem, request) if each.solver.side == "model"]
    if not models or (request.solvers and len(models) > 1):
        names = ", ".join(solver.name for solver in problem.solvers if solver.side == "model")
        raise BadInput(f"export needs one formulation; {problem.name} has {names or 'none'}")
    if isinstance(problem, StandaloneModel):
        reference, title = problem.origin, problem.name
    else:
        rules = PuzzleRules(problem, case.instance)
        require_within_limit(rules, models[0])
        title = f"{rules.title}, by the formulation {models[0].name}"
        reference = ModelReference(
            name=models[0].name, function=models[0].source, defaults=rules.defaults
        )
    with Pool(request.memory) as pool:
        captured = capture(reference, case, request, pool)
        if ending != ".mzn":
            contents = captured.binary if ending == ".pb" else captured.text.encode()
            return Export(contents, captured.solve)
        title = at_solve(title, captured.solve)
        shown = Inspection(captured).shown(reference.patterns)
        variables = list(dict.fromkeys(variable for each in shown for variable, _ in each.terms))
        if captured.labels:
            title += "\nThe values stand for: " + ", ".join(
                f"{number} for {label!r}" for number, label in enumerate(captured.labels)
            )
        try:
            worker = pool.worker(source := Frozen(captured.text))
            text: str = worker.call(
                in_minizinc, source, variables, title, limit=LIMITS.model, most_bytes=LARGEST_MODEL
            )
        except Unfinished as why:
            raise BadInput(f"{reference.name} cannot be written in MiniZinc: {why}") from None
    return Export(text.encode(errors="replace"), captured.solve)
