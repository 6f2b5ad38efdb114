"""How the script ended."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScriptEnd:
    error: BaseException | None  # what it raised, if anything, with a traceback from its own code
