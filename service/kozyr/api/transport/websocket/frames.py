"""The frames of ordinary messages (RFC 6455, 5.2), which the library takes far longer over."""

import struct

from websockets.frames import Frame, apply_mask  # type: ignore[attr-defined]

FINAL_TEXT, FINAL_BINARY, MASKED = 0x81, 0x82, 0x80
SHORT, MEDIUM = 126, 2**16  # payloads below these sizes need 0 and 2 bytes more for their length


def framed(message: bytes, is_text: bool) -> bytes:
    """As a server sends it."""
    kind, size = FINAL_TEXT if is_text else FINAL_BINARY, len(message)
    if size < SHORT:
        return struct.pack("!BB", kind, size) + message
    if size < MEDIUM:
        return struct.pack("!BBH", kind, 126, size) + message
    return struct.pack("!BBQ", kind, 127, size) + message


def short_message_in(data: bytes) -> bytes | None:
    """If a client's bytes are exactly one short binary message."""
    size = len(data) - 6
    if 0 <= size < SHORT and data[0] == FINAL_BINARY and data[1] == MASKED | size:
        return apply_mask(data[6:], data[2:6])
    return None


def least_size_of(frame: Frame) -> int:
    """How many bytes a client needs to send it."""
    size = len(frame.data)
    return size + (6 if size < SHORT else 8 if size < MEDIUM else 14)
