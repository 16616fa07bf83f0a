"""Nodes that stalled or died while others served, and the players whom that cut off (P9)."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from kozyr.match.times import SECOND, YEAR_9000
from kozyr.store.log.incidents import IncidentRow
from kozyr.store.log.uptime import Period
from kozyr.v1.incident_pb2 import Incident

# How long a failure counts for a player who does not come back: one who was on the node, and one
# who may have been.
LONGEST_CUT_OFF, LONGEST_IN_DOUBT = 30 * SECOND, 10 * SECOND
WALKED_AWAY = 30 * SECOND  # a player who has been gone for less may be reconnecting
LEAST_LOSS = SECOND  # that is given back: as short as a turn can be
NEVER = YEAR_9000


class NodeFailure(NamedTuple):
    node: str
    began_at: int
    ended_at: int


class PlayerConnection(NamedTuple):
    node: str
    began_at: int
    ended_at: int = NEVER


class CutOff(NamedTuple):
    began_at: int
    ended_at: int


def failures_in(periods: Iterable[Period], now: int, stall_limit: float) -> list[NodeFailure]:
    by_node: dict[str, list[Period]] = {}
    for period in sorted(periods, key=attrgetter("began_at")):
        if period.node_id:
            by_node.setdefault(period.node_id, []).append(period)
    return [
        NodeFailure(node, period.ended_at, following.began_at if following else NEVER)
        for node, own in by_node.items()
        for period, following in zip_longest(own, own[1:])
        if not period.stopped
        and (following.began_at if following else now) - period.ended_at > stall_limit
    ]


def connections_in(rows: Iterable[IncidentRow], player: str) -> list[PlayerConnection]:
    found: dict[int, PlayerConnection] = {}
    for row in sorted(row for row in rows if row.player_id == player):
        incident = Incident.FromString(row.payload)
        if incident.kind == Incident.KIND_CONNECTED:
            found[incident.connection] = PlayerConnection(incident.node, row.time)
        elif incident.kind == Incident.KIND_DISCONNECTED and incident.connection in found:
            found[incident.connection] = found[incident.connection]._replace(ended_at=row.time)
    return list(found.values())


def times_cut_off(failure: NodeFailure, connections: Sequence[PlayerConnection]) -> list[CutOff]:
    """When the failure kept, or may have kept, the player from playing."""
    node, began, ended = failure
    if any(c.node == node and c.began_at < ended and c.ended_at > began for c in connections):
        returns = (c.began_at for c in connections if c.began_at > began and c.node != node)
        return [CutOff(began, min(began + LONGEST_CUT_OFF, ended, *returns))]
    # A node takes its last incidents with it, so a player who was between two connections may have
    # been on it. Only the newest counts, since one whose node died was never seen to end.
    in_order = sorted(connections, key=attrgetter("began_at"))
    departures = [began, *(each.ended_at for each in in_order)]
    arrivals = [*(each.began_at for each in in_order), NEVER]
    gaps = (
        CutOff(max(left, began), min(came, ended, began + LONGEST_IN_DOUBT))
        for left, came in zip(departures, arrivals, strict=True)
        if left >= began - WALKED_AWAY
    )
    return [gap for gap in gaps if gap.began_at < gap.ended_at]
