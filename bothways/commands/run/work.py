"""Become the script: run it in this very process, so that its streams and signals are its own."""

import os
import signal
import sys
from types import ModuleType

from bothways.commands.run.options import Options
from bothways.commands.run.result import ScriptEnd
from bothways.core.paths import existing
from bothways.dropin.everywhere import install


def run(options: Options) -> ScriptEnd:
    """There is no way back from this: the process is left as the script's."""
    path = existing(options.script)
    source = path.read_bytes()
    install(options.backend)
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # cli.py has put handlers on these
        if hasattr(signal, name) and callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    sys.argv = [options.script, *options.arguments]
    sys.path[: 0 if sys.flags.safe_path else 1] = [str(path.parent)]
    # Not runpy, which takes `__main__` away again while the script's threads may still need it.
    sys.modules["__main__"] = module = ModuleType("__main__")
    module.__file__ = file = os.path.abspath(os.path.expanduser(options.script))
    try:
        exec(compile(source, file, "exec"), vars(module))
    except BaseException as error:
        assert error.__traceback__
        return ScriptEnd(error.with_traceback(error.__traceback__.tb_next))
    return ScriptEnd(None)
