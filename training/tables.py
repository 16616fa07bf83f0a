"""The tables at which the networks learn."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from kozyr.core.game import AnyGame
from kozyr.core.refusals import Refusal


class Setup(NamedTuple):
    options: Any
    seats: int


# Most people play at these. Each round also has one table with any options at all.
USUAL: Mapping[str, list[tuple[dict[str, object], int]]] = {
    "durak": [
        ({}, 2),
        ({}, 2),
        ({}, 2),
        ({"transfer": True}, 2),
        ({"transfer": True}, 2),
        ({}, 3),
        ({}, 4),
        ({"teams": True}, 4),
    ],
    "kozel": [({}, 2), ({}, 2), ({}, 2), ({"teams": True}, 4), ({"teams": True}, 4), ({}, 3)],
}


def setups_of_a_round(game: AnyGame, random: Random) -> list[Setup]:
    usual = random.sample(USUAL[game.name], 3)
    return [*(Setup(game.make_options(given), seats) for given, seats in usual), _any(game, random)]


def _any(game: AnyGame, random: Random) -> Setup:
    while True:
        given = {name: random.choice(values) for name, values in game.option_values.items()}
        options = game.make_options(given)
        try:
            return Setup(options, random.choice(game.seat_counts(options)))
        except Refusal:
            continue


def new_deal(game: AnyGame, setup: Setup, random: Random) -> Any:
    """Where a match is played up to a limit, the deal may come at any score."""
    deck = game.deck(*setup)
    shuffled = tuple(random.sample(deck, len(deck)))
    deal = game.deal(shuffled, setup.seats, random.randrange(setup.seats), random.randrange)
    table = game.new_table(*setup)
    if limit := getattr(setup.options, "penalty_limit", 0):
        deal = deal._replace(scores=tuple(random.randrange(0, limit, 2) for _ in table.scores))
    return game.begin(table, deal).state
