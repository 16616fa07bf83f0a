"""What the verifier found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kozyr.v1.log_pb2 import Entry


class Check(NamedTuple):
    name: str
    passed: bool | None  # None if an earlier fault kept it from being finished
    detail: str
    entry: int | None = None  # the first that fails


class SeatMoves(NamedTuple):
    """Where the moves of one seat came from, in a match with signed play."""

    player: str
    signed: int = 0  # by the device that joined
    new_key: int = 0
    clock: int = 0
    bot: int = 0
    platform: int = 0


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()  # what even a verified match leaves unproved
    match_id: str = ""
    scripted: bool = False
    keys_trusted: bool = False  # whether the keys came from the caller, not from the record
    entries: Sequence[Entry] = field(default=(), repr=False)
    seats: tuple[SeatMoves, ...] = ()

    @property
    def verified(self) -> bool:
        return all(check.passed for check in self.checks)

    @property
    def failure(self) -> Check | None:
        """The check that fails at the earliest entry."""
        failed = [check for check in self.checks if check.passed is False]
        return min(failed, key=lambda check: check.entry or 2**32, default=None)
