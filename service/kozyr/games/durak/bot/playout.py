"""The rest of a deal with `normal` in every seat, written for speed.

It repeats the rules and `normal` in one loop, and a test holds it equal to them.
"""

from functools import cache
from typing import NamedTuple

from kozyr.core.seats import Seat, Side, clockwise_after, clockwise_from, sides_of
from kozyr.games.durak.bot.heuristics import LOW_STOCK
from kozyr.games.durak.bot.position import BEATERS, PLAIN, SAME_RANK, Mask, Position
from kozyr.games.durak.flow import IDLE_TAKES_FOR_A_DRAW, full_cap
from kozyr.games.durak.model import HAND_SIZE, Options


class Roles(NamedTuple):
    """In a bout that a given seat leads."""

    defender: Seat  # D4
    throwers: tuple[Seat, ...]  # D7
    drawers: tuple[Seat, ...]  # D14
    stand_in: Seat  # D17: who leads when it is this seat's turn to, and it may be out


@cache
def _roles(seats: int, teams: bool, everybody: bool, out: tuple[Seat, ...]) -> list[Roles]:
    """By leader."""
    sides = sides_of(seats, teams)

    def opponent(seat: Seat) -> Seat:
        after = clockwise_after(seat, seats)
        return next(other for other in after if other not in out and sides[other] != sides[seat])

    def led_by(leader: Seat) -> Roles:
        defender = opponent(leader)
        others = [s for s in clockwise_from(leader, seats) if s not in out and s != defender]
        throwers = [s for s in others if sides[s] != sides[defender]]
        if not everybody:
            throwers = [s for s in throwers if s in (leader, opponent(defender))]
        in_play = (s for s in clockwise_from(leader, seats) if s not in out)
        stand_in = next(s for s in in_play if not teams or sides[s] == sides[leader])
        return Roles(defender, tuple(throwers), (*others, defender), stand_in)

    return [led_by(seat) for seat in range(seats)]


def play_out(options: Options, at: Position, hands: list[Mask], stock: list[Mask]) -> Side | None:
    """The fool, if there is one. Uses up the hands, and the stock from its end."""
    leader, table, ranks, unbeaten, room, taking, passed, out, cap, cap_after_take, idle = at[:-2]
    transfer, used = at.may_transfer, at.shown
    showable = ~PLAIN if options.show_transfer else 0
    seats, teams, everybody = len(hands), options.teams, options.throwers == "all"
    roles, usual_cap = _roles(seats, teams, everybody, out), full_cap(options)
    defender, throwers, drawers, _ = roles[leader]
    to_hear = tuple([seat for seat in throwers if seat not in passed]) if passed else throwers

    while True:
        while transfer and unbeaten == table and not taking:  # D12
            cards = hands[defender] & ranks & PLAIN
            next_room = min(cap, hands[roles[defender].defender].bit_count()) - table.bit_count()
            if cards and next_room > 0:
                card = cards & -cards
                hands[defender] ^= card
                table = unbeaten = table | card
                next_room -= 1
            elif next_room >= 0 and (card := hands[defender] & ranks & showable & ~used):  # D19
                used |= card
            else:
                break
            leader, room = defender, next_room
            defender, throwers, drawers, _ = roles[leader]
            to_hear = throwers

        spare = PLAIN if len(stock) > LOW_STOCK else -1
        while not taking:  # D9, D10
            kept, shown = hands[defender], ranks
            while unbeaten:
                target = unbeaten & -unbeaten
                cards = kept & BEATERS[target.bit_length()]
                if not cards:
                    taking = True
                    break
                card = cards & -cards
                kept ^= card
                shown |= SAME_RANK[card.bit_length()]
                unbeaten ^= target
            if taking:
                break
            table |= hands[defender] ^ kept
            hands[defender], ranks = kept, shown
            if not room:
                break
            for seat in to_hear:
                if cards := hands[seat] & ranks & spare:
                    unbeaten = cards & -cards
                    hands[seat] ^= unbeaten
                    table |= unbeaten
                    room -= 1
                    to_hear = throwers
                    break
            else:
                break

        if taking:
            for seat in to_hear:
                hand = hands[seat]
                cards = hand & ranks
                if stock or cards != hand or hand.bit_count() > room:
                    cards &= PLAIN
                while cards and room:
                    card = cards & -cards
                    cards ^= card
                    hands[seat] ^= card
                    table |= card
                    room -= 1
            hands[defender] |= table
            cap, idle = cap_after_take, idle + 1
        else:
            cap = cap_after_take = usual_cap
            idle = 0
        transfer = options.transfer

        if stock:  # D14
            for seat in drawers:
                missing = HAND_SIZE - hands[seat].bit_count()
                while missing > 0 and stock:
                    hands[seat] |= stock.pop()
                    missing -= 1
                    idle = 0
        if not stock and hands.count(0) > len(out):  # D15, D16
            out = tuple([seat for seat, hand in enumerate(hands) if not hand])
            left = {side for side, hand in zip(sides_of(seats, teams), hands, strict=True) if hand}
            if not left and options.no_draws:
                return sides_of(seats, teams)[defender]
            if len(left) < 2:
                return left.pop() if left else None
            roles = _roles(seats, teams, everybody, out)
        if idle >= IDLE_TAKES_FOR_A_DRAW:
            return None

        leader = roles[defender].defender if taking else roles[defender].stand_in  # D17
        defender, throwers, drawers, _ = roles[leader]
        hand = hands[leader]
        table = unbeaten = hand & -hand if stock else _of_largest_set(hand)
        hands[leader] ^= table
        ranks, taking, to_hear = SAME_RANK[table.bit_length()], False, throwers
        room = hands[defender].bit_count()
        room = (room if room < cap else cap) - 1


def _of_largest_set(hand: Mask) -> Mask:
    best, most, cards = hand & -hand, 1, hand & PLAIN
    while cards:
        card = cards & -cards
        same = hand & SAME_RANK[card.bit_length()]
        if (count := same.bit_count()) > most:
            best, most = card, count
        cards &= ~same
    return best
