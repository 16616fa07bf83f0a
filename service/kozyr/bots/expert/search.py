"""`expert`'s choice: the policy names a few moves, and a solver or playouts choose among them."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from kozyr.bots.expert.model import best_of_each, model_for
from kozyr.bots.expert.worlds import Worlds
from kozyr.bots.search import SOLVING_SHARE, Budget
from kozyr.core.card_sets import Floats
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.simulation import OVER, Actions, Solved

MOST_CANDIDATES = 5
UNLISTED_PREFERENCE = math.log(0.005)  # of a move that the simulator leaves out
# The worth that makes up for a move being e times less likely by the policy. The policy has
# learned from far more deals than a search can play.
TRUST = 0.002
PLAYOUTS_IN_A_WAVE = 256
LAST_STEP = 0.92  # of the budget, after which there is time only for the critic


class Estimate(NamedTuple):
    """A move's results for its seat, with an entry for each world in which it was tried."""

    worth: Floats
    draw: Floats


class Search:
    def __init__(self, sight: Sight) -> None:
        self._sight, self._model = sight, model_for(sight)
        self.simulator = simulator = self._model.simulator
        self._seen = simulator.of_sight(sight)
        self._depth, self._least_chance = simulator.lookahead(self._seen)
        actions = simulator.actions(self._seen)
        liking = self._model.preferences(self._seen, actions)
        liking -= liking.max()
        # The favourite comes first.
        self.preferences = {
            simulator.move(sight, actions.verb[i], actions.cards[i]): float(liking[i])
            for i in np.argsort(-liking, kind="stable")
        }

    def best_move(self, budget: Budget, random: Random) -> Move:
        moves = list(self.preferences)
        if len(moves) > 1:
            moves = self.candidates(self.solve(moves, budget))
        if len(moves) == 1:
            return moves[0]
        return self.best_of(self.estimate(moves, budget, random)) or moves[0]

    def solve(self, moves: Sequence[Move], budget: Budget) -> dict[Move, Solved]:
        """In their order, until one wins or the time is over."""
        solved = {}
        for move, end in self.simulator.solve(self._sight, moves, lambda: budget() < SOLVING_SHARE):
            solved[move] = end
            if end.worth == 1:
                break
        return solved

    def candidates(self, solved: dict[Move, Solved]) -> list[Move]:
        """A sure win or draw, if there is one; and where all is lost, the best tries."""
        best = max((end.worth for end in solved.values()), default=0)
        moves = [move for move, end in solved.items() if end.worth == best > 0]
        moves = moves or [move for move in self.preferences if move not in solved]
        moves = sorted(moves or solved, key=self._preference, reverse=True)[:MOST_CANDIDATES]
        chances = [math.exp(self._preference(move) - self._preference(moves[0])) for move in moves]
        return moves[: sum(chance >= self._least_chance for chance in chances)]

    def best_of(self, estimates: dict[Move, Estimate]) -> Move | None:
        def score(move: Move) -> float:
            return float(estimates[move].worth.mean() + TRUST * self._preference(move))

        return max(estimates, key=score, default=None)

    def estimate(
        self, moves: Sequence[Move], budget: Budget, random: Random
    ) -> dict[Move, Estimate]:
        """All moves meet the same worlds, so the luck of the cards cancels out."""
        worlds, waves = Worlds(self._model, self._seen, random), []
        spent, cost = budget(), 0.0
        while spent + cost < LAST_STEP:
            waves.append(self._play_out(moves, worlds, budget))
            cost, spent = (now := budget()) - spent, now
        if not waves:
            return {}
        results = np.concatenate(waves).T
        return dict(zip(moves, map(Estimate, results[self._sight.seat], results[-1]), strict=True))

    def _play_out(self, moves: Sequence[Move], worlds: Worlds, budget: Budget) -> Floats:
        """The results, by world and move. Every seat plays the policy's favourite."""
        model, simulator, count = self._model, self.simulator, PLAYOUTS_IN_A_WAVE // len(moves)
        deals = worlds.imagine(count).at(np.arange(count).repeat(len(moves)))
        playing = np.arange(len(deals))
        results = np.empty((len(deals), deals.seats + 1), np.float32)
        first = np.array([simulator.action(self._sight, move) for move in moves] * count)
        chosen = Actions(playing, *first.T)
        for depth in range(1, self._depth + 1):
            simulator.play(deals, chosen)
            if (over := deals.mover == OVER).any():
                results[playing[over]] = simulator.results(deals.at(over))
                deals, playing = deals.at(~over), playing[~over]
            if depth == self._depth or not len(deals) or budget() >= LAST_STEP:
                break
            actions = simulator.actions(deals)
            chosen = actions.at(best_of_each(model.preferences(deals, actions), actions.deal))
        if len(deals):
            results[playing] = model.expected_results(deals)
        return results.reshape(count, len(moves), -1)

    def _preference(self, move: Move) -> float:
        return self.preferences.get(move, UNLISTED_PREFERENCE)
