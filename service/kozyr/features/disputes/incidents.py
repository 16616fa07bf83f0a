"""The journal of a match."""

import struct

from sqlalchemy import Connection, literal, select

from kozyr.api.auth.access import require_readable
from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.request_checks import require_staff
from kozyr.api.routes import admitted
from kozyr.api.streams.watch import WatchContext
from kozyr.features.tenants.tables import fetch_policy
from kozyr.match.times import milliseconds
from kozyr.runtime.callers import Caller
from kozyr.runtime.journal.reading import incidents_of, journal_began
from kozyr.runtime.scheduling import costs
from kozyr.store.log.expiry import is_on_hold
from kozyr.v1 import audit_service_pb2 as pb

_PLACE = struct.Struct(">qq")  # a time and a serial number


class Incidents:
    def __init__(self, watches: WatchContext) -> None:
        self._watches = watches
        self._matches = watches.matches
        self._journal = watches.journal

    @admitted(cost=costs.LIST)
    async def list_incidents(
        self, caller: Caller, request: pb.ListIncidentsRequest
    ) -> pb.ListIncidentsResponse:
        require_staff(caller)
        size = page_size(request.page_size, default=200, most=1000)
        place = place_in(request, request.page_token, _PLACE.size)
        history = await self._matches.reads.history(caller, request.match_id)
        match, store, uptime = history.latest.match, self._matches.store, self._matches.uptime
        require_readable(match, caller.actor)
        await self._watches.require_may_read(match, caller.actor)
        await self._journal.write()
        now = await uptime.now()
        found = await store.read(
            incidents_of, match, history.key, uptime.outages, now, self._matches.time.stall_limit
        )
        if place is not None:
            found = [each for each in found if each[:2] > _PLACE.unpack(place)]
        response = pb.ListIncidentsResponse(incidents=[each.incident for each in found[:size]])
        if len(found) > size:
            response.next_page_token = page_token(request, _PLACE.pack(*found[size - 1][:2]))
        own_limit = milliseconds((await fetch_policy(store, caller.tenant)).retention.journal)
        known_since = await store.read(journal_began)
        if not await store.read(_is_on_hold, bytes.fromhex(request.match_id)):
            known_since = max(known_since, now - (own_limit or self._journal.keeps_for))
        if match.terms.created_at < known_since:
            response.known_since.FromMilliseconds(known_since)
        return response


def _is_on_hold(connection: Connection, key: bytes) -> bool:
    return bool(connection.scalar(select(is_on_hold(literal(key)))))
