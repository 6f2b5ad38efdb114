"""For a function that we cannot use as it is: what its author can do about that."""

import os
from collections.abc import Iterator

from bothways.core.problem import parameters
from bothways.core.rules import Rules
from bothways.core.runs import Run, StopReason
from bothways.core.sources import WRAPPER
from bothways.text.shell import typed


def advice(run: Run, rules: Rules) -> Iterator[tuple[str, str]]:
    """Sentences, each with the code or the command that follows it."""
    file, _, name = run.function.rpartition(":")
    if run.stop_reason is StopReason.ONLY_ONE:
        yield "Add --first, which asks for one solution.", ""
    elif run.is_program and run.stop_reason is not StopReason.MISSING_PACKAGE:
        save = f"To run it in some other way, save this as {WRAPPER}.py, use that as the solver"
        yield f"{save}, and {_blank(rules)}:", _code("run your program", rules)
    elif run.stop_reason is StopReason.UNLOADABLE:
        guard = 'if __name__ == "__main__":'
        yield "Indent the lines that run when the file is imported under this one:", guard
    elif run.stop_reason is not StopReason.MISSING_PACKAGE and name != WRAPPER:
        yield _wrapper(file, name, rules)


def _code(step: str, rules: Rules) -> str:
    """The blank is the user's to fill, for only she knows what her function wants and gives."""
    offered = getattr(parameters(rules.problem), "parameters", {}) or rules.instance
    needed = [each for each in offered if each in rules.instance or each not in rules.defaults]
    return (
        f"def {WRAPPER}({', '.join(needed)}):\n"
        f"    return ...  # {step} here, and return a list of its solutions"
    )


def _blank(rules: Rules) -> str:
    return f"fill in the blank. Each solution should be {rules.problem.wording.shape}"


def _wrapper(file: str, name: str, rules: Rules) -> tuple[str, str]:
    code, blank = _code(f"call {name}", rules), _blank(rules)
    if not file:
        return f"Pass a function like this in its place, and {blank}:", code
    module, own = os.path.splitext(os.path.basename(file))[0], name.partition(".")[0]
    importing = (
        f"from {module} import {own}"
        if module.isidentifier()
        else f"import importlib\n\n{own} = importlib.import_module({module!r}).{own}"
    )
    path = os.path.join(os.path.dirname(file), f"{module}_{WRAPPER}.py")
    use = f"Save this as {typed([path])}, use {typed([f'{path}:{WRAPPER}'])} as the solver"
    return f"{use}, and {blank}:", f"{importing}\n\n{code}"
