"""What to install for a feature that is optional."""

import importlib.util
import sys

from bothways.core.errors import BadInput
from bothways.text.shell import typed


def require_extra(module: str, extra: str, feature: str) -> None:
    if not importlib.util.find_spec(module):
        install = typed([sys.executable, "-m", "pip", "install", "-e", f".[{extra}]"])
        source = f"which the extra {extra!r} installs on the systems that it is built for"
        advice = f"in the bothways checkout, run: {install}"
        raise BadInput(f"{feature} needs {module}, {source}; {advice}")
