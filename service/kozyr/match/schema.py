"""Which parts of the API's schema a message uses, and whether this release knows them all."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.message import Message

UNKNOWN_VALUE = "?"


def names_in(message: Any) -> Iterator[str]:
    """Such as "kozyr.v1.Result", "kozyr.v1.Result.ending" and "kozyr.v1.Ending.ENDING_ABORTED"."""
    yield message.DESCRIPTOR.full_name
    for field, content in message.ListFields():
        yield field.full_name
        is_map = field.message_type is not None and field.message_type.GetOptions().map_entry
        for value in content.values() if is_map else content if field.is_repeated else [content]:
            if isinstance(value, Message):
                yield from names_in(value)
            elif field.enum_type is not None:
                known = field.enum_type.values_by_number.get(value)
                yield f"{field.enum_type.full_name}.{known.name}" if known else UNKNOWN_VALUE


def has_unknown_fields(message: Message) -> bool:
    """It takes them out of the message."""
    size = message.ByteSize()
    message.DiscardUnknownFields()
    return message.ByteSize() != size
