"""A match's versions and its incidents as one list, in words."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from kozyr.cli.terminal.drawing import Drawing, seating_news, why_aborted
from kozyr.core.text import counted, printable
from kozyr.match.model import PLATFORM
from kozyr.match.times import SECOND, milliseconds
from kozyr.match.version import envelope_in
from kozyr.v1.incident_pb2 import Incident
from kozyr.v1.log_pb2 import Entry, EntryBody
from kozyr.v1.match_pb2 import Match, Update


class TimelineRow(NamedTuple):
    time: int
    version: int | None  # None for an incident
    deadline: int | None  # the one that was running
    text: str


def clock_time(time: int) -> str:
    return f"{datetime.fromtimestamp(time // SECOND, UTC):%H:%M:%S}.{time % SECOND:03}"


def timeline(
    match: Match,
    updates: Sequence[Update],
    incidents: Sequence[Incident],
    log: Sequence[Entry] = (),
) -> list[TimelineRow]:
    players = [seat.player_id for seat in match.seats]
    drawing = Drawing(match.settings.rules, players) if match.HasField("start_time") else None
    rows = [
        TimelineRow(
            milliseconds(update.time), update.version, None, " ".join(_told(update, drawing))
        )
        for update in updates
    ]
    for at, entry in enumerate(log[: len(rows)]):
        actor, command, _ = envelope_in(EntryBody.FromString(entry.body))
        if actor.role == PLATFORM and command.HasField("play"):
            said = f"The platform {printable(actor.subject)} sends a move:"
            rows[at] = rows[at]._replace(text=f"{said} {rows[at].text}")
    rows += [
        TimelineRow(milliseconds(each.time), None, None, _incident(each)) for each in incidents
    ]
    # An incident of the same millisecond as a version comes after it.
    rows.sort(key=lambda row: row.time)
    return list(_with_deadlines(rows, updates))


def _with_deadlines(
    rows: Sequence[TimelineRow], updates: Sequence[Update]
) -> Iterator[TimelineRow]:
    """A wait that began again had no deadline that counted."""
    extended = {u.version for u in updates for e in u.events if e.HasField("deadline_extended")}
    deadline = None
    for row in rows:
        yield row._replace(deadline=deadline)
        if row.version is None:
            continue
        if row.version + 1 in extended:
            deadline = None
        elif (update := updates[row.version - 1]).HasField("turn"):
            deadline = milliseconds(update.turn.deadline)


def _told(update: Update, drawing: Drawing | None) -> Iterator[str]:
    for event in update.events:
        match event.WhichOneof("kind"):
            case "created":
                yield "The match is created."
            case "ended" if drawing is None:
                yield f"The match is aborted{why_aborted(event.ended)}"
            case "voided":
                yield f"The result is voided: {printable(event.voided.reason)}"
            case "deadline_extended":
                yield "The wait begins again, since the service had interrupted it."
            case "seed_revealed":
                yield f"Seat {event.seed_revealed.seat} reveals its seed."
            case "device_changed":
                yield f"Seat {event.device_changed.seat} goes on with another device."
            case _ if news := seating_news(event, printable):
                yield news
    if drawing is not None:
        yield from drawing.story(update.events).plain.splitlines()
        for event in update.events:
            if event.HasField("ended"):
                yield drawing.result(event.ended).plain


def _incident(incident: Incident) -> str:
    who, number = printable(incident.player_id), f"(connection {incident.connection})"
    took = milliseconds(incident.end_time) - milliseconds(incident.time)
    match incident.kind:
        case Incident.KIND_CONNECTED:
            return f"{who} connects {number}."
        case Incident.KIND_DISCONNECTED if incident.reason:
            return f"The server cuts {who} off as {incident.reason} {number}."
        case Incident.KIND_DISCONNECTED:
            return f"{who} disconnects {number}."
        case Incident.KIND_MOVE_REFUSED:
            move = f'"{incident.move}"' if incident.move else "a move"
            why = f" as {incident.reason}" if incident.reason else " by the rules"
            said = f": {incident.message}" if incident.message else ""
            return printable(f"{who} sends {move}, refused after {took} ms{why}{said}.")
        case Incident.KIND_OUTAGE:
            return f"The service is down for {took / SECOND:.1f} s."
        case Incident.KIND_NODE_FAILED:
            node = f"The node {printable(incident.node)}"
            return f"{node} fails, which may keep {who} from playing for {took / SECOND:.1f} s."
        case Incident.KIND_HAND_SEEN:
            return f"The platform {printable(incident.platform)} looks at the hand of {who}."
        case Incident.KIND_DROPPED:
            whose = f"of {who}" if who else "that name no player"
            return f"The journal has dropped {counted(incident.dropped, 'incident')} {whose}."
    return "Something happened that this version of Kozyr does not know."
