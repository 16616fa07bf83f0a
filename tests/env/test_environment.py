"""`kozyr.env`"""

from copy import copy
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo.test import api_test, seed_test

from kozyr.core.cards import ALL_CARDS, in_order
from kozyr.env import env
from kozyr.env.observations import observation_of
from kozyr.env.turn import Turn
from kozyr.games import DURAK, KOZEL
from tests.bots.tables import position, versions

TABLES = [
    ("durak", {}),
    ("durak", {"players": 3, "deck": 24, "deals": 2, **DURAK.presets["wild"]}),
    ("durak", {"teams": True, "deck": 52, "throw_order": "free"}),
    ("kozel", {"penalty_limit": 6}),
    ("kozel", {"teams": True, "penalty_limit": 2, **KOZEL.presets["wild"]}),
]


def seeded(game, **rules):
    table = env(game, **rules)
    table.reset(seed=1)
    for agent in table.agents:
        table.action_space(agent).seed(1)
    return table


def step_at_random(table):
    mask = table.last()[0]["action_mask"]
    table.step(table.action_space(table.agent_selection).sample(mask))


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # advice, such as to render
@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_pettingzoos_own_tests_pass(game, rules):
    api_test(seeded(game, **rules), num_cycles=200)
    seed_test(lambda: env(game, **rules), num_cycles=20)


def test_a_seed_decides_each_of_the_matches_that_follow_it():
    def openings(seed):
        table = env("durak")
        for each in (seed, None):
            table.reset(seed=each)
            yield table.last()[0]["observation"].tobytes()

    assert list(openings(1)) == list(openings(1))
    assert len({*openings(1), *openings(2)}) == 4


def reachable(turn):
    moves = set()
    for action in np.flatnonzero(observation_of(turn)["action_mask"]):
        after = copy(turn)
        after.picked = set(turn.picked)
        moves |= {move} if (move := after.act(action)) else reachable(after)
    return moves


@pytest.mark.parametrize("game", [DURAK, KOZEL], ids=["durak", "kozel"])
def test_the_masks_lead_to_all_the_legal_moves_and_to_no_other(game):
    for seed in range(6):
        for table, seat in versions(game, seed):
            if len(legal := game.legal_moves(table.state, seat)) < 16:
                assert reachable(Turn(table.sight(seat))) == set(legal)


def test_a_throw_in_with_too_many_moves_to_list_is_open():
    ranks = "23456789T"
    hands = [" ".join(rank + suit for rank in ranks for suit in suits) for suits in ("CD", "HS")]
    table = position(DURAK, hands, "AH", deck=52, cap="none")
    legal = table.sight().legal
    choice = legal.attack[0]._replace(cards=table.state.hands[0], most=18)
    turn = Turn(table.sight()._replace(legal=replace(legal, attack=(choice,))))
    *firsts, last = (turn.act(ALL_CARDS.index(card)) for card in choice.cards)
    assert (firsts, last.cards) == ([None] * 17, choice.cards)


@pytest.mark.parametrize("game", ["durak", "kozel"])
def test_an_agent_sees_its_hand_and_nothing_of_the_hidden_cards(game):
    table, random = seeded(game, players=3), Random(0)
    for _ in range(5):
        step_at_random(table)
    inner = table.unwrapped
    state = inner._state
    for seat, agent in enumerate(table.agents):
        inner._state = state
        inner._begin_turn()
        before = table.observe(agent)
        assert [ALL_CARDS[i] for i in np.flatnonzero(before["observation"][:52])] == list(
            state.hands[seat]
        )
        assert before["action_mask"].any() == (agent == table.agent_selection)

        stock = random.sample(state.stock[:-1], len(state.stock) - 1)
        hands = list(state.hands)
        other = (seat + 1) % 3
        size = len(hands[other])
        hands[other], stock[:size] = in_order(stock[:size]), hands[other]
        inner._state = replace(state, hands=tuple(hands), stock=(*stock, state.stock[-1]))
        inner._begin_turn()
        np.testing.assert_equal(table.observe(agent), before)


def test_the_losing_team_gets_minus_one_and_the_other_one():
    table = seeded("kozel", teams=True, penalty_limit=2)
    while not any(table.terminations.values()):
        assert not any(table.rewards.values())
        step_at_random(table)
    expected = [-1 if score else 1 for score in table.unwrapped._state.scores]
    assert sorted(expected) == [-1, 1]
    assert list(table.rewards.values()) == expected * 2


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    table = seeded("durak")
    before = table.last()[0]
    for action in (0, -1, 57, 58):
        with pytest.raises(ValueError, match=f"does not allow action {action}"):
            table.step(action)
    np.testing.assert_equal(table.last()[0], before)


@pytest.mark.parametrize(
    ("game", "rules", "complaint"),
    [
        ("chess", {}, "must be durak or kozel, not 'chess'"),
        ("durak", {"transfr": True}, 'did you mean "transfer"'),
        ("kozel", {"teams": True, "players": 3}, "needs 4, 6 or 8 seats, not 3"),
    ],
)
def test_bad_rules_are_named(game, rules, complaint):
    with pytest.raises(ValueError, match=complaint):
        env(game, **rules)
