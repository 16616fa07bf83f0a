"""Perfect play for two seats with at most one card in the stock, when nothing is hidden.

The search takes throw-ins in turns (D10). It throws in one card at a time and answers the cheapest
attack first, which loses nothing.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from kozyr.core.moves import Move
from kozyr.games.durak import fold, rules
from kozyr.games.durak.bot.position import BEATERS, PLAIN, SAME_RANK, Mask, each, mask, position_of
from kozyr.games.durak.flow import IDLE_TAKES_FOR_A_DRAW, full_cap
from kozyr.games.durak.model import HAND_SIZE, Options, State

LOSS, DRAW, WIN = -1, 0, 1

BOUTS_A_STEP = 16  # between two looks at the time
MOST_BOUTS = 200_000  # remembered, which bounds the memory

# What the bouts before have left behind: the cap (D5), idle takes (D16), shown trumps (D19), and
# the last card of the stock, if nobody has drawn it.
Past = tuple[int, int, Mask, Mask]


class Unsolved(Exception):
    """The endgame is too big for the time that there is."""


class Endgame:
    """Each private method tells whether the attacker can force at least the result `aim`.

    That is so exactly when the defender cannot force `WIN - aim`.
    """

    def __init__(self, options: Options, has_time: Callable[[], bool]) -> None:
        self._transfer, self._no_draws = options.transfer, options.no_draws
        self._showable = ~PLAIN if options.show_transfer else 0
        self._full_cap = full_cap(options)
        self._has_time = has_time
        self._known: dict[tuple[Mask, Mask, Past, int], bool] = {}
        self._bouts = 0

    def move_forces(self, aim: int, state: State, move: Move) -> bool:
        """Whether the move gives its seat at least a WIN, or at least a DRAW."""
        state = fold.evolve(state, rules.decide(state, move))
        if state.bout.leader == move.seat:
            return self._attacker_can_force(aim, state)
        return not self._attacker_can_force(WIN - aim, state)

    def _attacker_can_force(self, aim: int, state: State) -> bool:
        at, bout, trump = position_of(state), state.bout, state.trump
        attack, defence = (mask(state.hands[seat], trump) for seat in (bout.leader, bout.defender))
        past = (at.cap, at.idle_takes, at.shown, mask(state.stock, trump))
        room = 0 if at.passed else at.room
        try:
            if at.taking:
                return self._pile_on(attack, defence | at.table, at.ranks, room, past, aim)
            return self._defend(attack, defence, at.table, at.ranks, at.unbeaten, room, past, aim)
        except RecursionError:  # transfers can hand the same cards to and fro for many bouts
            raise Unsolved from None

    def _lead(self, attack: Mask, defence: Mask, past: Past, aim: int) -> bool:
        cap, idle_takes, shown, stock = past
        if stock and min(attack.bit_count(), defence.bit_count()) < HAND_SIZE:
            # D14: the last bout's leader draws first. It leads again only after a take.
            if attack.bit_count() < HAND_SIZE if idle_takes else defence.bit_count() >= HAND_SIZE:
                return self._lead(attack | stock, defence, (cap, 0, shown, 0), aim)
            return self._lead(attack, defence | stock, (cap, 0, shown, 0), aim)
        if not attack or not defence:
            return bool(defence) - bool(attack) >= aim
        if idle_takes >= IDLE_TAKES_FOR_A_DRAW:
            return aim == DRAW
        key = (attack, defence, past, aim)
        if (known := self._known.get(key)) is not None:
            return known
        self._bouts += 1
        if not self._bouts % BOUTS_A_STEP and (self._bouts > MOST_BOUTS or not self._has_time()):
            raise Unsolved
        limit, forced = min(cap, defence.bit_count()), False
        # Leading several cards at once helps only against a transfer.
        for cards in _openings(attack, limit) if self._transfer else each(attack):
            ranks, room = SAME_RANK[cards.bit_length()], limit - cards.bit_count()
            forced = self._defend(attack ^ cards, defence, cards, ranks, cards, room, past, aim)
            if forced:
                break
        self._known[key] = forced
        return forced

    def _defend(
        self,
        attack: Mask,
        defence: Mask,
        table: Mask,
        ranks: Mask,
        unbeaten: Mask,
        room: int,
        past: Past,
        aim: int,
    ) -> bool:
        if not unbeaten:
            for card in each(attack & ranks if room else 0):
                if self._defend(
                    attack ^ card, defence, table | card, ranks, card, room - 1, past, aim
                ):
                    return True
            if self._no_draws and not (attack or defence or past[3]):
                return True
            return not self._lead(defence, attack, (self._full_cap, 0, past[2], past[3]), WIN - aim)
        target = unbeaten & -unbeaten
        for card in each(defence & BEATERS[target.bit_length()]):
            shown, left = ranks | SAME_RANK[card.bit_length()], unbeaten ^ target
            if not self._defend(attack, defence ^ card, table | card, shown, left, room, past, aim):
                return False
        if self._transfer and unbeaten == table:
            next_room = min(past[0], attack.bit_count()) - table.bit_count()
            for cards in _subsets(defence & ranks, next_room):
                both, left = table | cards, next_room - cards.bit_count()
                if self._defend(defence ^ cards, attack, both, ranks, both, left, past, WIN - aim):
                    return False
            if next_room >= 0 and (card := defence & ranks & self._showable & ~past[2]):
                after = (past[0], past[1], past[2] | card, past[3])
                if self._defend(defence, attack, table, ranks, table, next_room, after, WIN - aim):
                    return False
        return self._pile_on(attack, defence | table, ranks, room, past, aim)

    def _pile_on(
        self, attack: Mask, defence: Mask, ranks: Mask, room: int, past: Past, aim: int
    ) -> bool:
        """After a take, with the table already in the defender's hand."""
        past = (past[0], past[1] + 1, past[2], past[3])
        if room and attack & ranks:
            for cards in _subsets(attack & ranks, room):
                if self._lead(attack ^ cards, defence | cards, past, aim):
                    return True
        return self._lead(attack, defence, past, aim)


def _subsets(cards: Mask, most: int) -> Iterator[Mask]:
    """The largest first, and none empty."""
    singles = list(each(cards))
    for count in range(min(most, len(singles)), 0, -1):
        yield from map(sum, combinations(singles, count))


def _openings(hand: Mask, limit: int) -> Iterator[Mask]:
    while hand:
        same = hand & SAME_RANK[(hand & -hand).bit_length()]
        yield from _subsets(same, limit)
        hand ^= same
