"""The types of feed event, their cursors, and their form as CloudEvents."""

import json
import re

from google.protobuf.json_format import MessageToDict
from sqlalchemy import Connection

from kozyr.core.refusals import Reason, Refusal
from kozyr.features.feed import tables
from kozyr.match.fields import invalid
from kozyr.match.old_entries import bring_up_to_date
from kozyr.store.log.expiry import expired_up_to
from kozyr.v1.feed_pb2 import FeedEvent

TYPES = (
    CREATED := "kozyr.match.created",
    "kozyr.match.player_invited",
    "kozyr.match.seat_taken",
    SEAT_LEFT := "kozyr.match.seat_left",
    "kozyr.match.seats_locked",
    STARTED := "kozyr.match.started",
    AWAITED := "kozyr.match.player_awaited",
    "kozyr.match.player_out",
    "kozyr.match.player_ejected",
    "kozyr.match.deal_scored",
    FINISHED := "kozyr.match.finished",
    ABORTED := "kozyr.match.aborted",
    VOIDED := "kozyr.match.voided",
    SUSPENDED := "kozyr.player.suspended",
    REINSTATED := "kozyr.player.reinstated",
    ERASED := "kozyr.player.erased",
    REPORTED := "kozyr.player.reported",
    ENTRY_GRANTED := "kozyr.entry.granted",
    ENTRY_USED := "kozyr.entry.used",
    ENTRY_RELEASED := "kozyr.entry.released",
    TOURNAMENT_CREATED := "kozyr.tournament.created",
    TOURNAMENT_STARTED := "kozyr.tournament.started",
    TOURNAMENT_FINISHED := "kozyr.tournament.finished",
    TOURNAMENT_CANCELLED := "kozyr.tournament.cancelled",
    tables.RESTORED,
)


def position_of(cursor: str) -> int | None:
    if not cursor:
        return None
    if not re.fullmatch("[0-9]{1,18}", cursor):
        raise invalid("after_cursor", "is not the cursor of an event")
    return int(cursor)


def head_past(connection: Connection, tenant: str, position: int) -> int:
    """The feed's head. A reader whose cursor is not in the feed would silently miss events."""
    head = tables.head_of(connection, tenant)
    if position > head:
        sentence = "The feed ends at {head}, and has not reached {cursor}"
        raise Refusal(Reason.CURSOR_NOT_FOUND, sentence, cursor=position, head=head)
    if require_not_expired(connection, tenant, position) < position:
        (event,) = tables.events_after(connection, tenant, position - 1, limit=1)
        # The position just before a restore's event was never used, and is a way to ask for it.
        if int(event.cursor) > position + 1:
            raise Refusal(
                Reason.CURSOR_NOT_FOUND,
                "The database was restored, and the event at {cursor} is lost. "
                "Go on from {last_cursor}, the last that survived",
                cursor=position,
                last_cursor=event.restore.last_cursor,
            )
    return head


def require_not_expired(connection: Connection, tenant: str, position: int) -> int:
    """Gives the position up to which the feed has expired."""
    if position < (expired := expired_up_to(connection, tenant)):
        sentence = "The events up to {last_cursor} have expired. Go on from there"
        raise Refusal(Reason.CURSOR_EXPIRED, sentence, last_cursor=expired)
    return expired


def events_to_send(connection: Connection, tenant: str, after: int, limit: int) -> list[FeedEvent]:
    """Each result has its cause, whichever release stored it."""
    events = tables.events_after(connection, tenant, after, limit)
    if not events or int(events[0].cursor) != after + 1:
        require_not_expired(connection, tenant, after)
    for event in events:
        bring_up_to_date(event.match, None if event.type == VOIDED else event.actor)
    return events


def cloud_event(event: FeedEvent, **extensions: str) -> str:
    """CloudEvents 1.0 in its JSON format, as one line of ASCII."""
    subjects = [event.match.match_id, event.tournament.tournament_id, event.entry.hold_id]
    subjects += [event.player_id, event.report_id]
    envelope = {
        "specversion": "1.0",
        "id": event.cursor,
        "source": f"/kozyr/{event.tenant}",
        "type": event.type,
        "subject": next(filter(None, subjects), event.tenant),
        "time": event.time.ToJsonString(),
        "datacontenttype": "application/json",
        **extensions,
    }
    data = MessageToDict(event, always_print_fields_with_no_presence=True)
    if "match" in data:  # a map has no order of its own, and a redelivery should be the same bytes
        data["match"]["labels"] = dict(sorted(event.match.labels.items()))
        if settings := data["match"].get("settings"):
            settings["publicLabels"] = dict(sorted(event.match.settings.public_labels.items()))
    if "tournament" in data:
        labels = event.tournament.terms.public_labels
        data["tournament"]["terms"]["publicLabels"] = dict(sorted(labels.items()))
    return json.dumps(envelope | {"data": data}, separators=(",", ":"))
