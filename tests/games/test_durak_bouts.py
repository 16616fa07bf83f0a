"""D4 to D13: one bout. Spades are trump unless a test says otherwise."""

from itertools import product

import pytest

from kozyr.core.cards import deck_from
from kozyr.core.refusals import Reason
from kozyr.games.durak.model import BeatenOff, PickedUp
from tests.support.tabletop import Tabletop, durak

THREE = ["7C 7D 9H KC", "8C 8D TC QH AH", "7H 8H JD"]
FOUR = ["7C 7D KC", "8C 8D TH QH AH", "7H 9D", "8H JD"]


def test_g3_d1_a_card_beats_a_lower_one_of_its_suit_and_a_trump_beats_other_suits():
    ladder = "6789TJQKA"
    names = list(map(str, deck_from(6)))
    for target, card in product(names[::2], names):
        if card != target:
            higher = card[1] == target[1] and ladder.index(card[0]) > ladder.index(target[0])
            trumps = card[1] == "S" and target[1] != "S"
            table = durak([target, card]).play(f"0 attack {target}")
            expected = None if higher or trumps else Reason.DOES_NOT_BEAT
            assert table.refusal(f"1 beat {target} {card}") is expected


def test_g1_d4_the_defender_is_the_next_seat_in_play_wrapping_round():
    assert durak(["", "7C", "8C"], leader=2).play("2 attack 8C").waiting == (1,)


def test_g2_d4_the_defender_is_never_the_leaders_partner():
    assert durak(["7C", "", "8C", "9C"], teams=True).play("0 attack 7C").waiting == (3,)


@pytest.mark.parametrize(
    ("first_bout", "at_first", "after_a_take", "after_a_discard"),
    [("five", 5, 6, 6), ("until_discard", 5, 5, 6), ("six", 6, 6, 6)],
)
def test_d5_the_cap_is_five_for_as_long_as_the_option_says(
    first_bout, at_first, after_a_take, after_a_discard
):
    table = Tabletop("durak", 2, first_bout=first_bout)
    table.deal(["6S 6H 7H 8H 9H TH", "JH QH KH AH KD AD"], "AS", dealer=1)
    assert table.state.bout.limit == at_first
    assert table.play("0 attack 6H", "1 take", "0 pass").state.bout.limit == after_a_take
    table.play("0 attack 7H", "1 beat 7H JH", "0 pass")
    assert table.state.bout.limit == after_a_discard


def test_d5_until_discard_refuses_a_sixth_card_after_a_taken_bout():
    table = Tabletop("durak", 2, first_bout="until_discard")
    table.deal(["6S 6D 6H 7D 7H AH", "7C 8D 9D TD JD QD"], "AS", dealer=1)
    table.play("0 attack AH", "1 take", "0 pass", "0 attack 6D", "1 beat 6D 8D")
    table.play("0 attack 6C", "1 beat 6C 7C", "0 attack 7D", "1 beat 7D 9D")
    assert table.refusal("0 attack 6H 6S 7H") is Reason.TOO_MANY_CARDS
    assert table.refusal("0 attack 6H 6S") is None


@pytest.mark.parametrize("first_bout", ["five", "until_discard", "six"])
def test_d5_a_position_comes_after_a_bout_that_was_beaten_off(first_bout):
    assert durak(["6C", "7C 8C 9C TC JC QC KC"], first_bout=first_bout).state.bout.limit == 6


def test_d5_the_limit_stays_what_the_defender_held_at_first():
    table = durak(["7C 7D 7H 8H", "8C 9D TH"]).play("0 attack 7C", "1 beat 7C 8C")
    assert table.refusal("0 attack 7D 7H") is None
    assert table.refusal("0 attack 7D 7H 8H") is Reason.TOO_MANY_CARDS


def test_d6_the_leader_opens_with_cards_of_one_rank_up_to_the_limit():
    table = durak(["7C 7D 7H 9H", "8C 8D"])
    assert table.legal(0) == {
        f"attack {cards}" for cards in ["7C", "7D", "7H", "9H", "7C 7D", "7C 7H", "7D 7H"]
    }
    assert table.refusal("0 attack 7C 9H") is Reason.MIXED_RANKS
    assert table.refusal("0 attack 7C 7D 7H") is Reason.TOO_MANY_CARDS
    assert table.refusal("0 pass") is Reason.MOVE_NOT_ALLOWED


@pytest.mark.parametrize("order", ["turns", "free", "leader_first"])
def test_d6_nobody_else_moves_before_the_bout_is_open(order):
    table = durak(THREE, throw_order=order)
    assert table.refusal("2 attack 7H") is table.refusal("1 take") is Reason.NOT_YOUR_TURN


def heard(table):
    """The throwers, in the order in which they are asked to pass."""
    seats = []
    while table.state.bout.attacks:
        seats.append(table.waiting[0])
        table.play(f"{seats[-1]} pass")
    return seats


