"""Page sizes and page tokens (AIP-158)."""

import base64
import binascii
from hashlib import sha256

from google.protobuf.message import Message

from kozyr.match.fields import invalid

_CHECK_BYTES = 8


def page_size(asked: int, default: int, most: int) -> int:
    if asked < 0:
        raise invalid("page_size", "must not be negative")
    return min(asked or default, most)


def page_token(request: Message, place: bytes) -> str:
    """Where the next page begins, tied to the request's filters."""
    return base64.urlsafe_b64encode(_check(request, place) + place).decode()


def place_in(request: Message, token: str, size: int | None = None) -> bytes | None:
    """What was put in the token, or None for the first page. Anybody can make a token."""
    if not token:
        return None
    try:
        raw = base64.urlsafe_b64decode(token)
    except (binascii.Error, ValueError):
        raw = b""
    check, place = raw[:_CHECK_BYTES], raw[_CHECK_BYTES:]
    if check != _check(request, place) or size not in (None, len(place)):
        raise invalid("page_token", "is not from a list with these filters")
    return place


def _check(request: Message, place: bytes) -> bytes:
    filters = type(request)()
    filters.CopyFrom(request)
    filters.ClearField("page_size")
    filters.ClearField("page_token")
    return sha256(filters.SerializeToString(deterministic=True) + place).digest()[:_CHECK_BYTES]
