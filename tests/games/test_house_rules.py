"""The options that go beyond the classic games."""

import pytest
from msgspec.structs import replace

from kozyr.core.moves import MOST_MOVES
from kozyr.core.refusals import Reason, Refusal
from kozyr.games import DURAK, GAMES, KOZEL
from kozyr.games.wire import encode_rules
from tests.support.tabletop import Tabletop, durak, kozel

SHOWING = {"transfer": True, "show_transfer": True}


@pytest.mark.parametrize(
    ("game", "seats", "rules", "says"),
    [
        ("durak", 2, {"show_transfer": True}, "show_transfer needs transfer"),
        ("durak", 2, {"transfer_from": "second_bout"}, "transfer_from needs transfer"),
        ("kozel", 2, {"molodka": True, "hammer": "off"}, "molodka needs a hammer"),
        ("kozel", 8, {"shokha": True}, "7 or 9 seats, not 8"),
    ],
)
def test_options_that_do_not_go_together_are_refused(game, seats, rules, says):
    with pytest.raises(Refusal, match=says):
        Tabletop(game, seats, **rules)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_house_rule_is_stated_and_needs_new_rules_only_when_it_is_on(game):
    classic = game.make_options({})
    stated = {
        field.name for field, _ in getattr(encode_rules(game, classic), game.name).ListFields()
    }
    assert stated.isdisjoint(game.house_rules)
    assert game.rules_version_for(classic) == 1
    for name in game.house_rules:
        options = game.make_options({name: game.option_values[name][1]})
        assert name in game.stated_options(options)
        assert game.rules_version_for(options) == game.rules_version == 2


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_preset_can_be_played(game):
    for preset in game.presets.values():
        assert game.seat_counts(game.make_options(preset))


def test_d12_with_teams_a_transfer_goes_to_the_next_opponent():
    table = durak(["7C 8D", "7D 9D", "TC JC", "QC KC"], teams=True, transfer=True)
    bout = table.play("0 attack 7C", "1 transfer 7D").state.bout
    assert (bout.leader, bout.defender) == (1, 2)
    assert DURAK.rules_version_for(table.options) == 2


def test_d12_second_bout_opens_transfers_after_the_first():
    table = Tabletop("durak", 2, transfer=True, transfer_from="second_bout")
    table.deal(["7C 8D 9H TH QH 6S", "7D 8C 9D JH KH AH"], "AS")
    assert table.play("0 attack 7C").refusal("1 transfer 7D") is Reason.MOVE_NOT_ALLOWED
    table.play("1 beat 7C 8C", "0 pass", "1 attack 9D")
    assert "transfer 9H" in table.legal(0)


def test_d19_a_shown_trump_stays_in_the_hand_and_serves_once():
    table = durak(["7C 7H 8D 9H", "7S 7D 9D JH"], **SHOWING).play("0 attack 7C")
    assert table.refusal("1 show 7D") is Reason.CANNOT_SHOW
    assert table.refusal("1 show 9D") is Reason.RANK_NOT_ON_TABLE
    assert table.refusal("1 show 8S") is Reason.CARD_NOT_HELD
    table.play("1 show 7S")
    assert (table.waiting, len(table.state.bout.attacks)) == ((0,), 1)
    assert "7S" in table.hand(1)
    assert table.play("0 transfer 7H").refusal("1 show 7S") is Reason.CANNOT_SHOW


def test_d19_a_show_is_refused_past_the_new_limit():
    table = durak(["7C 7H 8D", "7S 9D JH"], **SHOWING).play("0 attack 7C 7H")
    assert table.refusal("1 show 7S") is Reason.TOO_MANY_CARDS


@pytest.mark.parametrize(
    ("rules", "first", "later"),
    [({"cap": "none"}, 5, 8), ({"cap": "none", "first_bout": "six"}, 6, 8), ({}, 5, 6)],
)
def test_d5_without_a_cap_the_defender_s_hand_is_the_limit(rules, first, later):
    table = Tabletop("durak", 2, **rules).deal(["6C 6D 6H 6S 7D 7H", "7C 8C 9C TC JC QC"], "AS")
    assert table.state.bout.limit == first
    assert durak(["6C", "7C 8C 9C TC JC QC KC AC"], **rules).state.bout.limit == later


