"""D1 to D3 and D14 to D18: from the deal to the result. Spades are trump."""

import pytest
from msgspec.structs import replace

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import SPECTATOR
from kozyr.games.durak import DURAK
from kozyr.games.durak.model import Drew, Options, WentOut
from tests.support.tabletop import Tabletop, durak, written

NO_TRUMPS = ["6C 7C 8C 9C TC JC", "6D 7D 8D 9D TD JD", "6H 7H 8H 9H TH JH"]


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ({}, [2, 3, 4, 5, 6]),
        ({"deck": 24}, [2, 3, 4]),
        ({"deck": 52}, [2, 3, 4, 5, 6]),
        ({"teams": True}, [4, 6]),
        ({"teams": True, "deck": 24}, [4]),
    ],
)
def test_d1_the_deck_holds_six_cards_for_each_seat(rules, counts):
    assert list(DURAK.seat_counts(DURAK.make_options(rules))) == counts


@pytest.mark.parametrize(("size", "lowest"), [(36, "6C"), (24, "9C"), (52, "2C")])
def test_d1_the_deck_option_sets_the_lowest_rank(size, lowest):
    deck = DURAK.deck(Options(deck=size), 2)
    assert (len(set(deck)), str(deck[0])) == (size, lowest)


@pytest.mark.parametrize(
    "rules",
    [{"transfer_from": "second_bout"}, {"deck": 32}, {"deals": 0}, {"deals": 101}, {"teams": 1}],
)
def test_impossible_options_are_refused(rules):
    with pytest.raises(Refusal) as refused:
        Tabletop("durak", 4, **rules)
    assert refused.value.reason is Reason.INVALID_SETTINGS


def test_g4_d2_cards_go_one_at_a_time_after_the_dealer_and_the_next_lies_under_the_stock():
    deal = DURAK.deal(DURAK.deck(Options(deck=24), 3), 3, 1, None)
    hands = ["TC KC TD KD TH KH", "JC AC JD AD JH AH", "9C QC 9D QD 9H QH"]
    assert list(map(written, deal.hands)) == hands
    assert (written(deal.stock), str(deal.trump)) == ("TS JS QS KS AS 9S", "9S")


@pytest.mark.parametrize(("size", "seats"), [(36, 6), (24, 4)])
def test_d2_d3_with_no_stock_the_dealer_keeps_the_shown_card(size, seats):
    table = Tabletop("durak", seats, deck=size)
    table.begin(DURAK.deal(DURAK.deck(table.options, seats), seats, 2, None))
    assert (str(table.state.trump), table.state.stock) == ("AS", ())
    assert table.hand(2).endswith("AS")
    assert ("6S" if size == 36 else "9S") in table.hand(table.waiting[0])


def test_d3_the_lowest_trump_leads_without_being_shown():
    hands = ["6C 7C 8C 9C TC 9S", "6D 7D 8D 9D KS QS", "6H 7H 8H 9H TH 8S"]
    table = Tabletop("durak", 3).deal(hands, "6S", dealer=0)
    assert table.waiting == (2,)
    assert "8S" not in repr([table.view(0), *(DURAK.redact(event, 0) for event in table.events)])


@pytest.mark.parametrize(("dealer", "leader"), [(0, 1), (1, 2), (2, 0)])
def test_d3_with_no_trump_dealt_the_dealers_left_neighbour_leads(dealer, leader):
    assert Tabletop("durak", 3).deal(NO_TRUMPS, "AS", dealer).waiting == (leader,)


def test_d14_the_leader_draws_first_and_the_defender_last_each_all_at_once():
    hands = ["6C 7C 8C 9C", "6D 7D 8D 9D TD", "JD 7H 8H 9H TH JH"]
    table = durak(hands, leader=1, stock="QC KC AC QD AS")
    table.play("1 attack 6D", "2 beat 6D JD", "1 pass", "0 pass")
    drawn = [(drew.seat, written(drew.cards)) for drew in table.events if type(drew) is Drew]
    assert drawn == [(1, "QC KC"), (0, "AC QD"), (2, "AS")]


