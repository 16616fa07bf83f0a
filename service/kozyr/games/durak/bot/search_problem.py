"""A choice in Durak, as `hard` searches it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from kozyr.core.cards import in_order
from kozyr.core.moves import Move
from kozyr.core.sight import Randomness, Sight
from kozyr.games.durak import fold, rules
from kozyr.games.durak.bot.endgame import DRAW, WIN, Endgame, Unsolved
from kozyr.games.durak.bot.heuristics import cheapest_first, normal
from kozyr.games.durak.bot.memory import a_state_like, is_open_duel, recall
from kozyr.games.durak.bot.playout import play_out
from kozyr.games.durak.bot.position import Mask, Position, bits, mask, position_of

MOST_CANDIDATES = 2000  # only throw-ins without a cap are more, and their smallest come first

# The hands, and the stock with its top card last.
World = tuple[list[Mask], list[Mask]]


class DurakSearchProblem:
    head_start = 0.4

    def __init__(self, sight: Sight) -> None:
        memory, view = recall(sight), sight.view
        self._sight = sight
        self._state = a_state_like(sight, memory)
        self._held = [mask(cards, view.trump) for cards in memory.held]
        self._unseen = [bits(view.trump)[card] for card in memory.unseen]
        self._hidden = [n - len(held) for n, held in zip(view.hand_sizes, memory.held, strict=True)]
        self._bottom = [bits(view.trump)[view.trump]] if view.stock_size else []
        self._is_endgame = not view.stock_size and is_open_duel(sight, memory)
        self._after: dict[Move, tuple[Position, Mask]] = {}

    def candidates(self, has_time: Callable[[], bool]) -> list[Move]:
        sight = self._sight
        legal = islice(rules.moves(sight.seat, sight.legal), MOST_CANDIDATES)
        passing = [Move(sight.seat, "pass")] if sight.legal.pass_turn else []
        moves = list(dict.fromkeys([normal(sight), *legal, *passing]))
        if len(moves) > 1 and self._is_endgame:
            moves = self._best_of(moves, Endgame(sight.options, has_time))
        return moves[:1] + [move for move in moves[1:] if self._is_worth_trying(move)]

    def imagine(self, random: Randomness) -> World:
        cards, hands, dealt = self._unseen, [], 0
        random.shuffle(cards)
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

    def _best_of(self, moves: list[Move], endgame: Endgame) -> list[Move]:
        """A move that wins; or else those that draw, if any does; or else all of them."""
        losing = set()
        with suppress(Unsolved):
            for move in moves:
                if endgame.move_forces(WIN, self._state, move):
                    return [move]
            for move in moves:
                if not endgame.move_forces(DRAW, self._state, move):
                    losing.add(move)
        return [move for move in moves if move not in losing] or moves
