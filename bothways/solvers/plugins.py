"""Load the functions that a backend's name plugs into the textbook solver. Only a worker may."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from bothways import backends
from bothways.solvers.loading import in_file
from bothways.solvers.spec import loaded

if TYPE_CHECKING:
    from bothways.backends.textbook.plugins import Plugin


def load_plugins(backend: str) -> Mapping[str, "Plugin"]:
    if not (named := backends.capabilities(backend).plugins):
        return {}
    from bothways.backends.textbook.plugins import Plugin

    return {role: Plugin.of(role, name, loaded(in_file(name))) for role, name in named.items()}
