"""The commands that a check's report offers: to see a failure again, or to check otherwise."""

from bothways.commands.check.result import Check, Failure, Trial
from bothways.core.runs import Task
from bothways.formats.instances import as_words
from bothways.text.phrases import program, task_options
from bothways.text.shell import typed


def check_command(check: Check, subject: str, task: Task = "all", size: int | None = None) -> str:
    """Another check of the same function."""
    options = {"task": task != "all" and task, "size": size, "seed": check.seed}
    if not check.in_file:
        named = "".join(f", {key}={value!r}" for key, value in options.items() if value)
        return f"bothways.check({repr(subject) if subject else 'PUZZLE'}, {check.solver}{named})"
    words = [
        word for key in ("size", "seed") if options[key] for word in (f"--{key}", str(options[key]))
    ]
    if check.command:
        return program("check", subject, *task_options(task), *words, "--", *check.command)
    return program("check", subject, check.solver, *task_options(task), *words)


def repeat_command(check: Check, trial: Trial) -> str:
    """What to type to see this again."""
    if trial.texts and check.command:
        return typed(check.command, stdin=trial.texts[0])
    if trial.texts:
        return check_command(check, check.subject, size=check.size)
    (found,) = trial.comparisons
    puzzle, twice = found.rules.problem, trial.recurs == "on a second call"
    if check.command and (console := puzzle.conventions.console):
        return typed(check.command, stdin=found.rules.ask(console.write, "console") + "\n")
    if not check.in_file:
        name = repr(puzzle.reference) if puzzle.reference else "PUZZLE"
        task = "" if found.task == "all" else f", task={found.task!r}"
        if trial.recurs == "never":
            return f"bothways.check({name}, {check.solver}, seed={check.seed}{task})"
        options = f"solvers={check.solver}{task}{', repeat=2' if twice else ''}"
        return f"bothways.compare({name}, {trial.instance!r}, {options})"
    if trial.recurs == "never":
        words = ["check", puzzle.reference, check.solver, "--seed", str(check.seed)]
    else:
        words = [puzzle.reference, *as_words(puzzle, trial.instance), "--with", check.solver]
    words += task_options(found.task, found.rules.unique)
    if check.backends:
        words += ["--backend", ",".join(check.backends)]
    if twice:
        words += ["--repeat", "2"]
    if trial.failure is Failure.LATE:
        words += ["--timeout", f"{check.limit:g}"]
    return program(*words)


def replay_command(check: Check, trial: Trial) -> str | None:
    words = replay_words(check, trial)
    return program(*words) if words else None


def replay_words(check: Check, trial: Trial) -> list[str]:
    """The `explore` command, if one call of a recursive function in a file shows the fault."""
    found = trial.comparisons[0]
    tree = next((r for r in found.runs if r.nodes and r.solver == trial.faults[0].solver), None)
    is_plain = check.in_file and not (trial.texts or check.command) and not found.rules.unique
    if not (tree and is_plain and trial.failure is Failure.WRONG and trial.recurs == "always"):
        return []
    puzzle, task = found.rules.problem, ["--first"] if found.task == "first" else []
    words = [puzzle.reference, *as_words(puzzle, trial.instance), "--with", check.solver, *task]
    words += ["--backend", tree.backend] if tree.backend else []
    return ["explore", *words, "-o", "search.html"]
