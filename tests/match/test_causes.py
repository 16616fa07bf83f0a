"""A result says why the match ended, and whom that concerns."""

import pytest

from kozyr.audit.verify import verify
from kozyr.match.causes import cause_name
from kozyr.match.encoder.updates import update_for
from kozyr.match.old_entries import drop_cause, stored_summary
from kozyr.match.views.summary import summary
from kozyr.v1.log_pb2 import Command, EntryBody
from kozyr.v1.settings_pb2 import SeatPlan
from tests.support.log_builder import PLATFORM_ACTOR, PUBLIC_KEYS, LogBuilder, export_record, forge
from tests.support.sample_matches import HONEST

MATCHES = HONEST | {
    "absent": lambda: LogBuilder(plans=[SeatPlan(player_id="eva")]).run_out_of_time(),
    "abandoned": lambda: LogBuilder().fill().run_out_of_time(),
    "ejected": lambda: (
        LogBuilder().fill().send(PLATFORM_ACTOR, eject=Command.Eject(player_id="ann", reason="Bot"))
    ),
}
ORDINARY = [
    ("durak", "played_out", []),
    ("kozel-five-seats", "resigned", ["clara"]),
    ("seats-closed-up", "resigned", ["boris"]),
    ("quitter", "resigned", ["boris"]),
    ("forfeit", "timed_out", None),
    ("ejected", "ejected", ["ann"]),
    ("nobody-came", "aborted", []),
    ("absent", "never_started", ["eva"]),
    ("abandoned", "abandoned", None),
]


@pytest.mark.parametrize(("name", "cause", "players"), ORDINARY)
def test_an_ordinary_cause_is_shown_but_not_logged(name, cause, players):
    *_, before, last = MATCHES[name]().versions
    if players is None:
        players = [before.match.chairs[seat].player for seat in before.match.waiting_on]
    result = last.match.result

    assert (cause_name(result), result.player_ids) == (cause, players)
    assert update_for(last, 0, now=0).events[-1].ended == result
    logged = EntryBody.FromString(last.body).events[-1].ended
    assert (logged.cause, logged.player_ids) == (0, [])


@pytest.mark.parametrize("name", [name for name, _, _ in ORDINARY])
def test_a_summary_that_was_stored_without_its_cause_gets_the_same(name):
    match = MATCHES[name]().match
    stored = summary(match)
    drop_cause(stored.result)
    assert stored_summary(stored.SerializeToString()) == summary(match)


def test_such_a_summary_does_not_guess_which_partner_resigned():
    stored = summary(HONEST["kozel-no-stock"]().match)
    drop_cause(stored.result)
    result = stored_summary(stored.SerializeToString()).result
    assert (cause_name(result), result.player_ids) == ("resigned", [])


def test_a_decline_a_new_host_and_a_closing_are_logged_as_such():
    builder = HONEST["declined-and-closed"]()
    declined, handed_on, closed = (EntryBody.FromString(e.body) for e in builder.entries[-3:])

    assert (declined.actor.subject, declined.events[0].left.declined) == ("dima", True)
    assert handed_on.events[1].host_changed.player_id == "boris"
    result = closed.events[0].ended
    assert (cause_name(result), result.player_ids) == ("host_left", ["boris"])
    assert 'cause = "host_left"' in builder.export()


def test_the_verifier_refuses_a_cause_that_the_command_does_not_have():
    def blame_boris(bodies):
        result = bodies[-1].events[0].ended
        result.cause, result.player_ids[:] = "CAUSE_DECLINED", ["boris"]

    forged = forge(LogBuilder().join("boris").abort().entries, blame_boris)
    failure = verify(export_record(forged, PUBLIC_KEYS)).failure
    assert (failure.name, failure.entry) == ("moves", 3)
