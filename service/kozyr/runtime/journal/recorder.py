"""Noting incidents in memory, and writing them once a second, off the path of any command."""

import asyncio
import random
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.core.refusals import Reason, Refusal
from kozyr.games.wire import decode_move
from kozyr.match.model import Match
from kozyr.match.times import DAY, SECOND, timestamp
from kozyr.runtime.matches.loading import MATCH_ID
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import player_tag
from kozyr.store.engines.database import StoreError
from kozyr.store.log import incidents
from kozyr.store.log.incidents import EVERY_MATCH, IncidentRow
from kozyr.v1.games_pb2 import Move
from kozyr.v1.incident_pb2 import Incident

MOST_FOR_A_PLAYER = 200  # in one match
MOST_WAITING = 100_000  # on one node, such as while the database is away
# Of one player, at matches that are not in memory and so may not be theirs.
MOST_UNCHECKED = 200
WRITE_SECONDS, WRITES_BETWEEN_CLEANUPS = 1, 60
PLAYERS_IN_A_WRITE = 200

# Any other reason could tell something about the player's cards.
PUBLIC_REASONS = {
    Reason.INTERNAL,
    Reason.INVALID_FIELD,
    Reason.MALFORMED_MOVE,
    Reason.MATCH_HELD,
    Reason.MATCH_KEY_MISSING,
    Reason.MATCH_NOT_STARTED,
    Reason.MATCH_OVER,
    Reason.OVERLOADED,
    Reason.PLAYER_EJECTED,
    Reason.RATE_LIMITED,
    Reason.REQUEST_ID_REUSED,
    Reason.SHUTTING_DOWN,
    Reason.STALE_MOVE,
    Reason.STORE_UNAVAILABLE,
    Reason.VERSION_NOT_FOUND,
}


class Subject(NamedTuple):
    """Whose incident it is."""

    tenant: str
    match_id: str
    player: str


@dataclass(slots=True)
class Waiting:
    rows: deque[IncidentRow] = field(default_factory=deque)
    dropped: IncidentRow | None = None