def test_d14_after_a_transfer_the_new_leader_draws_first():
    table = durak(["7C 9C TC", "7D KC"], stock="AS", transfer=True)
    assert table.play("0 attack 7C", "1 transfer 7D", "0 take").hand(1) == "KC AS"


def test_d14_a_draw_is_seen_by_its_seat_alone_but_all_know_who_got_the_trump_card():
    table = durak(["7C", "8C"], stock="KD AS").play("0 attack 7C", "1 beat 7C 8C")
    assert written(table.seen(0, Drew)[0].cards) == "KD AS"
    assert table.seen(1, Drew) == table.seen(SPECTATOR, Drew) == [Drew(0, 2, (), True)]


def test_d15_an_empty_hand_is_out_only_after_the_bout_and_the_drawing():
    table = durak(["7C", "8C 9D", "TH"]).play("0 attack 7C", "1 beat 7C 8C")
    assert table.view(0).detail.out == ()
    assert table.play("2 pass").seen(0, WentOut) == [WentOut(0)]
    refilled = durak(["7C", "8C 9D", "TH"], stock="AS").play("0 attack 7C", "1 take", "2 pass")
    assert refilled.view(0).detail.out == ()


def test_d16_the_last_side_in_play_is_the_fool():
    table = durak(["9C", "8C"]).play("0 attack 9C", "1 take")
    assert (table.outcome, table.state.scores) == (((1, 2), (1,)), (0, 1))


def test_g2_d16_a_team_is_the_fool_though_both_of_it_still_hold_cards():
    table = durak(["9C", "8C", "", "6D"], teams=True).play("0 attack 9C", "1 take")
    assert table.outcome == ((1, 2), (1,))


@pytest.mark.parametrize(
    ("hands", "moves", "places"),
    [
        (["JH", "QH"], ["0 attack JH", "1 beat JH QH"], (1, 1)),
        (
            ["JH", "QH KD", "QD"],
            ["0 attack JH", "1 beat JH QH", "2 attack QD", "1 beat QD KD"],
            (1, 1, 1),
        ),
        (["JH", "QH", ""], ["0 attack JH", "1 beat JH QH"], (2, 2, 1)),
    ],
)
def test_d16_it_is_a_draw_if_the_last_seats_go_out_together(hands, moves, places):
    table = durak(hands).play(*moves)
    assert (table.outcome, any(table.state.scores)) == ((places, ()), False)


def take_bouts(table, count):
    """Each leader plays the first card of its hand, and it is taken."""
    for _ in range(count):
        leader = table.waiting[0]
        table.play(f"{leader} attack {table.hand(leader)[:2]}")
        table.play(f"{table.waiting[0]} take")
        while table.state.bout.attacks:
            table.play(f"{table.waiting[0]} pass")
    return table


ROUND_ABOUT = ["6C 7C 8C JH QH KH AH", "6D 7D 8D 9D TD JD QD", "9C TC JC QC KC AC KD"]


def test_d16_the_fiftieth_idle_take_in_a_row_is_a_draw():
    table = take_bouts(durak(ROUND_ABOUT), 49)
    assert table.outcome is None
    assert take_bouts(table, 1).outcome == ((1, 1, 1), ())


def test_d16_a_bout_that_is_beaten_off_starts_the_count_again():
    table = take_bouts(durak(["6C 7C 6H", "6D 7D 8D 9H", "9C TC JC"]), 48)
    table.play("0 attack 6H", "1 beat 6H 9H", "0 pass", "2 pass")
    assert take_bouts(table, 49).outcome is None
    assert take_bouts(table, 1).outcome is not None


def test_d16_a_take_after_which_somebody_drew_does_not_count():
    table = take_bouts(durak(["6C 7C 8C", *ROUND_ABOUT[1:]], stock="AS"), 50)
    assert table.outcome is None
    assert take_bouts(table, 1).outcome is not None


