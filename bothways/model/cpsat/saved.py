"""A CpModel as text, and in the files that `export_to_file` saves."""

import os

from google.protobuf import text_format
from google.protobuf.message import DecodeError
from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel

from bothways.core.captured import LARGEST
from bothways.core.errors import BadInput
from bothways.core.paths import existing

LARGEST_FILE = 500_000_000  # bytes


def from_text(text: str) -> CpModel:
    model = CpModel()
    if not model.proto.parse_text_format(text):
        text_format.Parse(text, CpModelProto())  # this says what is wrong, and where
        raise ValueError("CP-SAT cannot read this model")
    return model


def from_saved(name: str, text: str | None) -> CpModel:
    """`text` is the file's content, or None if the file is not text."""
    expected = "expected a Python file, or a model that CpModel.export_to_file saved"
    try:
        model = from_text(_binary_as_text(name) if text is None else text)
    except (text_format.ParseError, DecodeError, ValueError) as error:
        line = error.GetLine() if isinstance(error, text_format.ParseError) else None
        problem = str(error).rpartition(" : ")[2][:200]
        raise BadInput(
            f"{name}{f', line {line}' if line else ''}: {expected} ({problem})"
        ) from None
    if not (size := len(model.proto.variables) + len(model.proto.constraints)):
        raise BadInput(f"{name} is empty; {expected}")
    if size > LARGEST:
        raise BadInput(f"{name} has over {LARGEST:,} variables and constraints, the limit")
    return model


def require_small(name: str) -> None:
    if os.path.getsize(existing(name)) > LARGEST_FILE:
        raise BadInput(f"{name} has over {LARGEST_FILE:,} bytes, the limit")


def _binary_as_text(name: str) -> str:
    message = CpModelProto.FromString(existing(name).read_bytes())
    size = message.ByteSize()
    message.DiscardUnknownFields()
    if message.ByteSize() != size:
        raise ValueError("it has fields that this version of OR-Tools doesn't know")
    return str(message)
