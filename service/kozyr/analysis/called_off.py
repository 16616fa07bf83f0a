"""Counts of the tables that were stopped when the server could know their cards."""

from collections import defaultdict

from kozyr.match.model import PLAYER
from kozyr.match.version import MatchVersion
from kozyr.v1.analysis_pb2 import CalledOff
from kozyr.v1.match_pb2 import ENDING_ABORTED, ENDING_RESTORED

HOUSE = ""
MOST_LISTED = 100


class CalledOffTables:
    """For one player and the house at that player's tables, or without one for everybody."""

    def __init__(self, player: str) -> None:
        self._player = player
        self._counts: dict[str, CalledOff] = defaultdict(CalledOff)

    def add(self, last: MatchVersion) -> None:
        match, players = last.match, [chair.player for chair in last.match.people]
        was_dealt = match.started_at is not None
        if not (match.result and (was_dealt or match.locked_in)):
            return
        if self._player and self._player not in players:
            return
        stopped_by = [] if was_dealt else _stopped_by(last)
        for party in (HOUSE, *([self._player] if self._player else players)):
            counts = self._counts[party]
            counts.player_id = party
            counts.tables += 1
            counts.withheld += party in stopped_by
            counts.withheld_by_others += not was_dealt and party not in stopped_by
            counts.aborted += was_dealt and match.result.ending in (ENDING_ABORTED, ENDING_RESTORED)

    def listed(self) -> list[CalledOff]:
        players = [counts for party, counts in sorted(self._counts.items()) if party != HOUSE]
        if not self._player:
            players = sorted(filter(_lost, players), key=_lost, reverse=True)[:MOST_LISTED]
        return [self._counts[HOUSE], *players]


def _stopped_by(last: MatchVersion) -> list[str]:
    """The house answers for whatever it sent, even in a player's name."""
    actor, result = last.envelope.actor, last.match.result
    if actor.role == PLAYER:
        return [actor.subject]
    return list(result.absent_player_ids if result else ()) or [HOUSE]


def _lost(counts: CalledOff) -> int:
    return counts.withheld + counts.withheld_by_others + counts.aborted
