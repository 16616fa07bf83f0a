"""The tables' columns, as in docs/guides/warehouse.md. Later releases may only add to them."""

from datetime import datetime
from typing import NamedTuple


class MatchRow(NamedTuple):
    match_id: str
    cursor: int
    tenant: str
    game: str
    options: str
    seats: int
    deals: int
    creator_role: str
    creator: str
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime
    ending: str
    reason: str | None
    rated: bool
    scripted: bool
    voided: bool
    move_time_ms: int | None
    labels: str
    public_labels: str
    cause: str


class SeatRow(NamedTuple):
    match_id: str
    cursor: int
    seat: int
    player_id: str
    bot: str | None
    side: int | None
    place: int | None
    score: int | None
    lost: bool | None
    quit: bool
    ejected: bool
    rating_before: float | None
    rating_after: float | None
    rating_change: float | None
    caused_ending: bool


class DealRow(NamedTuple):
    """One seat's hand in one deal."""

    match_id: str
    cursor: int
    deal: int
    seat: int
    player_id: str
    dealt_at: datetime
    dealer: int
    trump: str | None
    hand: str
    trumps: int | None
    led_first: bool
    stock: str


class MoveRow(NamedTuple):
    match_id: str
    cursor: int
    version: int
    deal: int
    seat: int
    player_id: str
    made_by: str
    verb: str
    cards: str | None
    moved_at: datetime
    think_ms: int
    hand: str
    legal_moves: list[str]
    more_legal_moves: bool


Row = MatchRow | SeatRow | DealRow | MoveRow
TABLES: dict[str, type[Row]] = {
    "matches": MatchRow,
    "seats": SeatRow,
    "deals": DealRow,
    "moves": MoveRow,
}
