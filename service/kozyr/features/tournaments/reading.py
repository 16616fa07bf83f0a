"""Showing tournaments. All who watch one on this node share one reading of it a second."""

import asyncio
import struct
import time
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select, tuple_

from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.request_checks import player_meant
from kozyr.api.routes import admitted
from kozyr.api.streams.quiet_stream import KEEP_ALIVE_SECONDS, QuietStream
from kozyr.features.host import Host
from kozyr.features.tournaments.model import CANCELLED, FINISHED, as_entrant, with_places
from kozyr.features.tournaments.stored import require_well_formed
from kozyr.features.tournaments.tables import (
    IS_OPEN,
    IS_OVER,
    entrants,
    not_found,
    of,
    tables,
    teams_in,
    tournaments,
)
from kozyr.match.fields import ID_BYTES, check_id, check_text
from kozyr.match.model import PLAYER
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.v1 import tournament_service_pb2 as pb
from kozyr.v1.tournament_pb2 import Entrant, Tournament, TournamentTable

FRESH_SECONDS = 1
_PLACE = struct.Struct(">q16s")  # in the list: a start and an id


class Board(NamedTuple):
    revision: int
    tournament: Tournament
    standings: list[Entrant]
    by_player: dict[str, Entrant]
    bracket: list[TournamentTable]


@dataclass
class SharedBoard:
    board: Board | None = None
    read_at: float = 0
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class TournamentReads:
    def __init__(self, host: Host) -> None:
        self._store = host.store
        self._streams = host.streams
        self._turn = host.matches.scheduler.turn
        self._boards: WeakValueDictionary[tuple[str, str], SharedBoard] = WeakValueDictionary()

    @admitted(cost=costs.LIST)
    async def get_tournament(
        self, caller: Caller, request: pb.GetTournamentRequest
    ) -> pb.GetTournamentResponse:
        player, size = _whose_line(caller, request.player_id), page_size(request.page_size, 50, 500)
        first = int.from_bytes(place_in(request, request.page_token, size=2) or b"")
        key = caller.tenant, require_well_formed(request.tournament_id)
        board = await self._read(
            caller, key, self._boards.setdefault(key, SharedBoard()), time.monotonic()
        )
        has_more = first + size < len(board.standings)
        return pb.GetTournamentResponse(
            tournament=board.tournament,
            standings=board.standings[first : first + size],
            next_page_token=page_token(request, (first + size).to_bytes(2)) if has_more else "",
            own=board.by_player.get(player),
            tables=() if first else board.bracket,
        )

    @admitted(cost=costs.LIST)
    async def watch_tournament(
        self, caller: Caller, request: pb.WatchTournamentRequest
    ) -> AsyncGenerator[pb.WatchTournamentResponse]:
        player, size = _whose_line(caller, request.player_id), page_size(request.leaders, 50, 500)
        key = caller.tenant, require_well_formed(request.tournament_id)
        shared, stream = self._boards.setdefault(key, SharedBoard()), QuietStream()
        sent, sent_at, since = None, 0.0, time.monotonic()
        with self._streams.until_it_must_end(caller, stream.end):
            while sent is None or sent.tournament.status not in (FINISHED, CANCELLED):
                if sent is not None:
                    await stream.alarm.wait(FRESH_SECONDS)
                    stream.require_open()
                    since = time.monotonic() - FRESH_SECONDS
                board = await self._read(caller, key, shared, since)
                if board is not sent or time.monotonic() > sent_at + KEEP_ALIVE_SECONDS:
                    await self._turn(
                        caller,
                        costs.STREAM_MESSAGE + costs.COPIED_ROW * (size + len(board.bracket)),
                    )
                    yield pb.WatchTournamentResponse(
                        tournament=board.tournament,
                        standings=board.standings[:size],
                        own=board.by_player.get(player),
                        tables=_new_tables(sent.bracket if sent else [], board.bracket),
                    )
                    sent, sent_at = board, time.monotonic()

    @admitted(cost=costs.LIST)
    async def list_tournaments(
        self, caller: Caller, request: pb.ListTournamentsRequest
    ) -> pb.ListTournamentsResponse:
        size, player = page_size(request.page_size, default=50, most=200), request.player_id
        order = tournaments.c.planned_start, tournaments.c.tournament_id
        query = (
            select(*order, tournaments.c.summary).filter_by(tenant=caller.tenant).limit(size + 1)
        )
        query = query.where(IS_OVER if request.over else IS_OPEN)
        if player:
            check_id(
                "player_id", player_meant(caller, player) if caller.actor.role == PLAYER else player
            )
            entered = select(entrants.c.tournament_id).filter_by(
                tenant=caller.tenant, player_id=player
            )
            query = query.where(tournaments.c.tournament_id.in_(entered))
        if place := place_in(request, request.page_token, _PLACE.size):
            start, key = _PLACE.unpack(place)
            last = start, key.hex()
            query = query.where(tuple_(*order) < last if request.over else tuple_(*order) > last)
        query = query.order_by(*(each.desc() if request.over else each for each in order))
        rows = await self._store.read(lambda connection: connection.execute(query).all())
        response = pb.ListTournamentsResponse(
            tournaments=[Tournament.FromString(row.summary) for row in rows[:size]]
        )
        if len(rows) > size:
            start, tournament_id, _ = rows[size - 1]
            response.next_page_token = page_token(
                request, _PLACE.pack(start, bytes.fromhex(tournament_id))
            )
        return response

    async def _read(
        self, caller: Caller, key: tuple[str, str], shared: SharedBoard, since: float
    ) -> Board:
        """As it was at some time since then."""
        async with shared.reading:
            before = shared.board
            if before is None or shared.read_at < since:
                began = time.monotonic()
                shared.board, shared.read_at = await self._store.read(_board, *key, before), began
            board = shared.board
        assert board is not None
        if board is not before:
            await self._turn(caller, costs.EXPORTED_LINE * len(board.standings))
        return board


def _whose_line(caller: Caller, named: str) -> str:
    check_text("player_id", named, ID_BYTES)
    return named or (caller.actor.subject if caller.actor.role == PLAYER else "")


def _new_tables(before: list[TournamentTable], now: list[TournamentTable]) -> list[TournamentTable]:
    return [table for at, table in enumerate(now) if at >= len(before) or table != before[at]]


def _board(connection: Connection, tenant: str, tournament_id: str, known: Board | None) -> Board:
    """A change that comes between these queries raises the revision, and so is read again."""
    own = select(tournaments.c.revision, tournaments.c.summary)
    row = connection.execute(own.where(of(tournaments, tenant, tournament_id))).first()
    if row is None:
        raise not_found(tournament_id)
    tournament = Tournament.FromString(row.summary)
    if known is not None and (known.revision, known.tournament) == (row.revision, tournament):
        return known
    teams = teams_in(connection, of(entrants, tenant, tournament_id)).values()
    has_places = tournament.status != CANCELLED
    standings = [as_entrant(team, place * has_places) for place, team in with_places(teams)]
    bracket = []
    if tournament.terms.HasField("knockout"):
        query = (
            select(tables.c.summary)
            .where(of(tables, tenant, tournament_id))
            .order_by(tables.c.number)
        )
        bracket = list(map(TournamentTable.FromString, connection.scalars(query)))
    by_player = {player: entrant for entrant in standings for player in entrant.player_ids}
    return Board(row.revision, tournament, standings, by_player, bracket)
