"""What the terminal says of a table that never started."""

from kozyr.cli.terminal.timeline import timeline
from kozyr.match.encoder.updates import update_for
from kozyr.match.views.summary import summary
from tests.support.log_builder import LogBuilder
from tests.support.sample_matches import HONEST


def told(builder):
    updates = [update_for(version, 0, now=0) for version in builder.versions]
    return [line.text for line in timeline(summary(builder.match), updates, [])]


def test_a_decline_a_new_host_and_a_closing_are_told():
    assert told(HONEST["declined-and-closed"]())[-3:] == [
        "dima declines.",
        "ann leaves. boris is the host now.",
        "The match is aborted: boris left, and the table closed.",
    ]


def test_the_reason_of_a_plain_abort_is_quoted():
    last = told(LogBuilder().abort("boris declined"))[-1]
    assert last == 'The match is aborted: "boris declined".'
