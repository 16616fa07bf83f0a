"""The tables at which the networks learn."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from kozyr.bots.expert.model import simulator_of
from kozyr.core.game import AnyGame
from kozyr.core.refusals import Refusal
from kozyr.core.simulation import Deals
from kozyr.games import GAMES

# By the name of the weights, the options and seats that most people play with.
USUAL: Mapping[str, list[tuple[dict[str, object], int]]] = {
    "durak-classic": [({}, 2)],
    "durak": [
        ({"transfer": True}, 2),
        ({"transfer": True, "transfer_from": "second_bout"}, 2),
        ({}, 4),
        ({}, 3),
        ({"teams": True}, 4),
    ],
    "kozel": [({}, 2), ({}, 2), ({}, 2), ({}, 2), ({"teams": True}, 4), ({}, 3)],
}
UNUSUAL_SHARE = 0.15  # of the tables, which have any options that these weights play


class Setup(NamedTuple):
    options: Any
    seats: int


def game_of(weights: str) -> AnyGame:
    return GAMES[weights.partition("-")[0]]


def any_setup(weights: str, random: Random) -> Setup:
    game = game_of(weights)
    if random.random() > UNUSUAL_SHARE:
        given, seats = random.choice(USUAL[weights])
        return Setup(game.make_options(given), seats)
    while True:
        given = {name: random.choice(values) for name, values in game.option_values.items()}
        options = game.make_options(given)
        with suppress(Refusal):
            setup = Setup(options, random.choice(game.seat_counts(options)))
            if simulator_of(game.name).weights(*setup) == weights:
                return setup


def new_deals(game: AnyGame, setup: Setup, count: int, random: Random) -> Deals:
    states = [_new_deal(game, setup, random) for _ in range(count)]
    deals: Deals = simulator_of(game.name).of_states(states)
    return deals


def _new_deal(game: AnyGame, setup: Setup, random: Random) -> Any:
    """Where a match is played up to a limit, the deal may come at any score."""
    deck = game.deck(*setup)
    shuffled = tuple(random.sample(deck, len(deck)))
    deal = game.deal(shuffled, setup.seats, random.randrange(setup.seats), random.randrange)
    table = game.new_table(*setup)
    if limit := getattr(setup.options, "penalty_limit", 0):
        deal = deal._replace(scores=tuple(random.randrange(0, limit, 2) for _ in table.scores))
    return game.begin(table, deal).state