SIX = ["6C 6D", "7C 7D", "8C 8D", "9C 9D", "TC TD", "JC JD"]


@pytest.mark.parametrize(
    ("hands", "rules", "throwers"),
    [
        (SIX, {}, [4, 0, 1, 2, 3]),
        (SIX, {"teams": True}, [4, 0, 2]),
        (SIX, {"throwers": "neighbours"}, [4, 0]),
        (["", *SIX[1:]], {"throwers": "neighbours"}, [4, 1]),
        (["", *SIX[1:]], {"throwers": "neighbours", "teams": True}, [4, 2]),
        ([*SIX[:4], "TC", SIX[5]], {}, [0, 1, 2, 3]),
        ([*SIX[:4], "TC", SIX[5]], {"throwers": "neighbours"}, [0]),
    ],
)
def test_d7_the_throwers_are_heard_clockwise_from_the_leader(hands, rules, throwers):
    assert heard(durak(hands, leader=4, **rules).play("4 attack TC", "5 take")) == throwers


def test_d8_a_throw_in_has_any_ranks_of_the_attack_or_the_defence():
    table = durak(["7C 7D 8H 9H", "8C TC JC QC"]).play("0 attack 7C", "1 beat 7C 8C")
    assert table.legal(0) == {"attack 7D", "attack 8H", "attack 7D 8H", "pass"}
    assert table.refusal("0 attack 7D 9H") is Reason.RANK_NOT_ON_TABLE


@pytest.mark.parametrize("held", ["8D", "8D 9D", "8D 9D TD"])
def test_d8_a_throw_in_after_a_take_stops_at_the_defenders_hand(held):
    size, sevens = len(held.split()), ["7D", "7H", "7S"]
    table = durak(["7C 7D 7H 7S", held]).play("0 attack 7C", "1 take")
    if size == 1:
        assert table.hand(1) == "7C 8D"
    else:
        assert table.refusal(f"0 attack {' '.join(sevens[:size])}") is Reason.TOO_MANY_CARDS
        assert table.refusal(f"0 attack {' '.join(sevens[: size - 1])}") is None


def test_d9_the_defender_beats_any_unbeaten_card_or_takes():
    table = durak(THREE).play("0 attack 7C 7D")
    assert table.legal(1) == {"beat 7C 8C", "beat 7C TC", "beat 7D 8D", "take"}
    table.play("1 beat 7D 8D")
    assert table.legal(1) == {"beat 7C 8C", "beat 7C TC", "take"}
    for target in ("7D", "8D", "9H"):
        assert table.refusal(f"1 beat {target} AH") is Reason.NO_SUCH_TARGET


@pytest.mark.parametrize("last", ["1 take", "1 beat 7C 8C"])
def test_d9_a_defender_has_no_move_on_a_settled_table(last):
    table = durak(THREE).play("0 attack 7C", last)
    assert table.refusal("1 take") is table.refusal("1 beat 7C TC") is Reason.NOT_YOUR_TURN


def test_g5_nobody_takes_or_passes_for_a_seat_that_has_no_choice():
    table = durak(["AS 6C", "7D 8D", "9H"]).play("0 attack AS")
    assert (table.waiting, table.legal(1)) == ((1,), {"take"})
    assert (table.play("1 take").waiting, table.legal(0)) == ((0,), {"pass"})


def test_d10_one_seat_moves_at_a_time():
    table = durak(THREE).play("0 attack 7C")
    assert table.refusal("0 attack 7D") is Reason.NOT_YOUR_TURN
    table.play("1 beat 7C 8C")
    assert table.refusal("2 attack 7H") is table.refusal("2 pass") is Reason.NOT_YOUR_TURN
    assert table.play("0 pass").refusal("2 attack 7H") is None


@pytest.mark.parametrize(
    ("order", "refusal", "waiting"),
    [
        ("turns", Reason.NOT_YOUR_TURN, (0,)),
        ("leader_first", None, (0, 2, 3)),
        ("free", None, (0, 2, 3)),
    ],
)
def test_d10_d11_a_throw_in_wipes_out_the_passes_but_not_that_the_leader_has_passed(
    order, refusal, waiting
):
    table = durak(FOUR, throw_order=order)
    table.play("0 attack 7C", "1 beat 7C 8C", "0 pass", "2 attack 7H", "1 beat 7H TH")
    assert (table.refusal("3 attack 8H"), table.waiting) == (refusal, waiting)


@pytest.mark.parametrize("order", ["turns", "free", "leader_first"])
def test_d10_after_a_take_each_thrower_has_one_last_move(order):
    table = durak(THREE, throw_order=order)
    table.play("0 attack 7C", "1 beat 7C 8C", "0 pass", "2 attack 8H", "1 take", "0 attack 7D")
    assert (table.waiting, table.legal(0)) == ((2,), set())
    assert table.play("2 attack 7H").hand(1) == "7C 8C TC 7D 8D 7H 8H QH AH"


