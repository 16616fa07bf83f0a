"""A match's incidents, as the journal and the record of uptime have them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.match.model import Match
from kozyr.match.times import timestamp
from kozyr.runtime.clocks.node_failures import (
    LEAST_LOSS,
    LONGEST_CUT_OFF,
    NodeFailure,
    connections_in,
    failures_in,
    times_cut_off,
)
from kozyr.runtime.clocks.outages import SHORTEST_OUTAGE, Outages
from kozyr.runtime.sealing.keys import MatchKey
from kozyr.store.log import incidents, uptime
from kozyr.store.log.incidents import IncidentRow
from kozyr.store.shared_values import shared_value
from kozyr.v1.incident_pb2 import Incident


class OrderedIncident(NamedTuple):
    time: int
    serial: int
    incident: Incident


def incidents_of(
    connection: Connection,
    match: Match,
    key: MatchKey | None,
    outages: Outages,
    now: int,
    stall_limit: float,
) -> list[OrderedIncident]:
    """Oldest first."""
    began, ended = match.terms.created_at, match.ended_at or now
    rows = incidents.of_match(connection, bytes.fromhex(match.terms.match_id), began, ended)
    found = [OrderedIncident(row.time, row.serial, incident_in(row, match, key)) for row in rows]
    for since, until in outages.overlapping(began, ended):
        kind = Incident.KIND_OUTAGE
        outage = Incident(kind=kind, time=timestamp(since), end_time=timestamp(until))
        found.append(OrderedIncident(since, 0, outage))
    periods = uptime.periods_since(connection, began - LONGEST_CUT_OFF)
    for failure in failures_in(periods, now, stall_limit):
        # A failure that begins with an outage is listed only for as long as it outlasts that.
        at_first = outages.overlapping(failure.began_at, failure.began_at + SHORTEST_OUTAGE)
        since = max([began, *(outage.ended_at for outage in at_first)])
        if failure.began_at < ended:
            found += _cut_off_by(failure, match, rows, since, ended)
    return sorted(found, key=lambda placed: placed[:2])


def _cut_off_by(
    failure: NodeFailure, match: Match, rows: Sequence[IncidentRow], began: int, ended: int
) -> Iterator[OrderedIncident]:
    for serial, chair in enumerate(match.people, start=1):
        for cut_off in times_cut_off(failure, connections_in(rows, chair.player)):
            since = max(cut_off.began_at, began)
            until = min(cut_off.ended_at, ended)
            if until - since >= LEAST_LOSS:
                incident = Incident(
                    kind=Incident.KIND_NODE_FAILED,
                    time=timestamp(since),
                    end_time=timestamp(until),
                    player_id=chair.player,
                    node=failure.node,
                )
                yield OrderedIncident(since, serial, incident)


def journal_began(connection: Connection) -> int:
    """Later than 0 in a database that was upgraded."""
    return int(shared_value(connection, "journal_since") or 0)


def incident_in(row: IncidentRow, match: Match, key: MatchKey | None) -> Incident:
    incident = Incident(time=timestamp(row.time), player_id=row.player_id, dropped=row.dropped)
    incident.MergeFromString(row.payload)
    if incident.HasField("seat"):
        incident.player_id = match.chairs[incident.seat].player
    if row.dropped:
        incident.kind = Incident.KIND_DROPPED
    if row.secret and match.over:
        incident.MergeFromString((key.open_incident(row.secret) if key else row.secret) or b"")
    return incident
