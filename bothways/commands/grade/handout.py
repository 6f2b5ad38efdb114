"""The students' own test: public instances with their answers, and none of the teacher's code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from bothways.commands.check.shrinking import spelled
from bothways.commands.grade.answer_key import AnswerKey, KeyWriter
from bothways.commands.grade.options import Options
from bothways.commands.grade.part import Part
from bothways.commands.grade.result import Question, TestSet
from bothways.commands.grade.work import set_part
from bothways.core.progress import Progress
from bothways.engine.pool import Pool
from bothways.formats.python_values import as_literal
from bothways.text.phrases import counted

FEWEST = 5  # instances with a solution; if there are fewer others, marked ones make up the number
MOST = 25
ROOM = 20_000  # characters for one instance's solutions

_HEADING = """\
# A test for your solver. With bothways installed, run:
#
#     bothways selftest selftest.txt YOUR_FILE.py
#
# It judges these instances as the marking will. The marking may ask others.
"""


@dataclass(frozen=True)
class Handout:
    keys: Sequence[AnswerKey]  # for each part
    marked: Sequence[int]  # how many of each part's instances are also marked on

    @property
    def text(self) -> str:
        return _HEADING + "[\n" + "".join(map(_written, self.keys)) + "]\n"

    def summary(self) -> Iterator[str]:
        """What the teacher should know before she gives it out."""
        for key, marked in zip(self.keys, self.marked):
            also = f"{marked} also marked on, for want of others" if marked else "none marked on"
            rules = f"; students need {key.rules} too" if key.needs_rules else ""
            many = counted(len(key.questions), "instance")
            yield f"{key.name or key.puzzle}: {many}, {also}{rules}"


def prepared(options: Options, test_sets: Sequence[TestSet], progress: Progress) -> Handout:
    """`test_sets` are those that are marked on."""
    keys, overlaps = [], []
    with Pool(max(part.request.memory for part in options.parts)) as pool:
        for part, test_set in zip(options.parts, test_sets):
            others = _drawn_anew(part, options, pool, progress)
            public = [question.instance for question in chosen(test_set.questions, others)]
            keys.append(key := KeyWriter(part, pool).key(public, ROOM))
            marked = [question.instance for question in test_set.questions]
            overlaps.append(sum(question["instance"] in marked for question in key.questions))
    return Handout(keys, overlaps)


def chosen(marked: Sequence[Question], others: Sequence[Question]) -> list[Question]:
    """Those of the others that are not marked on. Every second marked one is always held back."""
    secret = {spelled(question.instance) for question in marked}
    public = [question for question in others if spelled(question.instance) not in secret]
    if len(public) > MOST:  # from all the sizes
        public = [public[k * len(public) // MOST] for k in range(MOST)]
    spare = list[Question]()
    for solvable, fewest in ((True, FEWEST), (False, 1)):
        lacking = max(fewest - sum(q.solvable == solvable for q in public), 0)
        spare += [question for question in marked if question.solvable == solvable][::2][:lacking]
    return [*sorted(spare, key=marked.index), *public]


def _drawn_anew(part: Part, options: Options, pool: Pool, progress: Progress) -> Sequence[Question]:
    if not part.puzzle.random:
        return []
    seed = Random(f"handout {part.draw.seed}").getrandbits(64)  # not one that a teacher would pick
    public = replace(part, cases=[], draw=replace(part.draw, seed=seed))
    return set_part(public, options, pool, progress)[0].questions


def _written(key: AnswerKey) -> str:
    """With each question on a line of its own."""
    settings = as_literal(replace(key, questions=()).stated()).removesuffix("}")
    lines = "".join(f"    {as_literal(question)},\n" for question in key.questions)
    return f"  {settings}, 'questions': [\n{lines}  ]}},\n"