def test_d11_free_throw_ins_need_not_wait_but_a_pass_must():
    table = durak(FOUR, throw_order="free").play("0 attack 7C")
    assert (table.waiting, table.legal(2)) == ((1,), {"attack 7H"})
    assert table.refusal("2 pass") is Reason.MOVE_NOT_ALLOWED
    assert table.refusal("3 pass") is table.refusal("3 attack JD") is Reason.NOT_YOUR_TURN


def test_d11_a_pass_stands_until_somebody_throws_in():
    table = durak(FOUR, throw_order="free").play("0 attack 7C", "1 beat 7C 8C", "3 pass")
    assert (table.waiting, table.refusal("3 attack 8H")) == ((0, 2), Reason.NOT_YOUR_TURN)
    assert table.play("2 attack 7H").refusal("3 attack 8H") is None


def test_d11_the_first_throw_in_to_arrive_takes_the_last_place():
    table = durak(["7C 7D", "8C 8D", "7H"], throw_order="free").play("0 attack 7C", "2 attack 7H")
    assert table.refusal("0 attack 7D") is Reason.NOT_YOUR_TURN


def test_d11_with_leader_first_the_others_wait_for_a_pass_or_an_empty_hand():
    table = durak(["7C 7D", "8C 8D 9C 9D", "7H"], throw_order="leader_first").play("0 attack 7C")
    assert table.refusal("2 attack 7H") is Reason.NOT_YOUR_TURN
    assert table.play("0 attack 7D").refusal("2 attack 7H") is None


def test_d12_a_transfer_makes_a_new_leader_defender_and_limit():
    table = durak(["7C 9C TC JC", "7D 7S KC", "7H 8H 9H"], transfer=True).play("0 attack 7C")
    assert {"transfer 7D", "transfer 7S", "transfer 7D 7S"} < table.legal(1)
    bout = table.play("1 transfer 7D").state.bout
    assert (bout.leader, bout.defender, bout.limit) == (1, 2, 3)
    bout = table.play("2 transfer 7H").state.bout
    assert (bout.leader, bout.defender, bout.limit) == (2, 0, 3)


def test_d12_with_two_seats_a_transfer_goes_back_to_the_leader():
    table = durak(["7C 9C TC", "7D KC"], transfer=True).play("0 attack 7C", "1 transfer 7D")
    assert table.waiting == (0,)


@pytest.mark.parametrize(
    ("next_hand", "cards", "refusal"),
    [
        ("QH", "7D", Reason.TOO_MANY_CARDS),
        ("QH KH", "7D", None),
        ("QH KH", "7D 7S", Reason.TOO_MANY_CARDS),
        ("QH KH", "7H", Reason.CARD_NOT_HELD),
        ("QH KH", "7C", Reason.CARD_NOT_HELD),
        ("QH KH", "KC", Reason.RANK_NOT_ON_TABLE),
    ],
)
def test_d12_a_transfer_needs_held_cards_of_the_rank_and_room(next_hand, cards, refusal):
    table = durak(["7C 9C", "7D 7S KC", next_hand], transfer=True).play("0 attack 7C")
    assert table.refusal(f"1 transfer {cards}") is refusal
    assert (f"transfer {cards}" in table.legal(1)) == (refusal is None)


def test_d12_nobody_transfers_onto_a_hand_that_has_just_been_emptied():
    table = durak(["7C", "7D KC"], transfer=True).play("0 attack 7C")
    assert table.refusal("1 transfer 7D") is Reason.TOO_MANY_CARDS


def test_d12_there_is_no_transfer_after_a_beat_or_without_the_option():
    hands = ["7C 7H 9C TC JC QC", "7D KC AC"]
    assert durak(hands).play("0 attack 7C").refusal("1 transfer 7D") is Reason.MOVE_NOT_ALLOWED
    table = durak(hands, transfer=True).play("0 attack 7C 7H", "1 beat 7C KC")
    assert table.refusal("1 transfer 7D") is Reason.MOVE_NOT_ALLOWED


@pytest.mark.parametrize(("answer", "end"), [("beat 7D 8D", BeatenOff), ("take", PickedUp)])
def test_d13_a_settled_bout_ends_at_its_limit_without_a_pass(answer, end):
    table = durak(["7C 7D 7H", "8C 8D", "8H"]).play("0 attack 7C 7D", "1 beat 7C 8C")
    assert table.play(f"1 {answer}").seen(0, end)


def test_d13_a_take_picks_up_the_beaten_cards_too_and_otherwise_all_are_discarded():
    moves = ["0 attack 7C", "1 beat 7C 8C", "0 attack 7D"]
    taken = durak(THREE).play(*moves, "1 take", "0 pass", "2 pass")
    assert taken.hand(1) == "7C 8C TC 7D 8D QH AH"
    beaten = durak(THREE).play(*moves, "1 beat 7D 8D", "0 pass", "2 pass")
    assert beaten.view(0).detail.discard_size == taken.view(0).detail.discard_size + 4
