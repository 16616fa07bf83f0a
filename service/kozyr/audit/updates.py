"""What a viewer should have been sent, to compare with what it was sent."""

from collections.abc import Iterable, Iterator

from kozyr.match.encoder.updates import update_for
from kozyr.match.old_entries import drop_cause
from kozyr.match.views.updates import viewer_for
from kozyr.record.export import versions_of
from kozyr.v1.log_pb2 import Entry
from kozyr.v1.match_pb2 import Update


def updates_for(entries: Iterable[Entry], player: str) -> Iterator[Update]:
    """A verified match from version 1 on, as `comparable` updates.

    A player who has no seat at some version gets a spectator's.
    """
    for version in versions_of(entries):
        yield comparable(update_for(version, viewer_for(version.match, player), now=0))


def comparable(update: Update) -> Update:
    """A copy without the fields that depend on when and by whom it was asked for."""
    copy = Update()
    copy.CopyFrom(update)
    copy.ClearField("match")
    copy.ClearField("server_time")
    copy.ClearField("stand_in_deadline")  # an older server does not send it
    for event in copy.events:  # nor these, where they are not in the log
        drop_cause(event.ended)
        if event.left.declined:
            event.left.declined = False
    return copy
