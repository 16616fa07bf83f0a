"""How large a run is."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    faults: int
    moves: int
    tables: int
    minutes: int
    seed: int = 1
    async_standby: bool = False
    keep: Path | None = None


FULL = Plan(faults=110, moves=100_000, tables=220, minutes=60)
SHORT = Plan(faults=11, moves=2_000, tables=24, minutes=8)
