"""Durak's options, state and events."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from kozyr.core.cards import ALL_CARDS, Card, Cards
from kozyr.core.seats import Seat, Side
from kozyr.core.table import Dealt, Resigned

HAND_SIZE = 6


class Options(NamedTuple):
    deck: int = 36
    teams: bool = False
    transfer: bool = False
    throwers: Literal["all", "neighbours"] = "all"
    throw_order: Literal["turns", "free", "leader_first"] = "turns"
    first_bout: Literal["five", "until_discard", "six"] = "five"
    deals: int = 1
    transfer_from: Literal["first_bout", "second_bout"] = "first_bout"
    show_transfer: bool = False
    cap: Literal["six", "none"] = "six"
    no_draws: bool = False
    next_lead: Literal["after_fool", "at_fool", "lowest_trump"] = "after_fool"


HOUSE_RULES: dict[str, Sequence[object]] = {
    "transfer_from": ("first_bout", "second_bout"),
    "show_transfer": (False, True),
    "cap": ("six", "none"),
    "no_draws": (False, True),
    "next_lead": ("after_fool", "at_fool", "lowest_trump"),
}
OPTION_VALUES: dict[str, Sequence[object]] = {
    "deck": (36, 24, 52),
    "teams": (False, True),
    "transfer": (False, True),
    "throwers": ("all", "neighbours"),
    "throw_order": ("turns", "free", "leader_first"),
    "first_bout": ("five", "until_discard", "six"),
    "deals": range(1, 101),
    **HOUSE_RULES,
}
PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "transfer": {"transfer": True, "transfer_from": "second_bout"},
    "teams": {"teams": True},
    "short": {"deck": 24},
    "wild": {"transfer": True, "show_transfer": True, "cap": "none", "no_draws": True},
}


def rules_version_for(options: Options) -> int:
    """A release that knows only version 1 would overlook a house rule, so it must refuse."""
    has_house_rule = any(getattr(options, name) != each[0] for name, each in HOUSE_RULES.items())
    return 2 if has_house_rule or (options.teams and options.transfer) else 1


Phase = Literal["dealt", "bout", "between_bouts", "deal_over"]


class Bout(Struct, frozen=True):
    """All of it is public."""

    leader: Seat
    defender: Seat
    limit: int
    attacks: Cards = ()
    defences: tuple[Card | None, ...] = ()  # the card that beat each attack
    taking: bool = False
    passed: tuple[Seat, ...] = ()
    leader_has_passed: bool = False

    @property
    def settled(self) -> bool:
        """D9"""
        return self.taking or (bool(self.attacks) and None not in self.defences)

    @property
    def unbeaten(self) -> Cards:
        pairs = zip(self.attacks, self.defences, strict=True)
        return tuple([attack for attack, defence in pairs if defence is None])

    @property
    def cards(self) -> Cards:
        return (*self.attacks, *filter(None, self.defences))


class Past(Struct, frozen=True):
    """What the rules remember of a deal's earlier bouts."""

    bouts: int = 0
    beaten_off: bool = False
    discard_size: int = 0
    idle_takes: int = 0  # D16: takes in a row after which nobody drew
    shown: Cards = ()  # D19: the trumps that have served for a show


class State(Struct, frozen=True):
    options: Options
    sides: tuple[Side, ...]
    scores: tuple[int, ...]
    deal: int = -1
    dealer: Seat = 0
    trump: Card = ALL_CARDS[0]
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()
    phase: Phase = "deal_over"
    bout: Bout = Bout(0, 0, 0)  # between bouts: the last one, with its table cleared
    past: Past = Past()
    out_after: tuple[int | None, ...] = ()  # by seat, the bout after which it went out
    first_leader: Seat | None = None  # where a position or D18 names one
    fool: Side | None = None
    resigned: Seat | None = None
    unlisted: Cards = ()  # those that a position began without

    @property
    def seats(self) -> int:
        return len(self.sides)

    @property
    def deal_over(self) -> bool:
        return self.phase == "deal_over"

    def in_play(self, seat: Seat) -> bool:
        """D4"""
        return self.out_after[seat] is None


class BoutBegan(Struct, frozen=True):
    leader: Seat
    defender: Seat
    limit: int


class Attacked(Struct, frozen=True):
    seat: Seat
    cards: Cards


class Beat(Struct, frozen=True):
    seat: Seat
    target: Card
    card: Card


class Transferred(Struct, frozen=True):
    seat: Seat
    cards: Cards
    defender: Seat
    limit: int
    shown: Card | None = None  # D19, in place of any cards


class Took(Struct, frozen=True):
    seat: Seat


class Passed(Struct, frozen=True):
    seat: Seat


class PickedUp(Struct, frozen=True):
    seat: Seat
    cards: Cards


class BeatenOff(Struct, frozen=True):
    cards: Cards


class Drew(Struct, frozen=True):
    seat: Seat
    count: int
    cards: Cards
    trump_card: bool


class WentOut(Struct, frozen=True):
    seat: Seat


class DealEnded(Struct, frozen=True):
    fool: Side | None


Played = Attacked | Beat | Transferred | Took | Passed | Resigned
Followed = Dealt | BoutBegan | PickedUp | BeatenOff | Drew | WentOut | DealEnded
Event = Played | Followed
