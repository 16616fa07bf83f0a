"""Putting a protobuf message together from parts that are already serialised.

Serialised messages of one type merge when their bytes are joined. In Python, filling in a message
costs more than playing the move, so the parts that recur from move to move are built only once.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, cast

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

P = ParamSpec("P")

REMEMBERED = 4096  # of each kind of part
_VARINT, _LENGTH_DELIMITED = 0, 2


def part(build: Callable[P, Message]) -> Callable[P, bytes]:
    """What `build` gives for some immutable arguments, serialised and remembered."""

    def serialised(*values: P.args, **named: P.kwargs) -> bytes:
        return build(*values, **named).SerializeToString()

    # Typed, since two kinds of event may be tuples with equal fields.
    return cast(Callable[P, bytes], lru_cache(maxsize=REMEMBERED, typed=True)(serialised))


def field_numbers(message: type[Message]) -> dict[str, int]:
    return {field.name: field.number for field in message.DESCRIPTOR.fields}


def leaving_serialised(message: type[Message], field: str) -> Any:
    """A twin of a message's type, in which the messages of one field are read as bytes."""
    original: Any = message.DESCRIPTOR
    imports = [each.name for each in (original.file, *original.file.dependencies)]
    name = f"kozyr.spliced.{field}_of_{original.name}"
    file = FileDescriptorProto(name=name, package=name, dependency=imports, syntax="proto3")
    original.CopyToProto(twin := file.message_type.add())
    (raw,) = (each for each in twin.field if each.name == field)
    raw.type = FieldDescriptorProto.TYPE_BYTES
    raw.ClearField("type_name")
    added = original.file.pool.AddSerializedFile(file.SerializeToString())
    return GetMessageClass(added.message_types_by_name[original.name])


def nested(field: int, content: bytes) -> bytes:
    """A field that holds a serialised message, a string, or packed numbers."""
    try:
        return _SHORT_STARTS[field][len(content)] + content
    except IndexError:
        return _start(field, len(content)) + content


def unsigned(field: int, number: int) -> bytes:
    """A field that holds a number. Like protobuf, it leaves out a zero."""
    return _NUMBER_STARTS[field] + _varint(number) if number else b""


def _start(field: int, size: int) -> bytes:
    return _varint(field << 3 | _LENGTH_DELIMITED) + _varint(size)


@lru_cache(maxsize=REMEMBERED)
def _varint(number: int) -> bytes:
    return b"%c" % number if number < 128 else b"%c%b" % (number & 127 | 128, _varint(number >> 7))


_NUMBER_STARTS = [_varint(field << 3 | _VARINT) for field in range(16)]
_SHORT_STARTS = [[_start(field, size) for size in range(320)] for field in range(16)]
