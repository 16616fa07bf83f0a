"""Times and turns as bytes. Every move has new ones."""

from functools import lru_cache

from kozyr.core.splicing import REMEMBERED, nested, part, unsigned
from kozyr.match.model import Turn
from kozyr.match.times import SECOND, duration, milliseconds
from kozyr.v1 import match_pb2

_DEADLINE = match_pb2.Turn.DEADLINE_FIELD_NUMBER
_NANOS = [unsigned(2, thousandths * 1_000_000) for thousandths in range(SECOND)]


def encode_time(field: int, time: int) -> bytes:
    """A field that holds a `Timestamp`."""
    return nested(field, unsigned(1, time // SECOND) + _NANOS[time % SECOND])


@lru_cache(maxsize=REMEMBERED)  # an entry's turn goes into its updates too
def encode_turn(turn: Turn) -> bytes:
    return encode_time(_DEADLINE, turn.deadline) + _counts(turn.banks, turn.timeouts, turn.shared)


@part
def _counts(banks: tuple[int, ...], timeouts: tuple[int, ...], shared: bool) -> match_pb2.Turn:
    return match_pb2.Turn(banks=map(duration, banks), shared=shared, timeouts=timeouts)


def decode_turn(turn: match_pb2.Turn) -> Turn:
    banks = tuple(map(milliseconds, turn.banks[:]))
    return Turn(milliseconds(turn.deadline), banks, tuple(turn.timeouts[:]), turn.shared)
