"""Matches between two bots, to measure them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from statistics import NormalDist
from typing import Any

from kozyr.bots.dealing import begin_next_deal
from kozyr.bots.levels import prepare, think
from kozyr.bots.search import Budget
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.table import Outcome
from kozyr.fair.shuffle import shuffle_key


@dataclass(frozen=True)
class Arena:
    """The two bots take alternate seats, so with teams each is one team."""

    game: AnyGame
    options: Any
    seats: int
    levels: tuple[str, str]
    budget: Callable[[], Budget]  # for one move
    seed: int
    think: Callable[[Sight, str, Budget, Random], Move] = think  # for other bots than the levels

    def losers(self) -> Iterator[int | None]:
        """Which bot lost each match, if just one did. Each pair of matches has the same decks."""
        sides = self.game.new_table(self.options, self.seats).sides
        for level in self.levels:
            prepare(self.game.name, level)
        for number in count():
            pair, swapped = divmod(number, 2)
            bots = [(seat + swapped) % 2 for seat in range(self.seats)]
            outcome = self._play(pair, [self.levels[bot] for bot in bots])
            lost = {bot for bot, side in zip(bots, sides, strict=True) if side in outcome.losers}
            yield lost.pop() if len(lost) == 1 else None

    def _play(self, pair: int, levels: Sequence[str]) -> Outcome:
        game, options, seats = self.game, self.options, self.seats
        name = f"{self.seed}/{pair}"
        key, random = shuffle_key(name.encode(), ()), Random(name)
        state = game.new_table(options, seats)
        while (outcome := game.outcome(state)) is None:
            state, events = begin_next_deal(game, options, state, key)
            while not state.deal_over:
                seat = game.waiting(state)[0]
                sight = game.sight(options, state, seat, events)
                move = self.think(sight, levels[seat], self.budget(), random)
                state, more = game.play(state, move)
                events += more
        return outcome


def interval(losses: int, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of matches lost."""
    z = NormalDist().inv_cdf(0.975)
    middle = losses + z**2 / 2
    spread = z * math.sqrt(losses * (matches - losses) / matches + z**2 / 4)
    low, high = ((middle + sign * spread) / (matches + z**2) for sign in (-1, 1))
    return max(0.0, low), min(1.0, high)
