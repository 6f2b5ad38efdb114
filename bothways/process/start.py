"""The script that a worker is started with. It finds this copy of bothways, and no other."""

import importlib.util
import sys
from pathlib import Path


def _import_bothways() -> None:
    """Not through sys.path: a checkout also has `models`, and a confined process cannot list it."""
    spec = importlib.util.spec_from_file_location(
        "bothways", Path(__file__).parents[1] / "__init__.py"
    )
    assert spec and spec.loader
    sys.modules["bothways"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


if __name__ == "__mp_main__":  # a process that a solver has spawned
    _import_bothways()
elif __name__ == "__main__":
    _import_bothways()
    if sys.argv[1:]:  # first of all, because confinement binds no thread that is already there
        from bothways.process.sandbox import enter_sandbox

        enter_sandbox(sys.argv[1])
    from bothways.process.serve import serve

    serve()
