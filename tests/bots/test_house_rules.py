"""Bots make use of a house rule where it plainly pays."""

import pytest

from kozyr.bots.levels import LEVELS
from kozyr.games import DURAK, KOZEL
from tests.bots.tables import position

every_level = pytest.mark.parametrize("level", LEVELS)


@every_level
def test_a_bot_shows_its_trump_where_it_would_otherwise_lose_it_or_take(level):
    hands, stock = ["7C 8D 9D TD JH QH", "7S 6D 6H 9H JD KD"], "8C 9C TC JC QC KC 8H TH 8S AS"
    table = position(DURAK, hands, "AS", stock, transfer=True, show_transfer=True)
    assert str(table.after("0 attack 7C").choice(level, budget=200)) == "1 show 7S"


@every_level
def test_a_bot_takes_a_trump_ace_with_the_shokha(level):
    table = position(KOZEL, ["AH 7C", "6S 8C"], "6H", shokha=True)
    assert str(table.after("0 lead AH").choice(level, budget=200)) == "1 beat 6S"


@every_level
def test_a_bot_leads_cards_of_one_rank_together(level):
    table = position(KOZEL, ["AC AD", "7C 8H"], "6H", leads="suit_or_rank")
    assert str(table.choice(level, budget=200)) == "0 lead AC AD"
