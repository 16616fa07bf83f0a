"""Names and erasure."""

import unicodedata
from collections.abc import Awaitable, Callable

from sqlalchemy import Connection

from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.request_checks import player_meant, require_staff
from kozyr.api.routes import admitted
from kozyr.features.accounts import tables
from kozyr.features.accounts.revocations import Revocations, require_not_revoked, tokens_expire_by
from kozyr.features.feed import Feed
from kozyr.features.feed.events import ERASED
from kozyr.features.host import Host
from kozyr.features.player_data import delete_rows_about
from kozyr.features.tenants import Tenants
from kozyr.match.fields import ID_BYTES, check_id, check_shown_text, check_size, check_text, invalid
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.feed_pb2 import FeedEvent

NAME_BYTES = 64
NAMES_AT_ONCE = 200
NAMES_LOOKED_AT = 5000  # for one page; neither database folds the case of every alphabet


def check_display_name(name: str) -> None:
    if name:
        check_shown_text("display_name", name, NAME_BYTES)


def _folded(name: str) -> str:
    """Without case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


PlayerStep = Callable[[Caller, str], Awaitable[object]]


class Players:
    def __init__(self, host: Host, feed: Feed, tenants: Tenants, revocations: Revocations) -> None:
        self.before_renaming: list[PlayerStep] = []
        self.before_erasure: list[PlayerStep] = []  # afterwards, a guest could not call again
        self.with_erasure: list[Callable[[Connection, str, str], None]] = []  # in its transaction
        self.after_erasure: list[Callable[[str, str], Awaitable[object]]] = []
        self._store = host.store
        self._feed = feed
        self._tenants = tenants
        self._revocations = revocations

    async def get_display_names(
        self, caller: Caller, request: pb.GetDisplayNamesRequest
    ) -> pb.GetDisplayNamesResponse:
        check_size("player_ids", len(request.player_ids), NAMES_AT_ONCE, "entries")
        ids = [player for player in request.player_ids if player]  # an open seat has none
        for player in ids:
            check_id("player_ids", player)
        names = await self._store.read(tables.display_names, caller.tenant, ids)
        return pb.GetDisplayNamesResponse(display_names=names)

    @admitted(cost=costs.LIST)
    async def find_players(
        self, caller: Caller, request: pb.FindPlayersRequest
    ) -> pb.FindPlayersResponse:
        require_staff(caller)
        check_text("name", request.name, NAME_BYTES, required=True)
        size, wanted = page_size(request.page_size, default=50, most=200), _folded(request.name)
        after = (place_in(request, request.page_token) or b"").decode(errors="replace")
        check_text("page_token", after, ID_BYTES)
        rows = await self._store.read(tables.names_after, caller.tenant, after, NAMES_LOOKED_AT)
        found = [(player, name) for player, name in rows if wanted in _folded(name)]
        answer = pb.FindPlayersResponse(
            players=[pb.Player(player_id=own, display_name=name) for own, name in found[:size]]
        )
        if len(found) > size or len(rows) == NAMES_LOOKED_AT:
            last, _ = found[size - 1] if len(found) > size else rows[-1]
            answer.next_page_token = page_token(request, last.encode())
        return answer

    async def set_display_name(
        self, caller: Caller, request: pb.SetDisplayNameRequest
    ) -> pb.SetDisplayNameResponse:
        player, name = player_meant(caller, request.player_id), request.display_name
        check_display_name(name)
        for step in self.before_renaming:
            await step(caller, player)

        def rename(connection: Connection) -> None:
            require_not_revoked(connection, caller)
            tables.set_display_name(connection, caller.tenant, player, name)

        await self._store.write(rename)
        return pb.SetDisplayNameResponse()

    async def erase_player(
        self, caller: Caller, request: pb.ErasePlayerRequest
    ) -> pb.ErasePlayerResponse:
        player = player_meant(caller, request.player_id)
        if player.startswith(PSEUDONYM):
            raise invalid("player_id", "is the pseudonym of a player who has been erased")
        await self._tenants.require_not_reserved(caller, "erase")
        await self.erase(caller, player)
        return pb.ErasePlayerResponse()

    async def erase(self, caller: Caller, player: str) -> None:
        tenant = caller.tenant

        def erase(connection: Connection) -> bool:
            require_not_revoked(connection, caller)
            delete_rows_about(connection, tenant, player)
            for step in self.with_erasure:
                step(connection, tenant, player)
            return tables.erase(connection, tenant, player, tokens_expire_by())

        for step in self.before_erasure:
            await step(caller, player)
        await self._feed.write(caller, erase, FeedEvent(type=ERASED, player_id=player))
        await self._revocations.refresh()
        for finish in self.after_erasure:
            await finish(tenant, player)
