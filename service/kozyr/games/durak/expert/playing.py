"""The rules of Durak for many deals at once. A test holds them equal to the rules proper.

Throw-ins are taken in turns (D10), and a seat that has nothing to throw in is not asked.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from kozyr.core.card_sets import (
    BEATERS,
    CARD,
    LANE,
    RANK,
    TRUMP_LANE,
    TRUMPS,
    Floats,
    Ints,
    Sets,
    count,
    each_card,
    same_ranks,
    top,
)
from kozyr.core.seats import clockwise_after, clockwise_from, sides_of
from kozyr.core.simulation import OVER, Actions
from kozyr.games.durak.expert.deals import ATTACK, BEAT, PASS, SHOW, TAKE, TRANSFER, DurakDeals
from kozyr.games.durak.flow import IDLE_TAKES_FOR_A_DRAW, full_cap
from kozyr.games.durak.model import HAND_SIZE

_BY_PRICE = sorted(range(63), key=lambda bit: (bit // LANE == TRUMP_LANE, bit % LANE))
# By a card's bit: itself, and every cheaper card.
_UP_TO = np.array([CARD[_BY_PRICE[: _BY_PRICE.index(bit) + 1]].sum() for bit in range(63)])


class Seating(NamedTuple):
    """Tables that go by a set of seats, and then by one seat."""

    first: Ints  # of the set, clockwise from the seat
    opponent: Ints  # D4, where the set is in play
    throwers: Ints  # D7, where the seat leads
    stand_in: Ints  # D17: who leads when it is this seat's turn to, and it may be out
    side: Ints  # by one seat alone: the seats of its side


def seating(deals: DurakDeals) -> Seating:
    return _seating(deals.seats, deals.options.teams, deals.options.throwers == "all")


@cache
def _seating(seats: int, teams: bool, everybody: bool) -> Seating:
    sides = sides_of(seats, teams)
    side = np.array([sum(1 << s for s in range(seats) if sides[s] == own) for own in sides])
    group, seat = np.indices((1 << seats, seats))
    first = np.array(
        [
            [next((s for s in clockwise_from(at, seats) if of >> s & 1), at) for at in range(seats)]
            for of in range(1 << seats)
        ]
    )
    opponent = first[group & ~side, [clockwise_after(at, seats)[0] for at in range(seats)]]
    throwers = group & ~side[opponent]
    if not everybody:
        throwers &= 1 << seat | 1 << opponent[group, opponent]
    return Seating(first, opponent, throwers, first[group & side if teams else group, seat], side)


def actions(deals: DurakDeals) -> Actions:
    """The dearest attack is answered first, and cards that go together are the cheapest ones."""
    hand = deals.of_seat(deals.hands, deals.mover)
    defends, opens = deals.mover == deals.defender, deals.table == 0
    fitting = np.where(opens, hand, hand & same_ranks(deals.table))

    deal, bit = each_card(np.where(defends | (deals.room == 0), 0, fitting))
    kinds = [(deal, ATTACK, CARD[bit])]
    # Several cards at once matter only after a take, or where they could be transferred.
    along = np.where(deals.taking[deal], -1, RANK[bit] * (opens[deal] & deals.options.transfer))
    several = fitting[deal] & along & _UP_TO[bit]
    allowed = (several > CARD[bit]) & (count(several) <= deals.room[deal])
    kinds.append((deal[allowed], ATTACK, several[allowed]))

    target = top(deals.unbeaten)
    deal, bit = each_card(np.where(defends, hand & BEATERS[target], 0))
    kinds.append((deal, BEAT, CARD[bit] | CARD[target[deal]]))
    if deals.options.transfer:
        kinds += _transfers(deals, np.where(defends & (deals.unbeaten == deals.table), fitting, 0))

    may_pass = ~defends & ~opens & (deals.taking | (deals.unbeaten == 0))
    for verb, flags in ((TAKE, defends), (PASS, may_pass)):
        deal = np.flatnonzero(flags)
        kinds.append((deal, verb, np.zeros_like(deal)))
    return Actions.joined(*kinds)


def _transfers(deals: DurakDeals, fitting: Sets) -> list[tuple[Ints, int, Sets]]:
    """D12, D19"""
    if deals.options.transfer_from != "first_bout":
        fitting = np.where(deals.bouts, fitting, 0)
    room = _limit(deals, seating(deals).opponent[deals.in_play, deals.mover]) - count(deals.table)
    deal, bit = each_card(np.where(room > 0, fitting, 0))
    several = fitting[deal] & _UP_TO[bit]
    allowed = (several > CARD[bit]) & (count(several) <= room[deal])
    showable = fitting & TRUMPS & ~deals.shown
    shows = np.flatnonzero((showable > 0) & (room >= 0) & deals.options.show_transfer)
    return [
        (deal, TRANSFER, CARD[bit]),
        (deal[allowed], TRANSFER, several[allowed]),
        (shows, SHOW, showable[shows]),
    ]


def _limit(deals: DurakDeals, defender: Ints) -> Ints:
    """D5"""
    rule = deals.options.first_bout
    short = deals.bouts == 0 if rule == "five" else ~deals.beaten_off & (rule == "until_discard")
    cap = np.where(short, 5, full_cap(deals.options))
    limit: Ints = np.minimum(cap, count(deals.of_seat(deals.hands, defender)))
    return limit


def play(deals: DurakDeals, chosen: Actions) -> None:
    verb, cards, mover = chosen.verb, chosen.cards, (np.arange(len(deals)), deals.mover)
    attacks, beats, takes = verb == ATTACK, verb == BEAT, verb == TAKE
    shown = np.where(verb == SHOW, cards, 0)
    laid = cards & deals.hands[mover] & ~shown
    deals.hands[mover] ^= laid
    deals.known[mover] = deals.known[mover] & ~laid | shown
    deals.shown |= shown
    unused = BEATERS[top(np.where(beats, cards ^ laid, deals.unbeaten))] & (laid - 1)
    deals.lacks[mover] |= np.where(beats | takes, unused, 0)

    deals.table |= laid
    deals.unbeaten = np.where(beats, deals.unbeaten & ~cards, deals.unbeaten | laid)
    deals.room -= count(laid) * attacks
    passes = (verb == PASS) | (attacks & deals.taking)  # D10
    deals.passed = np.where(passes, deals.passed | 1 << deals.mover, 0)
    deals.taking |= takes
    if (transfers := (verb == TRANSFER) | (verb == SHOW)).any():
        deals.leader = np.where(transfers, deals.mover, deals.leader)
        deals.defender = seating(deals).opponent[deals.in_play, deals.leader]
        room = _limit(deals, deals.defender) - count(deals.table)
        deals.room = np.where(transfers, room, deals.room)
    _find_mover(deals)


def _find_mover(deals: DurakDeals) -> None:
    """D9, D10, D13"""
    seats, ranks = seating(deals), same_ranks(deals.table)
    throwers = seats.throwers[deals.in_play, deals.leader] * (deals.room > 0)
    able = _as_bits(deals.hands & ranks[:, None]) & throwers & ~deals.passed
    settled = deals.taking | (deals.unbeaten == 0)
    deals.mover = np.where(settled, seats.first[able, deals.leader], deals.defender)
    ended = np.flatnonzero(settled & (able == 0))
    if len(ended):
        has_passed = throwers[ended, None] >> np.arange(deals.seats) & 1
        deals.lacks[ended] |= ranks[ended, None] * has_passed
        _end_bouts(deals, ended)


def _end_bouts(deals: DurakDeals, ended: Ints) -> None:
    """D13 to D17"""
    seats, defender, took = seating(deals), deals.defender[ended], deals.taking[ended]
    picked_up = deals.table[ended] * took
    deals.hands[ended, defender] |= picked_up
    deals.known[ended, defender] |= picked_up
    deals.bouts[ended] += 1
    deals.beaten_off[ended] |= ~took
    deals.idle_takes[ended] = (deals.idle_takes[ended] + 1) * took
    _draw(deals, ended[deals.stock_size[ended] > 0])

    in_play = deals.in_play[ended] = _as_bits(deals.hands[ended])
    leader = np.where(took, seats.opponent[in_play, defender], seats.stand_in[in_play, defender])
    one_side_left = in_play & ~seats.side[seats.first[in_play, 0]] == 0
    over = one_side_left | (deals.idle_takes[ended] >= IDLE_TAKES_FOR_A_DRAW)
    deals.mover[ended] = np.where(over, OVER, leader)
    deals.leader[ended] = leader
    deals.defender[ended] = np.where(over, defender, seats.opponent[in_play, leader])
    deals.room[ended] = _limit(deals, deals.defender)[ended]
    for cleared in (deals.table, deals.unbeaten, deals.passed, deals.taking):
        cleared[ended] = 0


def _draw(deals: DurakDeals, rows: Ints) -> None:
    """D14"""
    order = (deals.leader[rows, None] + np.arange(deals.seats)) % deals.seats
    order = np.take_along_axis(
        order, np.argsort(order == deals.defender[rows, None], kind="stable"), axis=1
    )
    row, before = rows[:, None], deals.stock_size[rows, None]
    missing = np.maximum(HAND_SIZE - count(deals.hands[row, order]), 0)
    left = np.maximum(before - missing.cumsum(axis=1), 0)
    cards = deals.stock[row, np.hstack([before, left[:, :-1]])] ^ deals.stock[row, left]
    drawn = count(cards)
    deals.hands[row, order] |= cards
    deals.known[row, order] |= cards & deals.stock[row, min(1, deals.stock.shape[1] - 1)]
    deals.stock_size[rows] = left[:, -1]
    deals.idle_takes[rows] *= left[:, -1] == before[:, 0]

    deals.drawn[row, order] += drawn
    which, turn = np.nonzero(drawn)
    drew = rows[which], order[which, turn]
    deals.lacked[drew], deals.lacks[drew] = deals.lacks[drew], 0
    deals.last_draw[drew] = drawn[which, turn]


def _as_bits(by_seat: Sets) -> Ints:
    """A bit for each seat whose set has a card."""
    bits: Ints = (by_seat != 0) @ (1 << np.arange(by_seat.shape[1]))
    return bits


def worth_of_a_draw(seats: int, teams: bool) -> float:
    """As much as an even deal, so that nobody plays for one."""
    return 1 - 1 / len(set(sides_of(seats, teams)))


def results(deals: DurakDeals) -> Floats:
    """D16"""
    seats, left = seating(deals), deals.in_play
    if deals.options.no_draws:
        left = np.where(left, left, 1 << deals.defender)
    fools = seats.side[seats.first[left, 0]]
    draw = ((left == 0) | (left & ~fools != 0))[:, None]
    worth = 1 - (fools[:, None] >> np.arange(deals.seats) & 1)
    even = worth_of_a_draw(deals.seats, deals.options.teams)
    return np.hstack([np.where(draw, even, worth), draw], dtype=np.float32)
