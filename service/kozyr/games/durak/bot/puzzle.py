"""A choice in Durak, as `hard` searches it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from kozyr.core.cards import in_order
from kozyr.core.moves import Move
from kozyr.core.sight import Chance, Sight
from kozyr.games.durak import fold, rules
from kozyr.games.durak.bot.endgame import DRAW, WIN, Endgame, Unsolved
from kozyr.games.durak.bot.habits import cheapest_first, normal
from kozyr.games.durak.bot.memory import Memory, recall
from kozyr.games.durak.bot.playout import play_out
from kozyr.games.durak.bot.position import Mask, Position, bits, mask, position_of
from kozyr.games.durak.model import State

MOST_CANDIDATES = 2000  # only throw-ins without a cap are more, and their smallest come first

# The hands, and the stock with its top card last.
World = tuple[list[Mask], list[Mask]]


class DurakPuzzle:
    head_start = 0.4

    def __init__(self, sight: Sight) -> None:
        memory, view = recall(sight), sight.view
        self._sight = sight
        self._state = _a_state_like(sight, memory)
        self._held = [mask(cards, view.trump) for cards in memory.held]
        self._unseen = [bits(view.trump)[card] for card in memory.unseen]
        self._hidden = [n - len(held) for n, held in zip(view.hand_sizes, memory.held, strict=True)]
        self._bottom = [bits(view.trump)[view.trump]] if view.stock_size else []
        self._after: dict[Move, tuple[Position, Mask]] = {}

    def candidates(self, has_time: Callable[[], bool]) -> list[Move]:
        sight = self._sight
        legal = islice(rules.moves(sight.seat, sight.legal), MOST_CANDIDATES)
        passing = [Move(sight.seat, "pass")] if sight.legal.pass_turn else []
        moves = list(dict.fromkeys([normal(sight), *legal, *passing]))
        if len(moves) > 1 and self._is_endgame():
            moves = self._best_of(moves, Endgame(sight.options, has_time))
        return moves[:1] + [move for move in moves[1:] if self._is_worth_trying(move)]

    def imagine(self, chance: Chance) -> World:
        cards, hands, dealt = self._unseen, [], 0
        chance.shuffle(cards)
        for held, hidden in zip(self._held, self._hidden, strict=True):
            hands.append(sum(cards[dealt : dealt + hidden], held))
            dealt += hidden
        face_down = self._sight.view.stock_size - len(self._bottom)
        return hands, self._bottom + cards[dealt : dealt + face_down]

    def worth(self, move: Move, world: World) -> float:
        position, hand = self._after.get(move) or self._make(move)
        hands = world[0].copy()
        hands[move.seat] = hand
        fool = play_out(self._sight.options, position, hands, world[1].copy())
        return 0.5 if fool is None else float(fool != self._state.sides[move.seat])

    def _make(self, move: Move) -> tuple[Position, Mask]:
        """The table and the seat's hand after its move, which are the same in every world."""
        state = fold.evolve(self._state, rules.decide(self._state, move))
        self._after[move] = position_of(state), mask(state.hands[move.seat], state.trump)
        return self._after[move]

    def _is_worth_trying(self, move: Move) -> bool:
        """Of moves that differ little, only a few are searched."""
        bout, trump = self._state.bout, self._state.trump
        if move.verb == "beat":
            return move.cards[0] == bout.unbeaten[0]
        if move.verb != "attack" or len(move.cards) == 1:
            return True
        if not bout.attacks:
            return self._state.options.transfer
        cheapest = cheapest_first(self._sight.legal.attack[0].cards, trump)[: len(move.cards)]
        return bout.taking and move.cards == in_order(cheapest)

    def _is_endgame(self) -> bool:
        state = self._state
        two_left = sum(map(state.in_play, range(state.seats))) == 2
        return two_left and not state.stock and len(self._unseen) == sum(self._hidden)

    def _best_of(self, moves: list[Move], endgame: Endgame) -> list[Move]:
        """A move that wins; or else those that draw, if any does; or else all of them."""
        losing = set()
        with suppress(Unsolved):
            for move in moves:
                if self._forces(WIN, move, endgame):
                    return [move]
            for move in moves:
                if not self._forces(DRAW, move, endgame):
                    losing.add(move)
        return [move for move in moves if move not in losing] or moves

    def _forces(self, aim: int, move: Move, endgame: Endgame) -> bool:
        state = self._state
        position, hand = self._after.get(move) or self._make(move)
        other = state.bout.leader + state.bout.defender - move.seat
        theirs = mask(state.hands[other], state.trump)
        if position.leader == move.seat:
            return endgame.attacker_can_force(aim, position, hand, theirs)
        return not endgame.attacker_can_force(WIN - aim, position, theirs, hand)


def _a_state_like(sight: Sight, memory: Memory) -> State:
    """One of the states that the seat cannot tell from the true one."""
    view, unseen = sight.view, list(memory.unseen)
    hands = tuple(
        in_order([*held, *(unseen.pop() for _ in range(size - len(held)))])
        for held, size in zip(memory.held, view.hand_sizes, strict=True)
    )
    return fold.new_table(sight.options, len(hands))._replace(
        trump=view.trump,
        hands=hands,
        stock=(*unseen[: view.stock_size - 1], view.trump) if view.stock_size else (),
        out_after=tuple(0 if seat in view.detail.out else None for seat in range(len(hands))),
        phase="bout",
        bout=view.detail.bout,
        past=memory.past,
    )
