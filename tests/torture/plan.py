"""How large a run is."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    faults: int
    moves: int
    tables: int
    minutes: int  # ends a run that hangs, and leaves room for a slow machine
    think: float = 0  # seconds before a move, on average
    patience: int = 5  # seconds in which the wallet's users must get to their first turn
    seed: int = 1
    async_standby: bool = False
    keep: Path | None = None


# So many tables saturate a small machine, where each call then takes seconds.
FULL = Plan(faults=132, moves=100_000, tables=220, minutes=120, patience=20)
SHORT = Plan(faults=22, moves=2_000, tables=24, minutes=15)
LONG = Plan(faults=1012, moves=100_000, tables=30, minutes=180, think=0.15)
