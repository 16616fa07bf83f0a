"""K1 to K12. Spades are trump."""

from itertools import combinations, permutations, product

import pytest
from msgspec.structs import replace

from kozyr.core.cards import deck_from, without
from kozyr.core.refusals import Reason
from kozyr.core.seats import SPECTATOR
from kozyr.games.kozel import KOZEL
from kozyr.games.kozel.model import DealScored, Discarded, Drew, Options
from tests.support.tabletop import Tabletop, kozel, written

LADDER = "6789JQKTA"
PLAIN, HAMMER, SECOND_HAMMER = "6C 7C 8D 9H", "7S 8S 9S JS", "QS KS TS AS"


def beats(card, target):
    if card[1] == target[1]:
        return LADDER.index(card[0]) > LADDER.index(target[0])
    return card[1] == "S"


def test_g3_k1_the_ten_ranks_between_the_king_and_the_ace():
    for target, card in permutations([rank + suit for rank in LADDER for suit in "HDS"], 2):
        table = kozel([target, card]).play(f"0 lead {target}")
        expected = None if beats(card, target) else Reason.DOES_NOT_BEAT
        assert table.refusal(f"1 beat {card}") is expected


@pytest.mark.parametrize("seats", range(2, 10))
def test_k1_sixes_are_left_out_so_that_the_cards_come_out_even(seats):
    left_out = written(without(deck_from(6), KOZEL.deck(Options(), seats)))
    assert left_out == {5: "6C", 7: "6C", 8: "6C 6D 6H 6S"}.get(seats, "")


def test_k1_two_to_nine_play_and_teams_need_four_six_or_eight():
    assert list(KOZEL.seat_counts(Options())) == [2, 3, 4, 5, 6, 7, 8, 9]
    assert list(KOZEL.seat_counts(Options(teams=True))) == [4, 6, 8]


def test_g4_k2_the_shown_card_stays_where_it_was_in_the_stock():
    deck = KOZEL.deck(Options(), 2)
    deal = KOZEL.deal(deck, 2, 0, lambda size: size - 3)
    assert list(map(written, deal.hands)) == ["7C 9C JC KC", "6C 8C TC QC"]
    assert (deal.stock, str(deal.trump)) == (deck[8:], "QS")


@pytest.mark.parametrize("seats", [8, 9])
def test_k2_with_no_stock_the_dealers_last_card_is_shown(seats):
    deal = KOZEL.deal(KOZEL.deck(Options(), seats), seats, 3, None)
    assert (deal.stock, str(deal.trump), deal.trump in deal.hands[3]) == ((), "AS", True)


def test_k3_k8_the_dealer_leads_first_and_then_each_tricks_winner():
    table = Tabletop("kozel", 2).deal([PLAIN, "JC QD KH AH"], "6S", dealer=1)
    assert table.waiting == (1,)
    assert table.play("1 lead KH", "0 discard 9H").waiting == (1,)


@pytest.mark.parametrize(("hammer", "leader"), [("first_trick", 0), ("any_trick", 0), ("off", 1)])
def test_k4_a_hammer_takes_the_first_lead_unless_it_is_off(hammer, leader):
    table = Tabletop("kozel", 2, hammer=hammer).deal([HAMMER, PLAIN], "6S", dealer=1)
    assert table.waiting == (leader,)


@pytest.mark.parametrize(("hammer", "leader"), [("first_trick", 0), ("any_trick", 1), ("off", 0)])
def test_k4_a_later_hammer_counts_only_with_any_trick(hammer, leader):
    assert kozel([PLAIN, HAMMER], hammer=hammer).waiting == (leader,)
    table = Tabletop("kozel", 2, hammer=hammer).deal(["7C 8C 9C AD", "6D 7S 8S 9S"], "6S", dealer=0)
    drawn_next = table.state.stock[:1] + table.state.stock[:0:-1]
    table.state = replace(table.state, stock=drawn_next)
    assert table.play("0 lead AD", "1 discard 6D").waiting == (leader,)


def test_k4_the_first_hammer_from_the_due_leader_must_lead_all_four():
    table = Tabletop("kozel", 3).deal([SECOND_HAMMER, PLAIN, HAMMER], "6S", dealer=1)
    assert (table.waiting, table.legal(2)) == ((2,), {f"lead {HAMMER}"})
    assert table.refusal("2 lead 7S 8S 9S") is Reason.WRONG_CARD_COUNT


