"""From attempts and the store of their solutions to the plain evidence that the verdict weighs."""

from collections.abc import Sequence

from bothways.core.faults import EXAMPLES
from bothways.core.puzzle import Published
from bothways.engine.attempt import Attempt
from bothways.engine.runner import Runner
from bothways.engine.verdict.evidence import Evidence, Standard, best_of


def gather(runner: Runner, attempts: Sequence[Attempt]) -> tuple[list[Evidence], Standard]:
    rules, store, published = runner.rules, runner.store, runner.rules.published
    calls = [call for first in attempts for call in enumerate((first, *first.reruns), 1)]
    best = best_of((value for _, each in calls for value in each.collector.by_value), rules.sense)
    known = store.total(best or 0)
    if published and rules.unique:
        source = published.unique_source or published.source
        published = Published(source, published.unique, best=published.best)

    def evidence(repetition: int, attempt: Attempt) -> Evidence:
        run, collector, distinct = attempt.run, attempt.collector, attempt.collector.distinct
        short = run.status == "complete" and run.listed and distinct < known
        history = attempt.history
        is_shown = runner.request.task == "first" and distinct and attempt.optimum is None
        value = None if run.incumbent is None else history.incumbent  # an unusable run has none
        return Evidence(
            run=run,
            demand=attempt.choice.demand(run.backend),
            needs_witness="infer" in attempt.plugins and not is_shown,
            repetition=repetition,
            received=collector.received,
            distinct=distinct,
            invalid=collector.invalid,
            repeated=collector.repeated,
            invalid_examples=tuple(collector.invalid_examples) if collector.invalid else (),
            repeated_examples=tuple(collector.repeated_examples),
            aliased=tuple(collector.aliased),
            by_value=tuple(collector.by_value.items()),
            lacking=tuple(store.lacking(collector.page, EXAMPLES, best or 0)) if short else (),
            incumbent=None if value is None else (value, history.solution),
            bound=None if run.bound is None else history.refutable_bound,
            optimum=attempt.optimum,
            unscored=attempt.unscored,
        )

    return [evidence(*call) for call in calls], Standard(
        task=runner.request.task,
        checked=rules.checked,
        sense=rules.sense,
        best=best,
        known=known,
        published=published,
        has_one_answer=rules.problem.conventions.has_one_answer,
    )
