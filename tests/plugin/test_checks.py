"""The test kit passes sound games, and each of its checks finds a planted fault."""

from dataclasses import dataclass, replace
from itertools import count

import high_card
import pytest

from kozyr.plugin import Choice, Event, GameFault, check_rules, deal_at_random, deck_from
from tests.plugin.games import BURY, GUIDE, Buries, Counts, Draws, consequence, evolve, turn


def test_sound_games_pass():
    GUIDE.test_duel()
    check_rules(high_card.RULES)
    check_rules(BURY, matches=3)


@dataclass(frozen=True)
class Fines(Event):
    points: int = 0


def then(change):
    """An `evolve` that does something more."""
    return {"evolve": lambda table, event: change(evolve(table, event), event)}


def ending_with(event):
    return lambda table: event if type(found := consequence(table)) is Counts else found


def offering(cards, verb="bury"):
    return {"choices": lambda table, seat: {verb: Choice(cards(table, seat), 1, 1)}}


def doubled(seen, unseen):
    return deal_at_random(seen, unseen[:1] * len(unseen))


CALLS = count()
PUBLIC_DRAWS = {"secret_events": (Buries,), "other_events": (Draws,)}
FAULTS = {
    "leaks: Draws tells a spectator": PUBLIC_DRAWS,
    "leaks: Buries tells a spectator": {"secret_events": (Draws,)},
    "leaks: after Buries, the notes": then(
        lambda table, _: table.replace(notes=table.stock[0].rank)
    ),
    "leaks: the turn depends": {"turn": lambda table: table.stock[0].rank % 2},
    "leaks: the choices of seat": offering(
        lambda table, seat: table.hands[seat][: 1 + table.stock[0].rank % 3]
    ),
    "replay: the same table gives different": offering(
        lambda table, seat: table.hands[seat][next(CALLS) % 2 :]
    ),
    "replay: the same table has different": {"consequence": lambda table: Counts(next(CALLS) % 2)},
    "replay: Buries leads to another": then(lambda table, _: table.replace(notes=next(CALLS))),
    "replay: Fines leads to another": {
        "consequence": ending_with(Fines(0, points=5)),
        "deal_end": Fines,
        **then(lambda table, event: table.add_score(0, getattr(event, "points", 0))),
    },
    "replay: Draws is missing": {"secret_events": (Buries,)},
    "replay: Counts names seat -1": {"consequence": ending_with(Counts(-1))},
    "replay: the table holds something": then(lambda table, _: table.replace(notes=[])),
    "replay: evolve returns None": {"evolve": lambda table, event: None},
    "endings: the match has not ended": {"is_over": lambda table: False},
    "endings: the match has not ended after 100": {"consequence": lambda table: Buries(0)},
    "endings: a deal ends before": {"consequence": lambda table: Counts(0)},
    "endings: the turn is with seat 2": {"turn": lambda table: turn(table) + 1},
    "endings: seat 0 has the turn and no move": offering(lambda table, seat: ()),
    'endings: "burn" is offered': offering(lambda table, seat: table.hands[seat], "burn"),
    "endings: the scores": then(lambda table, _: table.add_score(0, -1)),
    "cards: in two places": then(lambda table, event: table.replace(face_up=event.cards)),
    "cards: in two places, or not in the deck: 2♣": then(
        lambda table, _: table.replace(face_up=deck_from(2)[:1])
    ),
    "bot: deal_unseen doubles": {"deal_unseen": doubled},
    "bot: deal_unseen gives a table": {"deal_unseen": lambda seen, unseen: seen.table},
}


@pytest.mark.parametrize("finding", FAULTS)
def test_a_planted_fault_is_found(finding):
    with pytest.raises(GameFault) as found:
        check_rules(replace(BURY, **FAULTS[finding]), most_events=100)
    assert str(found.value).startswith(finding)
    assert found.value.check == finding.partition(":")[0]


def test_an_event_that_is_meant_to_reveal_is_no_leak():
    check_rules(replace(BURY, **PUBLIC_DRAWS, deal_unseen=None), matches=1, reveals=[Draws])


def test_a_check_of_no_matches_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        check_rules(BURY, matches=0)
