"""What a record says, and the error for one that is not well formed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kozyr.core.deals import Deal
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.core.seats import Seat
from kozyr.core.text import counted


class RecordError(ValueError):
    """Its message names the place and the cause, and is safe to print."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where in the record any fault found in this block lies."""
    try:
        yield
    except (RecordError, Refusal) as fault:
        raise RecordError(f"{place}: {fault}") from None


class RecordedDeal(NamedTuple):
    deal: Deal
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Record:
    game: AnyGame
    options: Any
    players: tuple[str, ...]
    deals: tuple[RecordedDeal, ...]  # none, if the match never started
    # An export's tables, as TOML gave them. Only the verifier judges them.
    match: Mapping[str, Any] = field(default_factory=dict)
    proof: Mapping[str, Any] = field(default_factory=dict)
    source: str = field(default="the record", compare=False)  # its name in messages

    def check_seat(self, seat: Seat | None) -> None:
        if seat is not None and seat >= len(self.players):
            seats = counted(len(self.players), "seat")
            raise RecordError(f"{self.source}: there is no seat {seat}: it has {seats}, from 0")
