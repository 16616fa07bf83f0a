"""What holds for the bots of every game."""

import pickle
from itertools import chain
from random import Random

import pytest

from kozyr.bots.levels import LEVELS, instant_move, think
from kozyr.bots.search import cpu_time, search, steps
from kozyr.core.cards import in_order
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.games import GAMES, KOZEL
from kozyr.games.kozel.bot.heuristics import careful
from tests.bots.tables import Table, any_table, shuffled, versions
from tests.support.random_play import some_setups

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_every_level_has_a_legal_move_whatever_the_others_did(game):
    for seed in range(15):
        for table, seat in versions(game, seed):
            legal = game.legal_moves(table.state, seat)
            for level in LEVELS:
                assert table.choice(level, seat, budget=3) in legal, (seed, level)


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_bots_plays_to_the_end_under_every_option(game, level):
    for seed, setup in enumerate(some_setups(game)):
        end = shuffled(*setup, seed).played_out([level] * setup.seats)
        assert isinstance(end.events[-1], game.deal_end)


def reshuffled(table, moves, seat, random):
    """The same deal so far, but for cards that the seat never saw, or None if that cannot be."""
    game, deal = table.game, table.events[0].deal
    seen = {deal.trump, *table.state.hands[seat]}
    for event in table.sight(seat).events:
        seen.update(getattr(event, "cards", ()), [getattr(event, "card", None)])
        seen.add(getattr(event, "shown", None))
    hidden = [card for card in chain(*deal.hands, deal.stock, *deal.piles) if card not in seen]
    swaps = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swaps.get(card, card) for card in cards)

    deal = deal._replace(
        hands=tuple(in_order(swapped(hand)) for hand in deal.hands),
        stock=swapped(deal.stock),
        piles=tuple(map(swapped, deal.piles)),
    )
    try:
        start = Table.dealt(game, table.state.options, deal)
        other = start.after(*(move._replace(cards=swapped(move.cards)) for move in moves))
    except Refusal:  # hidden cards can decide who leads (D3, K4)
        return None
    return other if game.waiting(other.state) == (seat,) == game.waiting(table.state) else None


@every_game
def test_a_choice_does_not_change_when_the_hidden_cards_are_reshuffled(game):
    compared = 0
    for seed in range(40):
        random, moves = Random(seed), []
        table = any_table(game, random)
        while not table.state.deal_over:
            other = reshuffled(table, moves, table.mover, random) if len(moves) % 11 == 2 else None
            if other and other.state.hands != table.state.hands:
                compared += 1
                assert pickle.loads(pickle.dumps(other.sight())) == table.sight(), seed
                for level in LEVELS:
                    assert other.choice(level) == table.choice(level), (seed, level)
            moves.append(table.choice("normal"))
            table = table.after(moves[-1])
    assert compared >= 30


@every_game
def test_a_search_with_no_time_at_all_makes_its_first_choice(game):
    sight = any_table(game, Random(1)).sight()
    heuristic = careful if game is KOZEL else game.bot.normal
    for budget in (cpu_time(0), cpu_time(60, stop_at=0)):
        assert think(sight, "hard", budget, Random(0)) == heuristic(sight)
        assert think(sight, "expert", budget, Random(0)) == instant_move(sight, "expert")


class Lottery:
    """A problem in which each move is worth its own bonus and the luck of the world."""

    head_start = 1.0

    def __init__(self, bonuses):
        self.bonuses = {Move(0, str(index)): bonus for index, bonus in enumerate(bonuses)}
        self.tries = 0

    def candidates(self, has_time):
        return list(self.bonuses)

    def imagine(self, random):
        return random.randrange(0, 1000)

    def worth(self, move, world):
        self.tries += 1
        return world + self.bonuses[move]


@pytest.mark.parametrize(
    ("bonuses", "chosen"),
    [([0, 0.2, 0.1, 0.3, -1], "3"), ([0, 0.01, 0.02], "0"), ([0], "0")],
    ids=["a better move shows through the luck", "a trifle does not unseat the first", "forced"],
)
def test_the_search_picks_its_move_within_the_budget(bonuses, chosen):
    problem = Lottery(bonuses)
    assert search(problem, steps(600), Random(0)).verb == chosen
    assert problem.tries <= (600 + len(bonuses) if len(bonuses) > 1 else 0)
