"""How `easy` and `normal` play. Hearts are trump."""

import pytest

from kozyr.games import DURAK, KOZEL
from tests.bots.tables import position

SIX = "6S 7S 8S 9S TS JS"
STOCK = "QS KS AS AH"
EASY_DURAK = {
    "leads its lowest card": (["6H 9C 9D KD", SIX], [], "0 attack 9C"),
    "leads a trump last": (["7H KH", SIX], [], "0 attack 7H"),
    "beats with its cheapest": (["7C", "6C 6H 9C AC"], ["0 attack 7C"], "1 beat 7C 9C"),
    "trumps if it must": (["7C", "6C 8H KH"], ["0 attack 7C"], "1 beat 7C 8H"),
    "takes unless it can beat all": (["7C 7D", "8C 9C"], ["0 attack 7C 7D"], "1 take"),
    "does not count a trump twice": (["7C 7D", "6H 9S"], ["0 attack 7C 7D"], "1 take"),
    "never transfers": (["7C 8S 9S", "7D 9C"], ["0 attack 7C"], "1 beat 7C 9C"),
    "throws in every non-trump": (
        ["7C 7D 7H AD", "AC " + SIX],
        ["0 attack 7C", "1 beat 7C AC"],
        "0 attack 7D AD",
    ),
    "throws in up to the limit": (
        ["7C 7D AD", "AC 6S"],
        ["0 attack 7C", "1 beat 7C AC"],
        "0 attack 7D",
    ),
    "throws in after a take": (["7C 7D 7H", SIX], ["0 attack 7C", "1 take"], "0 attack 7D"),
    "keeps a trump": (["7C 7H", "AC " + SIX], ["0 attack 7C", "1 beat 7C AC"], "0 pass"),
}
NORMAL_DURAK = {
    "leads its cheapest while it can draw": (["6C 9C 9D", SIX], STOCK, [], "0 attack 6C"),
    "leads from its largest set at the end": (["6C 9C 9D", SIX], "", [], "0 attack 9C"),
    "transfers": (["7C 8S 9S", "7D 9C"], STOCK, ["0 attack 7C"], "1 transfer 7D"),
    "not with a trump": (["7C 8S 9S", "7H 9C"], STOCK, ["0 attack 7C"], "1 beat 7C 9C"),
    "saves a trump": (["7C 7H", "AC 6S"], STOCK, ["0 attack 7C", "1 beat 7C AC"], "0 pass"),
    "presses at the end": (["7C 7H", "AC 6S"], "", ["0 attack 7C", "1 beat 7C AC"], "0 attack 7H"),
}
EASY_KOZEL = {
    "leads its longest plain suit": (["7C TD AD 6S", "6C 8C 9C JC"], [], "0 lead TD AD"),
    "even with more trumps": (["7C 6H 7H 8H", "6C 8C 9C JC"], [], "0 lead 7C"),
    "leads trumps if it must": (["6H 7H", "6C 8C"], [], "0 lead 6H 7H"),
    "beats cheaply": (["9C 6S 7S 8S", "KC TC 6H 6C"], ["0 lead 9C"], "1 beat KC"),
    "beats whenever it can": (["6C 7C 7S 8S", "AH TH 6D 7D"], ["0 lead 6C 7C"], "1 beat TH AH"),
    "discards its cheapest": (["AC TC 7S 8S", "6H TD KD 7C"], ["0 lead AC TC"], "1 discard 7C KD"),
}


@pytest.mark.parametrize(("hands", "moves", "choice"), EASY_DURAK.values(), ids=EASY_DURAK)
def test_easy_at_durak(hands, moves, choice):
    table = position(DURAK, hands, "AH", transfer=True).after(*moves)
    assert str(table.choice("easy")) == choice


@pytest.mark.parametrize(
    ("hands", "stock", "moves", "choice"), NORMAL_DURAK.values(), ids=NORMAL_DURAK
)
def test_normal_at_durak(hands, stock, moves, choice):
    table = position(DURAK, hands, "AH", stock, transfer=True).after(*moves)
    assert str(table.choice("normal")) == choice


@pytest.mark.parametrize(("hands", "moves", "choice"), EASY_KOZEL.values(), ids=EASY_KOZEL)
def test_easy_at_kozel(hands, moves, choice):
    assert str(position(KOZEL, hands, "9H").after(*moves).choice("easy")) == choice


def test_normal_at_kozel_keeps_a_trump_unless_the_trick_has_points():
    table = position(KOZEL, ["7C AC 7S 8S", "8H 6D TD AD"], "9H", stock="9H 9S")
    assert str(table.after("0 lead 7C").choice("normal")) == "1 discard 6D"
    assert str(table.after("0 lead AC").choice("normal")) == "1 beat 8H"


@pytest.mark.parametrize(
    ("moves", "choice"),
    [
        (["0 lead KC", "1 discard 6S"], "2 discard 6D"),
        (["0 lead AH", "1 discard 6S"], "2 discard AD"),
        (["0 lead KC", "1 beat AC", "2 discard 6D"], "3 discard TS"),
        (["0 lead KC", "1 discard 6S", "2 discard 6D"], "3 beat TH"),
    ],
    ids=["the trick may be lost", "the trick is safe", "playing last", "an opponent's trick"],
)
def test_normal_at_kozel_gives_a_partner_points_only_when_they_are_sure(moves, choice):
    hands = ["KC AH 7C 8C", "AC 6S 7S 8S", "6D AD 7D KD", "9D TS JS TH"]
    table = position(KOZEL, hands, "9H", teams=True)
    assert str(table.after(*moves).choice("normal")) == choice


NORMAL_KOZEL = {
    "leads its longest plain suit": (["7C TD AD 6S", "6C 8C 9C JC"], [], "0 lead TD AD"),
    "leads a low trump before a lone ten": (["TC TD AS 6H", "6C 8C 9C JC"], [], "0 lead 6H"),
    "leads one trump of several": (["6H 7H", "6C 8C"], [], "0 lead 6H"),
    "beats with its ten when last": (["9C 6S 7S 8S", "KC TC 6H 6C"], ["0 lead 9C"], "1 beat TC"),
    "not when another follows": (["9C 6S", "KC TC", "AC 7S"], ["0 lead 9C"], "1 beat KC"),
}


@pytest.mark.parametrize(("hands", "moves", "choice"), NORMAL_KOZEL.values(), ids=NORMAL_KOZEL)
def test_normal_at_kozel(hands, moves, choice):
    assert str(position(KOZEL, hands, "9H").after(*moves).choice("normal")) == choice