def test_k4_a_due_leader_with_a_hammer_leads_freely_and_shows_nothing():
    table = Tabletop("kozel", 2).deal([SECOND_HAMMER, HAMMER], "6S", dealer=1)
    assert (table.waiting, len(table.legal(1)), table.view(0).detail.hammer) == ((1,), 15, False)


def test_k5_a_lead_is_of_one_suit_and_never_of_one_rank():
    table = kozel(["JC JD QD JH", PLAIN])
    assert table.legal(0) == {"lead JC", "lead JD", "lead QD", "lead JH", "lead JD QD"}
    for cards in ("JC JD", "JC JD JH", "JD QD JH"):
        assert table.refusal(f"0 lead {cards}") is Reason.MIXED_SUITS


def test_k6_each_other_seat_answers_once_clockwise_with_as_many_cards():
    table = kozel([PLAIN, "JC QC KD AD", "JH QH KH AH"], leader=1).play("1 lead JC QC")
    assert table.refusal("0 discard 6C 7C") is table.refusal("1 lead KD") is Reason.NOT_YOUR_TURN
    for move in ("2 discard JH", "2 discard JH QH KH", "2 beat AH"):
        assert table.refusal(move) is Reason.WRONG_CARD_COUNT
    assert table.play("2 discard JH QH").waiting == (0,)


def test_k7_a_beat_needs_some_pairing_in_which_every_card_beats():
    for led, held in product(
        ["8H KH", "JH QH TH", "8S KS"], combinations(["7H", "9H", "AH", "AD", "7S", "9S", "TS"], 4)
    ):
        best = led.split()
        spare = ["6C", "7C"][: 4 - len(best)]
        table = kozel([" ".join(best + spare), " ".join(held)]).play(f"0 lead {led}")
        for cards in combinations(held, len(best)):
            fits = any(all(map(beats, laid, best)) for laid in permutations(cards))
            assert table.refusal(f"1 beat {' '.join(cards)}") is (
                None if fits else Reason.DOES_NOT_BEAT
            )
            assert fits == any(set(move.split()) == {"beat", *cards} for move in table.legal(1))


def test_k7_it_is_the_best_cards_that_must_be_beaten_not_the_last_or_the_led():
    table = kozel(["8D 6C", "QD 7C", "6D 8C", "JD KD"]).play("0 lead 8D", "1 beat QD")
    table.play("2 discard 6D")
    assert (table.refusal("3 beat JD"), table.refusal("3 beat KD")) == (Reason.DOES_NOT_BEAT, None)


def test_k7_k8_a_seat_may_hold_back_or_beat_its_partner_and_the_side_gets_every_card():
    table = kozel(["8D 6C", "AD 7C", "9D 8C", "TH 9C"], teams=True)
    table.play("0 lead 8D", "1 discard AD", "2 beat 9D", "3 discard TH")
    assert (table.waiting, list(map(written, table.state.piles))) == ((2,), ["8D 9D AD TH", ""])


def test_k7_nobody_else_sees_a_discard_or_a_total_until_the_scoring():
    table = kozel(["8D 6C", "AD 7C"]).play("0 lead 8D", "1 discard AD")
    assert written(table.seen(1, Discarded)[0].cards) == "AD"
    assert table.seen(0, Discarded) == table.seen(SPECTATOR, Discarded) == [Discarded(1, 1, ())]
    assert table.view(0).detail.piles == table.view(0).detail.points == ()
    table.play("0 lead 6C", "1 beat 7C")
    assert written(table.seen(SPECTATOR, DealScored)[0].piles[0]) == "8D AD"


def test_k9_seats_draw_one_card_at_a_time_from_the_winner():
    table = kozel([PLAIN, "JC QC KD AD"], stock="6H 7H 8H TH JH QH")
    table.play("0 lead 6C 7C", "1 beat JC QC")
    assert (table.hand(0), table.hand(1)) == ("8D 7H 9H TH", "KD AD 6H 8H")
    assert [list(map(written, drew.cards)) for drew in table.seen(0, Drew)] == [["7H TH", ""]]
    table.play("1 lead KD AD", "0 discard 8D 7H")
    assert (table.hand(0), table.hand(1)) == ("9H TH QH", "6H 8H JH")


