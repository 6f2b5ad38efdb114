"""Mark one student's file as `grade` would, against the answers in the handout."""

from pathlib import Path

from bothways.commands.grade import work as grade
from bothways.commands.grade.options import Options as GradeOptions
from bothways.commands.grade.sandbox import confinement_for
from bothways.commands.selftest.looked_up import as_part
from bothways.commands.selftest.options import Options
from bothways.commands.selftest.result import SelfTest
from bothways.core.progress import Progress
from bothways.process.confinement import why_unavailable


def run(options: Options, progress: Progress) -> SelfTest:
    folders = [options.folder, options.submission.path.parent, Path()]
    marking = GradeOptions(
        parts=[as_part(key, folders) for key in options.keys],
        submissions=[options.submission],
        provided=[],
        workers=1,
        # Her own code needs no confining, but what that would stop in marking should fail here.
        confinement=confinement_for(trusted=bool(why_unavailable()), shares_results=False),
        style=None,
        gradescope=None,
        feedback={},
        explain=True,
    )
    return SelfTest(grade.run(marking, progress))
