"""What an exception in a job means: a refusal, a crash, or code that we cannot use as it is."""

import dis
import os
import traceback

from bothways.core.errors import LacksParameter, Misshapen, Unsupported
from bothways.core.paths import is_library
from bothways.core.runs import StopReason, Unfinished
from bothways.core.tracebacks import describe
from bothways.process.messages import Stopped


def ending(error: BaseException) -> Stopped:
    if isinstance(error, Unfinished):
        return Stopped(error.stop_reason, str(error))
    if isinstance(error, LacksParameter):
        return Stopped(StopReason.LACKS_PARAMETER, str(error))
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    in_ortools = f"{os.sep}ortools{os.sep}" in frames[-1].f_code.co_filename
    if isinstance(error, Unsupported) or (
        isinstance(error, NotImplementedError) and not in_ortools and _is_meant(error)
    ):
        return Stopped(StopReason.DECLINED, str(error) or "it raised NotImplementedError")
    if type(error) is TimeoutError and not is_library(frames[-1].f_code.co_filename):
        return Stopped(StopReason.GAVE_UP, str(error) or "gave up")
    if isinstance(missing := error.__cause__ or error, ModuleNotFoundError) and missing.name:
        reason = f"it imports {missing.name}, which is not installed for this Python"
        return Stopped(StopReason.MISSING_PACKAGE, reason, describe(missing)[1])
    if isinstance(error, Misshapen):
        return Stopped(error.stop_reason, *describe(error))
    if isinstance(error, EOFError):
        return Stopped(StopReason.UNLOADABLE, *describe(error))
    if (
        type(error) is ValueError
        and not is_library(frames[-1].f_code.co_filename)
        and _is_meant(error)
    ):
        return Stopped(StopReason.VALUE_ERROR, *describe(error))
    return Stopped(StopReason.CRASH, *describe(error))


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
