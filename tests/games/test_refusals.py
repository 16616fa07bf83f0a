"""A move that breaks several rules is refused for the first of them."""

import pytest

from kozyr.core.refusals import Reason, Refusal
from tests.support.tabletop import durak, kozel

DURAK_HANDS = ["7C 7D 7H 9H", "8C 6D", "JD"]
OPENED = ["0 attack 7C"]
BEATEN = [*OPENED, "1 beat 7C 8C"]


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        (["2 resign"], "1 attack AH AH", "MATCH_OVER"),
        (["2 resign"], "0 resign", "MATCH_OVER"),
        ([], "1 transfer AH", "NOT_YOUR_TURN"),
        ([], "0 beat AH KH", "MOVE_NOT_ALLOWED"),
        ([], "0 take", "MOVE_NOT_ALLOWED"),
        (OPENED, "1 attack AH", "MOVE_NOT_ALLOWED"),
        (OPENED, "1 pass", "MOVE_NOT_ALLOWED"),
        (BEATEN, "0 take", "MOVE_NOT_ALLOWED"),
        ([], "0 attack 7C 9H AH", "CARD_NOT_HELD"),
        ([], "0 attack 7C 7C", "CARD_NOT_HELD"),
        ([], "0 attack 2C", "CARD_NOT_HELD"),
        (BEATEN, "0 attack 7D 7D", "CARD_NOT_HELD"),
        (BEATEN, "0 attack AH", "CARD_NOT_HELD"),
        (OPENED, "1 beat 9H AH", "CARD_NOT_HELD"),
        (OPENED, "1 beat 9H 6D", "NO_SUCH_TARGET"),
        (OPENED, "1 beat 8C 8C", "NO_SUCH_TARGET"),
        (OPENED, "1 beat 2C 8C", "NO_SUCH_TARGET"),
        ([], "0 attack 7C 7D 9H", "MIXED_RANKS"),
        (BEATEN, "0 attack 7D 9H", "RANK_NOT_ON_TABLE"),
        (OPENED, "1 transfer 8C 6D", "RANK_NOT_ON_TABLE"),
        (BEATEN, "0 attack 7D 7H", "TOO_MANY_CARDS"),
        (OPENED, "1 beat 7C 6D", "DOES_NOT_BEAT"),
    ],
)
def test_durak_refuses_for_the_first_reason(before, move, reason):
    assert durak(DURAK_HANDS, transfer=True).play(*before).refusal(move) is Reason(reason)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        (["1 resign"], "1 beat AH", "MATCH_OVER"),
        ([], "1 beat AH", "NOT_YOUR_TURN"),
        ([], "0 beat AH", "MOVE_NOT_ALLOWED"),
        ([], "0 discard 9C", "MOVE_NOT_ALLOWED"),
        (["0 lead 9C"], "1 lead AH", "MOVE_NOT_ALLOWED"),
        ([], "0 lead 9C AH", "CARD_NOT_HELD"),
        ([], "0 lead 9C 9C", "CARD_NOT_HELD"),
        (["0 lead 9C"], "1 beat 6C 2C", "CARD_NOT_HELD"),
        (["0 lead 9C JC"], "1 discard 6C 6C", "CARD_NOT_HELD"),
        ([], "0 lead 9C 9D", "MIXED_SUITS"),
        (["0 lead 9C"], "1 beat 6C 7C", "WRONG_CARD_COUNT"),
        (["0 lead 9C JC"], "1 beat AC 7C", "DOES_NOT_BEAT"),
    ],
)
def test_kozel_refuses_for_the_first_reason(before, move, reason):
    assert kozel(["9C JC 9D", "6C 7C AC"]).play(*before).refusal(move) is Reason(reason)


def test_a_refusal_has_a_sentence_and_its_values():
    with pytest.raises(Refusal) as refused:
        durak(["TC", "9C"], trump="6H").play("0 attack TC", "1 beat TC 9C")
    assert str(refused.value) == "9♣ does not beat 10♣ (trump is ♥)"
    assert refused.value.values == {"card": "9♣", "target": "10♣", "trump": "♥"}