@pytest.mark.parametrize(
    ("hands", "teams", "answer", "leader"),
    [
        (["7C 6D", "8C 7D", "9H", "TH"], False, "beat 7C 8C", 1),
        (["7C 6D", "8C", "9H", "TH"], False, "beat 7C 8C", 2),
        (["7C 6D", "8C", "", "TH"], False, "beat 7C 8C", 3),
        (["7C 6D", "8C", "9H", "TH"], True, "beat 7C 8C", 3),
        (["7C 6D", "8C", "9H", "", "JH", "QH"], True, "beat 7C 8C", 5),
        (["7C 6D", "8C", "9H", "TH"], False, "take", 2),
        (["7C 6D", "8C", "", "TH"], False, "take", 3),
        (["7C 6D", "8C", "", "TH"], True, "take", 0),
    ],
)
def test_d17_who_leads_next(hands, teams, answer, leader):
    table = durak(hands, teams=teams).play("0 attack 7C", f"1 {answer}")
    while table.state.bout.attacks:
        table.play(f"{table.waiting[0]} pass")
    assert table.waiting == (leader,)


LOWEST_TRUMP_AT_1 = [NO_TRUMPS[0], "6D 7D 8D 9D TD 6S", NO_TRUMPS[2]]


def test_d18_the_fool_deals_next_and_the_left_neighbour_leads_whatever_the_trumps():
    table = durak(["9C", "8C", ""], deals=2).play("0 attack 9C", "1 take")
    assert (table.outcome, table.next_dealer) == (None, 1)
    assert table.refusal("1 attack 8C") is table.refusal("1 resign") is Reason.NOT_YOUR_TURN
    assert table.deal(LOWEST_TRUMP_AT_1, "AS").waiting == (2,)
    assert table.state.bout.limit == 5


def test_d18_of_a_team_the_first_after_the_last_dealer_deals():
    table = durak(["", "", "9C", "8C"], leader=2, teams=True, deals=2)
    assert (table.play("2 attack 9C", "3 take").state.dealer, table.next_dealer) == (1, 3)


def test_d18_after_a_draw_the_deal_moves_left_and_the_lowest_trump_leads():
    table = durak(["", "7C", "8C"], leader=1, deals=2).play("1 attack 7C", "2 beat 7C 8C")
    assert (table.state.dealer, table.next_dealer) == (0, 1)
    assert table.deal(LOWEST_TRUMP_AT_1, "AS").waiting == (1,)


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [
        ((1, 0, 1), ((1, 1, 1), ())),
        ((1, 0, 0), ((2, 2, 1), (0, 1))),
        ((0, 1, 1), ((1, 3, 2), (1,))),
    ],
)
def test_d18_g8_the_highest_scores_lose_unless_all_are_equal(scores, outcome):
    table = durak(["9C", "8C", ""], deals=sum(scores) + 1)
    table.state = replace(table.state, deal=sum(scores), scores=scores)
    assert table.play("0 attack 9C", "1 take").outcome == outcome


def test_g8_places_in_one_deal_follow_the_order_of_going_out():
    table = durak(["7C", "8C", "9D", "6H"]).play("0 attack 7C", "1 beat 7C 8C")
    assert table.play("2 attack 9D", "3 take").outcome == ((1, 1, 3, 4), (3,))


@pytest.mark.parametrize(
    ("seat", "places"), [(0, (4, 2, 2, 1)), (1, (2, 4, 2, 1)), (2, (2, 2, 4, 1))]
)
def test_g6_g8_any_seat_in_play_may_resign_in_the_middle_of_a_bout(seat, places):
    table = durak(["JC", "QC 9D", "6H", ""]).play("0 attack JC")
    assert "resign" not in table.legal(seat)
    assert table.refusal("3 resign") is Reason.NOT_YOUR_TURN
    table.play(f"{seat} resign")
    assert (table.outcome, table.waiting, table.legal(1)) == ((places, (seat,)), (), set())
    assert (table.state.deal_over, any(table.state.scores)) == (False, False)


def test_g6_a_seat_resigns_for_its_whole_team():
    assert durak(["7C", "8C", "9C", "TC"], teams=True).play("2 resign").outcome == ((2, 1), (0,))
