"""The search's quick copies of the rules, held equal to the rules."""

from random import Random

import pytest

from kozyr.games import DURAK, KOZEL
from kozyr.games.durak.bot import playout as durak_playout
from kozyr.games.durak.bot import position as durak
from kozyr.games.kozel.bot import masks as kozel
from kozyr.games.kozel.bot.heuristics import careful, easy
from kozyr.games.kozel.bot.search_problem import MATCH_WORTH, POINT_WORTH
from kozyr.games.kozel.bot.worlds import World
from tests.bots.tables import versions


def some_moves(game, seed):
    """A few tables of a deal, each with any legal move."""
    random, tables = Random(seed), list(versions(game, seed))
    for table, seat in random.sample(tables, min(3, len(tables))):
        yield table, random.choice(game.legal_moves(table.state, seat))


def test_a_durak_playout_ends_as_the_deal_does_with_normal_in_every_seat():
    for seed in range(100):
        for table, move in some_moves(DURAK, seed):
            state = DURAK.evolve(table.state, DURAK.decide(table.state, move))
            hands = [durak.mask(hand, state.trump) for hand in state.hands]
            stock = [durak.mask([card], state.trump) for card in reversed(state.stock)]
            fool = durak_playout.play_out(state.options, durak.position_of(state), hands, stock)

            end = table.after(move).played_out(["normal"] * state.seats).state
            assert fool == end.fool, seed
            assert hands == [durak.mask(hand, state.trump) for hand in end.hands], seed


def test_a_kozel_playout_is_worth_what_the_deal_is_with_careful_against_easy():
    for seed in range(150):
        for table, move in some_moves(KOZEL, seed):
            state = table.state

            def masks(groups, state=state):
                return [kozel.mask(cards, state.trump, state.options.shokha) for cards in groups]

            face_down = sum(masks(play.cards for play in state.trick if play.face_down))
            stock = masks([card] for card in reversed(state.stock))
            truth = World(masks(state.hands), stock, masks(state.piles), face_down)
            worth = KOZEL.bot.search_problem(table.sight(move.seat)).worth(move, truth)

            side = state.sides[move.seat]
            table = table.after(move)
            while not table.state.deal_over:
                style = careful if state.sides[table.mover] == side else easy
                table = table.after(style(table.sight()))
            end = table.state
            others = [score for other, score in enumerate(end.scores) if other != side]
            expected = sum(others) / len(others) - end.scores[side]
            expected += POINT_WORTH * KOZEL.points(end)[side]
            if outcome := KOZEL.outcome(end):
                expected += -MATCH_WORTH if side in outcome.losers else MATCH_WORTH
            assert worth == pytest.approx(expected), seed
