"""Dealing for matches that are played without a server."""

from typing import Any

from kozyr.core.game import AnyGame, Step
from kozyr.fair.shuffle import Dice


def begin_next_deal(game: AnyGame, options: Any, state: Any, key: bytes) -> Step[Any, Any]:
    seats, dice = len(state.sides), Dice(key, state.deal + 1)
    dealer = dice.below(seats) if state.deal < 0 else game.next_dealer(state)
    deck = dice.shuffled(game.deck(options, seats))
    return game.begin(state, game.deal(deck, seats, dealer, dice.below))
