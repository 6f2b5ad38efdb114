"""What an exception in a job means: a refusal, a crash, or code that we cannot use as it is."""

import dis
import os
import traceback

from bothways.core.errors import LacksParameter, Misshapen, Unsupported
from bothways.core.hindrances import Obstacle
from bothways.core.paths import is_library
from bothways.core.runs import Halt
from bothways.core.tracebacks import describe
from bothways.process.messages import Stopped


def ending(error: BaseException) -> Stopped:
    if isinstance(error, LacksParameter):
        return Stopped(Halt.LACKS_PARAMETER, str(error))
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    in_ortools = f"{os.sep}ortools{os.sep}" in frames[-1].f_code.co_filename
    if isinstance(error, Unsupported) or (
        isinstance(error, NotImplementedError) and not in_ortools and _is_meant(error)
    ):
        return Stopped(Halt.DECLINED, str(error) or "it raised NotImplementedError")
    if type(error) is TimeoutError and not is_library(frames[-1].f_code.co_filename):
        return Stopped(Halt.GAVE_UP, str(error) or "gave up")
    if isinstance(missing := error.__cause__ or error, ModuleNotFoundError) and missing.name:
        reason = f"it imports {missing.name}, which is not installed for this Python"
        return Stopped(Halt.UNUSABLE, reason, describe(missing)[1], Obstacle.MISSING_PACKAGE)
    if isinstance(error, Misshapen):
        return Stopped(Halt.UNUSABLE, *describe(error), error.obstacle)
    if isinstance(error, EOFError):
        return Stopped(Halt.UNUSABLE, *describe(error), Obstacle.INPUT)
    if type(error) is ValueError and not is_library(frames[-1].f_code.co_filename):
        return Stopped(Halt.CRASH, *describe(error), Obstacle.OBJECTS if _is_meant(error) else None)
    misfit = isinstance(error, TypeError | AttributeError) and not in_ortools
    return Stopped(Halt.CRASH, *describe(error), Obstacle.MISFIT if misfit else None)


def _is_meant(error: BaseException) -> bool:
    """Whether a `raise` made it. OR-Tools' compiled code raises the same for `a == 1 and b`."""
    last = error.__traceback__
    assert last
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    return is_library(code.co_filename) or dis.opname[code.co_code[last.tb_lasti]].startswith(
        ("RAISE", "RERAISE")
    )