def test_too_many_moves_to_list_are_refused_while_the_compact_form_stays_small():
    thrower = " ".join(rank + suit for rank in "23456" for suit in "CDHS")
    defender = " ".join(rank + suit for rank in "789TJQK" for suit in "CDHS")
    table = durak([thrower, defender], deck=52, cap="none", first_bout="six")
    for low, high in zip("23456", "789TJ", strict=True):
        state = table.state
        attacks = (*state.bout.attacks, *[c for c in state.hands[0] if str(c) == f"{low}C"])
        defences = (*state.bout.defences, *[c for c in state.hands[1] if str(c) == f"{high}C"])
        hands = tuple(tuple(c for c in hand if c not in attacks + defences) for hand in state.hands)
        bout = replace(state.bout, attacks=attacks, defences=defences)
        table.state = replace(state, hands=hands, bout=bout)

    (choice,) = DURAK.legal(table.state, 0).attack
    assert len(choice.cards) == 15
    with pytest.raises(Refusal, match=f"more than {MOST_MOVES} legal moves"):
        DURAK.legal_moves(table.state, 0)


@pytest.mark.parametrize(("no_draws", "outcome"), [(False, ((1, 1), ())), (True, ((1, 2), (1,)))])
def test_d16_g8_with_no_draws_the_last_defender_is_the_fool(no_draws, outcome):
    table = durak(["6C", "7C"], no_draws=no_draws).play("0 attack 6C", "1 beat 6C 7C")
    assert table.outcome == outcome


@pytest.mark.parametrize(
    ("next_lead", "leader"), [("after_fool", 0), ("at_fool", 1), ("lowest_trump", 2)]
)
def test_d18_next_lead_names_who_leads_after_seat_2_was_the_fool(next_lead, leader):
    table = durak(["6C", "7C", "8D 9D"], deals=2, next_lead=next_lead)
    table.play("0 attack 6C", "1 beat 6C 7C")
    table.deal(["6C 7C 8C 9C TC JC", "6D 7D 8D 9D TD JD", "6S 7H 8H 9H TH JH"], "AS")
    assert table.waiting == (leader,)


@pytest.mark.parametrize(
    ("last_hand", "molodka", "leader"),
    [("6H 7H 8H 9C", False, 0), ("6H 7H 8H 9C", True, 1), ("7S 8S 9S JS", True, 2)],
)
def test_k4_a_molodka_takes_the_lead_unless_somebody_has_four_trumps(last_hand, molodka, leader):
    table = kozel(["6C 7C 8C AH", "6D 7D 8D 9D", last_hand], molodka=molodka, hammer="any_trick")
    assert table.waiting == (leader,)
    assert (len(table.legal(leader)) == 1) == (leader != 0)


def test_k5_cards_of_one_rank_are_a_lead():
    hands = ["TC TD 7C", "6H 7H 8H"]
    assert kozel(hands).refusal("0 lead TC TD") is Reason.MIXED_SUITS
    table = kozel(hands, leads="suit_or_rank")
    assert table.legal(0) - kozel(hands).legal(0) == {"lead TC TD"}
    assert table.refusal("0 lead TC TD 7C") is Reason.MIXED_SUITS


def test_k13_the_shokha_beats_all_and_nothing_beats_it():
    table = kozel(["AH 7C", "6S 8C"], trump="6H", shokha=True).play("0 lead AH")
    assert "beat 6S" in table.legal(1)
    table = kozel(["6S 7C", "AH AS"], trump="6H", shokha=True).play("0 lead 6S")
    assert table.legal(1) == {"discard AH", "discard AS"}


def test_k13_the_shokha_joins_one_suit_and_a_timeout_keeps_it():
    table = kozel(["6S 7C 8C 9D", "7H 8H 9H JD"], trump="6H", shokha=True)
    assert table.refusal("0 lead 6S 7C 8C") is None
    assert table.refusal("0 lead 6S 7C 9D") is Reason.MIXED_SUITS
    assert str(KOZEL.timeout_move(table.state, 0)) == "0 lead 7C"
