"""Granting, cancelling and listing entries."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from kozyr.api.request_checks import player_meant, require_platform, require_staff
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.text import excerpt
from kozyr.features.accounts.tables import barred_among
from kozyr.features.entries import lifecycle, tables
from kozyr.features.entries.tables import granted
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.host import Host
from kozyr.features.moderation.suspensions import suspended, unavailable
from kozyr.features.tenants.policy import pool_in
from kozyr.features.tenants.tables import policy_of
from kozyr.match.commands.seating import require_room_for
from kozyr.match.fields import check_id, check_size, invalid
from kozyr.match.model import PLAYER, WAITING
from kozyr.match.old_entries import stored_summary
from kozyr.match.times import DAY, milliseconds, timestamp
from kozyr.match.views.feed import fit_for_feed
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.match_list import summary_of
from kozyr.v1 import lobby_service_pb2 as pb
from kozyr.v1.granted_entry_pb2 import GrantedEntry

LONGEST_LIFE = 30 * DAY
MOST_FOR_A_PLAYER = 100
HOLDS_AT_ONCE = 500

# Is given a tenant and a tournament's id, and refuses unless that takes entries.
TournamentCheck = Callable[[Connection, str, str], None]


class EntryCalls:
    """Each catches up with the feed, where the events of matches end entries."""

    def __init__(self, host: Host, sequencer: Sequencer) -> None:
        self.tournament_checks: list[TournamentCheck] = []
        self._matches = host.matches
        self._store = host.store
        self._time = host.time
        self._sequencer = sequencer

    async def grant_entry(
        self, caller: Caller, request: pb.GrantEntryRequest
    ) -> pb.GrantEntryResponse:
        require_platform(caller)
        check_id("hold_id", request.hold_id)
        check_id("player_id", request.player_id)
        await self._sequencer.catch_up()
        entry = await self._store.read(tables.entry_on, caller.tenant, request.hold_id)
        if entry is None:
            await self._check_new(caller, request)
            entry = await self._store.write(
                _grant, caller, request, self.tournament_checks, self._time.now()
            )
            await self._sequencer.catch_up()  # only what is in the feed is missed after a failover
        place = (
            entry.player_id,
            entry.pool,
            entry.tournament_id,
            "" if entry.pool else entry.match_id,
        )
        asked = request.player_id, request.pool, request.tournament_id, request.match_id
        if entry.player_id and place != asked:
            sentence = 'The hold "{hold}" was already used for a different entry'
            raise Refusal(Reason.REQUEST_ID_REUSED, sentence, hold=excerpt(request.hold_id))
        return pb.GrantEntryResponse(entry=entry)

    async def _check_new(self, caller: Caller, request: pb.GrantEntryRequest) -> None:
        if not 0 < milliseconds(request.expire_time) - self._time.now() <= LONGEST_LIFE:
            raise invalid("expire_time", "must be in the future, by at most 30 days")
        if request.match_id:
            match = (await self._matches.reads.latest(caller, request.match_id)).match
            if not match.terms.settings.entry_required:
                raise invalid("match_id", "names a match that requires no entry")
            require_room_for(match, request.player_id)
        elif not (request.pool or request.tournament_id):
            raise invalid("pool", "or match_id or tournament_id is required")

    async def cancel_entry(
        self, caller: Caller, request: pb.CancelEntryRequest
    ) -> pb.CancelEntryResponse:
        if caller.actor.role != PLAYER:
            require_platform(caller)
        check_id("hold_id", request.hold_id)
        await self._sequencer.catch_up()
        entry = await self._store.read(tables.entry_on, caller.tenant, request.hold_id)
        if caller.actor.role == PLAYER and (not entry or entry.player_id != caller.actor.subject):
            raise Refusal(Reason.ENTRY_NOT_FOUND, "You have no entry on that hold")
        if entry is None or entry.state == tables.OPEN:
            entry = await self._store.write(_cancel, caller, request.hold_id, self._time.now())
            await self._sequencer.catch_up()
        return pb.CancelEntryResponse(entry=entry)

    @admitted(cost=costs.LIST)
    async def list_granted_entries(
        self, caller: Caller, request: pb.ListGrantedEntriesRequest
    ) -> pb.ListGrantedEntriesResponse:
        if not request.hold_ids and (request.player_id or caller.actor.role == PLAYER):
            player = player_meant(caller, request.player_id)
            await self._sequencer.catch_up()
            own = await self._store.read(tables.held_by, caller.tenant, player)
            return pb.ListGrantedEntriesResponse(entries=own)
        require_staff(caller)
        if request.player_id:
            raise invalid("player_id", "cannot be given together with hold_ids")
        check_size("hold_ids", len(request.hold_ids), HOLDS_AT_ONCE, "entries")
        for hold_id in request.hold_ids:
            check_id("hold_ids", hold_id)
        await self._sequencer.catch_up()
        return await self._store.read(_outcomes, caller.tenant, list(request.hold_ids))


def _grant(
    connection: Connection,
    caller: Caller,
    request: pb.GrantEntryRequest,
    checks: Sequence[TournamentCheck],
    now: int,
) -> GrantedEntry:
    take_lock(connection, Lock.FEED)
    tenant, player = caller.tenant, request.player_id
    if earlier := tables.entry_on(connection, tenant, request.hold_id):
        return earlier
    if barred := barred_among(connection, tenant, [player]):
        raise suspended(player) if barred[player] else unavailable(player)
    if request.pool and not pool_in(policy_of(connection, tenant), request.pool).entry_required:
        raise invalid("pool", "names a pool that requires no entry")
    if request.match_id:
        table = stored_summary(summary_of(connection, request.match_id) or b"")
        if table.status != WAITING:  # since a moment ago, so nothing would release the entry
            raise Refusal(Reason.MATCH_STARTED, "The match waits for no more players")
    for check in checks if request.tournament_id else ():
        check(connection, tenant, request.tournament_id)
    if len(tables.held_by(connection, tenant, player)) >= MOST_FOR_A_PLAYER:
        raise limit_reached("open entries for one player", MOST_FOR_A_PLAYER, retry_after=60)
    entry = GrantedEntry(
        hold_id=request.hold_id,
        player_id=player,
        pool=request.pool,
        match_id=request.match_id,
        tournament_id=request.tournament_id,
        expire_time=timestamp(milliseconds(request.expire_time)),
        state=tables.OPEN,
    )
    lifecycle.add(connection, caller, entry, now)
    return entry


def _cancel(connection: Connection, caller: Caller, hold_id: str, now: int) -> GrantedEntry:
    lifecycle.cancel(connection, caller, now, granted.c.hold_id == hold_id)
    if entry := tables.entry_on(connection, caller.tenant, hold_id):
        return entry
    # Its grant may still be on its way.
    cause = GrantedEntry.RELEASE_CAUSE_CANCELLED
    entry = GrantedEntry(
        hold_id=hold_id, state=tables.RELEASED, release_cause=cause, expire_time=timestamp(now)
    )
    lifecycle.add(connection, caller, entry, now)
    return entry


def _outcomes(
    connection: Connection, tenant: str, hold_ids: list[str]
) -> pb.ListGrantedEntriesResponse:
    known = {e.hold_id: e for e in tables.find(connection, tenant, granted.c.hold_id.in_(hold_ids))}
    unknown = GrantedEntry.STATE_NOT_FOUND
    entries = [known.get(each, GrantedEntry(hold_id=each, state=unknown)) for each in hold_ids]
    response = pb.ListGrantedEntriesResponse(entries=entries)
    for match_id in dict.fromkeys(
        e.match_id for e in entries if e.state == tables.USED and e.match_id
    ):
        if summary := summary_of(connection, match_id):  # else it has just expired
            response.matches.append(fit_for_feed(stored_summary(summary)))
            tables.name_holds(connection, tenant, response.matches[-1])
    return response
