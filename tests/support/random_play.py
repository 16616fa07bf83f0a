"""Seeded random matches of any game, with every set of options and every number of seats."""

from itertools import count, product
from typing import Any, NamedTuple

from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.fair.shuffle import Dice

MOVES_IN_A_DEAL = 20_000  # far more than random play ever needs


class Setup(NamedTuple):
    game: AnyGame
    options: Any
    seats: int

    def __str__(self):
        return f"{self.game.name} {self.seats} {self.options}"


class Turn(NamedTuple):
    before: Any
    move: Move | None  # None for the start of a deal
    state: Any
    events: tuple


def every_setup(game):
    """Each set of the classic options as it is, and again with some house rules.

    An option that is a range of numbers gets its lowest, and every fifth time a higher one.
    """
    values, dice = game.option_values, Dice(b"house rules", 0)
    spans = {name: each for name, each in values.items() if isinstance(each, range)}
    choices = {name: values[name] for name in values if name not in (*spans, *game.house_rules)}
    for number, chosen in enumerate(product(*choices.values())):
        numbers = {name: span[number % 5 == 0] for name, span in spans.items()}
        classic = dict(zip(choices, chosen, strict=True)) | numbers
        yield from _setups(game, classic)
        if house := {name: dice.shuffled(values[name])[0] for name in game.house_rules}:
            yield from _setups(game, classic | house)


def _setups(game, given):
    options = game.make_options(given)
    try:
        return [Setup(game, options, seats) for seats in game.seat_counts(options)]
    except Refusal:
        return []


def some_setups(game):
    """Enough of them that each value of each option meets each number of seats that it can."""
    met = set()
    for setup in Dice(b"setups", 0).shuffled(list(every_setup(game))):
        pairs = {(name, getattr(setup.options, name), setup.seats) for name in game.option_values}
        if not pairs <= met:
            met |= pairs
            yield setup


def random_match(setup, seed=0):
    """Its turns. Dice, unlike `random`, gives the same numbers in every version of Python."""
    game, options, seats = setup
    stated = tuple(game.stated_options(options).values())
    dice = Dice(repr((game.name, stated, seats)).encode(), seed)
    state = game.new_table(options, seats)
    while game.outcome(state) is None:
        dealer = game.next_dealer(state) if state.deal >= 0 else dice.below(seats)
        deal = game.deal(dice.shuffled(game.deck(options, seats)), seats, dealer, dice.below)
        game.check_deal(options, seats, deal)
        yield (turn := Turn(state, None, *game.begin(state, deal)))
        for played in count():
            if (state := turn.state).deal_over:
                break
            assert played < MOVES_IN_A_DEAL, f"a deal of {setup} does not end"
            # Now and then a seat that is not waited on gets in first.
            moves = game.legal_moves(state, dice.below(seats))
            moves = moves or game.legal_moves(state, game.waiting(state)[0])
            move = moves[dice.below(len(moves))]
            yield (turn := Turn(state, move, *game.play(state, move)))
