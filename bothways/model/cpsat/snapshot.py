"""A private copy of a model's variables and constraints, in whichever form is quicker to read."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from bothways.core.errors import BadInput

# A field of `model.proto` costs several times as much to read as one of a real protobuf message.
# From about this many variables and constraints, that repays a file and the import of protobuf.
LARGE = 1000


def snapshot(model: Any) -> Any:
    """Either kind of copy has the same fields, and may be touched without harm to the model."""
    proto = model.proto
    large = len(proto.variables) + len(proto.constraints) >= LARGE
    message = _as_message(model) if large else None
    if message is not None:
        return message
    copy = type(proto)()  # copy.copy() would share the original's contents
    copy.copy_from(proto)
    return copy


def as_bytes(model: Any) -> bytes:
    """`model.proto` can be serialised only to a file."""
    with suppress(OSError), tempfile.TemporaryDirectory(prefix="bothways-") as folder:
        path = Path(folder, "model.pb")
        if model.export_to_file(str(path)):
            return path.read_bytes()
    raise BadInput("cannot write to the temporary folder; make room there, or set TMPDIR")


def _as_message(model: Any) -> Any:
    """A real message, or None if the temporary folder is missing or full."""
    from google.protobuf.message import DecodeError
    from ortools.sat.cp_model_pb2 import CpModelProto

    try:
        message = CpModelProto.FromString(as_bytes(model))
    except (BadInput, DecodeError):  # the long way is still right
        return None
    # A file that was cut between two constraints still parses.
    sizes = {(len(each.variables), len(each.constraints)) for each in (message, model.proto)}
    return message if len(sizes) == 1 else None