def scored(piles, scores=(), **rules):
    """Seat 0 wins a last trick that is worth nothing."""
    hands = ["9H", "8H", "7H", "6H"][: 4 if rules.get("teams") else len(piles)]
    table = kozel(hands, piles=piles, scores=scores, **rules).play("0 lead 9H")
    return table.play(*(f"{seat} discard {hands[seat]}" for seat in range(1, len(hands))))


def test_k10_the_cards_are_worth_120_points():
    for card, points in {"AC": 11, "TC": 10, "KC": 4, "QC": 3, "JC": 2, "9C": 0, "6C": 0}.items():
        assert KOZEL.points(scored([card, ""]).state) == (points, 0)


FIFTY, HALF = "AC AD AH AS KC JC", "AC AD TC TD KC KD QC QD JC JD"
OTHER_HALF = HALF.replace("C", "H").replace("D", "S")


@pytest.mark.parametrize(
    ("piles", "rules", "penalties"),
    [
        ([HALF, OTHER_HALF], {}, (0, 0)),
        ([f"{HALF} JH", OTHER_HALF.replace("JH", "")], {}, (0, 2)),
        ([HALF, "AH TH TS"], {}, (0, 2)),
        ([HALF, "AH AS KH KS"], {}, (0, 4)),
        ([HALF, "JH"], {"teams": True}, (0, 4)),
        ([FIFTY, "TC TD TH TS", "KD KH KS QC QD QH QS JD JH JS"], {}, (0, 2, 4)),
        (["AC", "AD", "JH"], {}, (0, 0, 4)),
        ([HALF, "7C 8C", ""], {}, (0, 6, 6)),
        ([HALF, "7C 8C", ""], {"six_for": "no_tricks"}, (0, 4, 6)),
        (["", HALF], {"six_for": "no_tricks"}, (4, 0)),
    ],
)
def test_k10_penalties(piles, rules, penalties):
    assert scored(piles, **rules).state.scores == penalties


@pytest.mark.parametrize(
    ("tie", "earlier", "penalties"),
    [
        ("double", [["AC", "AD", "AH"]], (0, 8, 12)),
        ("double", [["AC", "AD", "AH"]] * 2, (0, 8, 12)),
        ("double", [["AC", "AD", "AH"], ["AC", "AD", "JH"]], (0, 4, 6)),
        ("double", [["AC", "AD", "JH"]], (0, 4, 6)),
        ("nothing", [["AC", "AD", "AH"]], (0, 4, 6)),
    ],
)
def test_k11_penalties_double_once_after_a_deal_in_which_all_tied(tie, earlier, penalties):
    table = Tabletop("kozel", 3, tie=tie, penalty_limit=60)
    for piles in [*earlier, [HALF, "JH", ""]]:
        table.set_up(["9H", "8H", "7H"], "6S", piles=piles)
        table.play("0 lead 9H", "1 discard 8H", "2 discard 7H")
    assert table.seen(0, DealScored)[0].penalties == penalties


@pytest.mark.parametrize(
    ("scores", "limit", "outcome"),
    [
        ([0, 7, 5], 12, None),
        ([0, 8, 5], 12, ((1, 3, 2), (1,))),
        ([11, 8, 7], 12, ((1, 2, 3), (1, 2))),
        ([0, 0, 0], 2, ((1, 2, 3), (1, 2))),
        ([4, 0, 54], 60, ((1, 1, 3), (2,))),
    ],
)
def test_k12_g8_every_side_at_the_limit_is_a_goat(scores, limit, outcome):
    assert scored([HALF, "JH", ""], scores, penalty_limit=limit).outcome == outcome


def test_k12_the_winner_of_the_last_trick_deals_next():
    table = kozel(["7H", "8H", "6D"]).play("0 lead 7H", "1 beat 8H", "2 discard 6D")
    assert (table.state.deal_over, table.next_dealer) == (True, 1)


def test_g6_g8_a_side_that_resigns_is_last_whatever_its_score():
    table = kozel(["7H", "8H", "6D"], scores=[6, 4, 0]).play("0 lead 7H", "2 resign")
    assert (table.outcome, table.state.scores) == (((2, 1, 3), (2,)), (6, 4, 0))
    assert KOZEL.points(table.state) is None
