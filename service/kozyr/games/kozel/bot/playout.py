"""The rest of a deal, written for speed. A test holds it equal to the rules and the levels.

One side plays as `careful` does. The others fight for every trick, as `easy` does.
"""

from typing import NamedTuple

from kozyr.core.seats import Seat, clockwise_from, sides_of
from kozyr.games.kozel.bot.heuristics import TRUMP_PRICE
from kozyr.games.kozel.bot.leading import Leading
from kozyr.games.kozel.bot.masks import (
    TRUMPS,
    Mask,
    cheapest,
    cheapest_beat,
    is_safe,
    points,
    richest,
)
from kozyr.games.kozel.bot.worlds import World
from kozyr.games.kozel.model import Options


class Trick(NamedTuple):
    """Just after the searching seat's move, as that seat sees it."""

    leader: Seat
    played: int  # how many seats have
    winner: Seat  # so far
    best: Mask
    shown: Mask
    own: Mask  # the cards of its move, face up or down


def play_out(
    options: Options, leading: Leading, searcher: Seat, trick: Trick, world: World
) -> list[Mask]:
    """The piles at the end."""
    leader, played, winner, best, shown, own = trick
    hands, stock, piles = world.hands.copy(), world.stock.copy(), world.piles.copy()
    hands[searcher] ^= own
    face_down = world.face_down | own & ~shown
    seats, any_hammer = len(hands), options.hammer == "any_trick"
    sides, order = sides_of(seats, options.teams), clockwise_from(leader, seats)
    ours = sides[searcher]
    while True:
        count = best.bit_count()
        for seat in order[played:]:
            hand, careful = hands[seat], sides[seat] == ours
            if (
                careful
                and sides[winner] == ours
                and (seat == order[-1] or is_safe(best, hand | shown | leading.no_card))
            ):
                beat, discard = 0, richest(hand, count)
            else:
                beat, discard = cheapest_beat(hand, best), cheapest(hand, count)
                if careful and stock and beat & TRUMPS and not discard & TRUMPS:
                    price = TRUMP_PRICE * (beat & TRUMPS).bit_count()
                    beat = beat if points(shown | discard) >= price else 0
            if beat:
                hands[seat] = hand ^ beat
                winner, best, shown = seat, beat, shown | beat
            else:
                hands[seat] = hand ^ discard
                face_down |= discard
        piles[sides[winner]] |= shown | face_down  # K8

        order = clockwise_from(winner, seats)
        while count and stock:  # K9
            count -= 1
            for seat in order:
                hands[seat] |= stock.pop()
        if not hands[winner]:
            return piles
        if any_hammer:  # K4
            winner = max(order, key=list(map(leading.hammer_weight, hands)).__getitem__)
            order = clockwise_from(winner, seats)
        best = shown = leading.lead(hands[winner])
        hands[winner] ^= best
        played, face_down = 1, 0
