"""Kozel's options, state and events."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from kozyr.core.cards import ALL_CARDS, CARD_BY_NAME, Card, Cards
from kozyr.core.seats import Seat, Side
from kozyr.core.table import Dealt, Resigned

HAND_SIZE = 4
SHOKHA = CARD_BY_NAME["6S"]  # K13


class Options(NamedTuple):
    teams: bool = False
    hammer: Literal["first_trick", "any_trick", "off"] = "first_trick"
    six_for: Literal["no_points", "no_tricks"] = "no_points"
    tie: Literal["nothing", "double"] = "nothing"
    penalty_limit: int = 12
    molodka: bool = False
    leads: Literal["suit", "suit_or_rank"] = "suit"
    shokha: bool = False


HOUSE_RULES: dict[str, Sequence[object]] = {
    "molodka": (False, True),
    "leads": ("suit", "suit_or_rank"),
    "shokha": (False, True),
}
OPTION_VALUES: dict[str, Sequence[object]] = {
    "teams": (False, True),
    "hammer": ("first_trick", "any_trick", "off"),
    "six_for": ("no_points", "no_tricks"),
    "tie": ("nothing", "double"),
    "penalty_limit": range(2, 61),
    **HOUSE_RULES,
}
PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "teams": {"teams": True},
    "short": {"penalty_limit": 4},
    "wild": {"hammer": "any_trick", "molodka": True, "leads": "suit_or_rank", "shokha": True},
}


def rules_version_for(options: Options) -> int:
    """A release that knows only version 1 would overlook a house rule, so it must refuse."""
    return 2 if options.molodka or options.shokha or options.leads != "suit" else 1


Phase = Literal["between_tricks", "trick", "deal_over"]


class Played(Struct, frozen=True):
    """One seat's cards in a trick. `cards` is empty for those who may not see them."""

    seat: Seat
    count: int
    cards: Cards
    face_down: bool = False


class State(Struct, frozen=True):
    options: Options
    sides: tuple[Side, ...]
    scores: tuple[int, ...]
    deal: int = -1
    dealer: Seat = 0
    trump: Card = ALL_CARDS[0]
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()
    piles: tuple[Cards, ...] = ()
    phase: Phase = "deal_over"
    first_trick: bool = True
    leader: Seat = 0  # between tricks: the due leader
    hammer: bool = False  # whether the leader took the lead with one
    trick: tuple[Played, ...] = ()
    after_tie: bool = False  # whether all sides tied in the last deal that was scored
    doubled: bool = False
    resigned: Seat | None = None
    unlisted: Cards = ()  # those that a position began without

    @property
    def seats(self) -> int:
        return len(self.sides)

    @property
    def deal_over(self) -> bool:
        return self.phase == "deal_over"

    @property
    def best(self) -> Played:
        """K5, K7"""
        return next(play for play in reversed(self.trick) if not play.face_down)


class TrickBegan(Struct, frozen=True):
    leader: Seat
    hammer: bool


class Led(Played, frozen=True):
    pass


class Beat(Played, frozen=True):
    pass


class Discarded(Played, frozen=True):
    face_down: bool = True


class TrickWon(Struct, frozen=True):
    seat: Seat


class Drew(Struct, frozen=True):
    count: int
    cards: tuple[Cards, ...]  # by seat


class DealScored(Struct, frozen=True):
    piles: tuple[Cards, ...]
    points: tuple[int, ...]
    penalties: tuple[int, ...]


Followed = Dealt | TrickBegan | TrickWon | Drew | DealScored
Event = Played | Resigned | Followed
