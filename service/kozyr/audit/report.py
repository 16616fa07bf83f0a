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


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()  # what even a verified match leaves unproved
    match_id: str = ""
    scripted: bool = False
    keys_trusted: bool = False  # whether the keys came from the caller, not from the record
    entries: Sequence[Entry] = field(default=(), repr=False)

    @property
    def verified(self) -> bool:
        return all(check.passed for check in self.checks)

    @property
    def failure(self) -> Check | None:
        """The check that fails at the earliest entry."""
        failed = [check for check in self.checks if check.passed is False]
        return min(failed, key=lambda check: check.entry or 2**32, default=None)
