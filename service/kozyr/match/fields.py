"""Limits on what callers may put in the log."""

import re
import unicodedata
from collections.abc import Mapping

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import quoted

ID_BYTES = 128
REQUEST_ID_BYTES = 64
REASON_BYTES = 256
LABELS = 16
LABEL_KEY_BYTES = 64
LABEL_VALUE_BYTES = 256

# U+FEFF too: some decoders drop it from the front of a string, so two ids would read alike.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
# These would turn round the text that a page shows next.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Letters and symbols that fonts draw as nothing: Hangul's fillers, Braille's and music's blanks.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def invalid(field: str, problem: str) -> Refusal:
    return Refusal(Reason.INVALID_FIELD, "{field} {problem}", field=field, problem=problem)


def check_size(field: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        sentence = "{field} has {size} {unit}, and the limit is {limit}"
        raise Refusal(
            Reason.FIELD_TOO_LARGE, sentence, field=field, size=size, unit=unit, limit=limit
        )


def check_text(field: str, text: str, limit: int, *, required: bool = False) -> None:
    if required and not text:
        raise invalid(field, "is required")
    check_size(field, len(text.encode(errors="replace")), limit, "bytes")
    if _CONTROLS.search(text):
        raise invalid(field, "has a control character")


def check_shown_text(field: str, text: str, limit: int) -> None:
    """For what one player writes and others read."""
    check_text(field, text, limit, required=True)
    if _DIRECTIONS.search(text):
        raise invalid(field, "has a control character")
    if not any(map(_draws, text)):
        raise invalid(field, "shows nothing")


def _draws(character: str) -> bool:
    is_space_mark_or_format = unicodedata.category(character).startswith(("Z", "M", "Cf"))
    return not is_space_mark_or_format and character not in _BLANKS


def check_id(field: str, player: str) -> None:
    check_text(field, player, ID_BYTES, required=True)


def check_request_id(request_id: str) -> None:
    check_size("request_id", len(request_id), REQUEST_ID_BYTES, "characters")
    if not (request_id.isascii() and request_id.isprintable()):
        raise invalid("request_id", "must be printable ASCII")


def check_labels(labels: Mapping[str, str], field: str = "labels") -> None:
    check_size(field, len(labels), LABELS, "entries")
    for key, value in labels.items():
        check_text("A label's key", key, LABEL_KEY_BYTES, required=True)
        check_text(f"The label {quoted(key)}", value, LABEL_VALUE_BYTES)