class Journal:
    def __init__(self, matches: Matches, days: int) -> None:
        self.keeps_for = days * DAY
        self._cache = matches.cache
        self._store = matches.store
        self._time = matches.time
        self._node = matches.deployment.node_id
        self._serials = count(random.getrandbits(60))  # so that no two nodes have the same
        self._waiting: dict[Subject, Waiting] = {}
        self._size = 0
        self._unchecked: dict[tuple[str, str], int] = {}
        self._overflow: IncidentRow | None = None
        self._minute = 0
        self._looks: set[tuple[str, int, str]] = set()  # those noted in that minute
        self._writing = asyncio.Lock()

    def connected(self, subject: Subject) -> int:
        """Gives the number of the connection."""
        number = 1 + next(self._serials) % 1_000_000
        kind = Incident.KIND_CONNECTED
        self._note(subject, Incident(kind=kind, connection=number, node=self._node))
        return number

    def disconnected(self, subject: Subject, connection: int, reason: str) -> None:
        kind = Incident.KIND_DISCONNECTED
        self._note(subject, Incident(kind=kind, connection=connection, reason=reason))

    def hand_seen(self, match: Match, seat: int, platform: str) -> None:
        """It is filed under no player, so that their other incidents cannot push it out."""
        if (minute := self._time.now() // (60 * SECOND)) != self._minute:
            self._minute, self._looks = minute, set()
        if (look := (match.terms.match_id, seat, platform)) not in self._looks:
            self._looks.add(look)
            incident = Incident(kind=Incident.KIND_HAND_SEEN, seat=seat, platform=platform)
            self._note(Subject(match.terms.tenant, match.terms.match_id, ""), incident)

    def refused(self, subject: Subject, move: Move, arrived_at: int, refusal: Refusal) -> None:
        incident = Incident(kind=Incident.KIND_MOVE_REFUSED, end_time=timestamp(self._time.now()))
        hidden, secret = Incident(), None
        if refusal.reason in PUBLIC_REASONS:
            incident.reason = refusal.reason
        else:
            hidden.reason, hidden.message = refusal.reason, str(refusal)
        if (live := self._cache.get(subject.match_id)) and (match := live.match):
            if match.terms.tenant != subject.tenant or match.seat_of(subject.player) is None:
                return
            hidden.move = _in_words(match, move)
            secret = hidden.SerializeToString()
            secret = live.key.seal_incident(secret) if live.key else secret
        elif not self._may_wait_unchecked(subject, refusal):
            return
        self._note(subject, incident, arrived_at, secret)

    def _may_wait_unchecked(self, subject: Subject, refusal: Refusal) -> bool:
        """Naming matches at random must not push out the incidents of others (P8)."""
        if refusal.reason is Reason.MATCH_NOT_FOUND or not MATCH_ID.fullmatch(subject.match_id):
            return False
        player = subject.tenant, subject.player
        if subject not in self._waiting and self._size < MOST_WAITING:
            self._unchecked[player] = self._unchecked.get(player, 0) + 1
            return self._unchecked[player] <= MOST_UNCHECKED
        return True

    def _note(
        self,
        subject: Subject,
        incident: Incident,
        time: int | None = None,
        secret: bytes | None = None,
    ) -> None:
        place = bytes.fromhex(subject.match_id), time or self._time.now(), next(self._serials)
        row = IncidentRow(*place, subject.player, 0, incident.SerializeToString(), secret)
        if self._size >= MOST_WAITING:
            self._overflow = _counted(
                row._replace(match_id=EVERY_MATCH, player_id=""), self._overflow
            )
            return
        waiting = self._waiting.setdefault(subject, Waiting())
        waiting.rows.append(row)
        if len(waiting.rows) > MOST_FOR_A_PLAYER:
            waiting.dropped = _counted(waiting.rows.popleft(), waiting.dropped)
        else:
            self._size += 1

    async def run(self) -> None:
        for number in count():
            await asyncio.sleep(WRITE_SECONDS)
            with suppress(StoreError):
                await self.write()
                if not number % WRITES_BETWEEN_CLEANUPS:
                    await self.forget_old()

    async def forget_old(self) -> None:
        oldest = self._time.now() - self.keeps_for
        await self._store.write(incidents.forget_before, oldest)

    async def close(self) -> None:
        with suppress(StoreError):
            await self.write()

    async def write(self) -> None:
        """All that is waiting by now. What cannot be written goes on waiting."""
        async with self._writing:
            subjects = iter(list(self._waiting))
            while some := list(islice(subjects, PLAYERS_IN_A_WRITE)):
                batch = {subject: list(_rows_of(self._waiting[subject])) for subject in some}
                await self._store.write(_add_those_of_players, batch)
                for subject, rows in batch.items():
                    self._release(subject, rows)
            if (overflow := self._overflow) is not None:
                await self._store.write(incidents.add, [overflow], MOST_WAITING)
                self._overflow = _still_owed(self._overflow, overflow.dropped)
            self._unchecked.clear()

    def _release(self, subject: Subject, written: list[IncidentRow]) -> None:
        """More may have come meanwhile and pushed some of these out, but they are not lost."""
        waiting, told = self._waiting[subject], sum(row.dropped or 1 for row in written)
        while waiting.rows and waiting.rows[0].serial <= written[-1].serial:
            waiting.rows.popleft()
            self._size, told = self._size - 1, told - 1
        waiting.dropped = _still_owed(waiting.dropped, told)
        if not waiting.rows:
            del self._waiting[subject]


def _rows_of(waiting: Waiting) -> Iterator[IncidentRow]:
    if waiting.dropped is not None:
        yield waiting.dropped
    yield from waiting.rows


def _counted(lost: IncidentRow, so_far: IncidentRow | None) -> IncidentRow:
    return lost._replace(dropped=1 + (so_far.dropped if so_far else 0), payload=b"", secret=None)


def _still_owed(latest: IncidentRow | None, told: int) -> IncidentRow | None:
    if latest is None or latest.dropped == told:
        return None
    return latest._replace(dropped=latest.dropped - told)


def _add_those_of_players(connection: Connection, batch: dict[Subject, list[IncidentRow]]) -> None:
    known = incidents.tags_among(connection, {rows[0].match_id for rows in batch.values()})
    theirs = [
        row
        for (tenant, _, player), rows in batch.items()
        if not player or (tenant, rows[0].match_id, player_tag(player)) in known
        for row in rows
    ]
    incidents.add(connection, theirs, MOST_FOR_A_PLAYER)


def _in_words(match: Match, move: Move) -> str:
    try:
        _, verb, cards = decode_move(match.terms.game, 0, move)
    except Refusal:
        return ""
    return " ".join([verb, *map(str, cards)])
