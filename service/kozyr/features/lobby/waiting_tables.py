"""Keeping waiting tables in line with a new policy, block, suspension or erasure.

A change is committed and then applied to the tables that exist. A table is committed and then
checked against the changes that exist. So whichever comes second sees the other.
"""

from collections.abc import AsyncIterator
from functools import partial

from kozyr.core.refusals import Refusal
from kozyr.features.lobby.seating import Restrictions, Seating
from kozyr.features.tenants.policy import require_open_to_players, require_same_pool
from kozyr.match.model import LOBBY, PLATFORM, PLAYER, WAITING, CommandEnvelope, Match
from kozyr.match.origins import DIRECT, REMATCH_OF, asker_of, rematch_of
from kozyr.match.views.summary import summary
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import host_tag, open_matches_of
from kozyr.runtime.matches.sweeps import all_found, settle, sweep
from kozyr.store.log.match_list import Search, find
from kozyr.v1 import match_pb2
from kozyr.v1.lobby_service_pb2 import TenantPolicy
from kozyr.v1.log_pb2 import Command


class WaitingTables:
    def __init__(self, matches: Matches, seating: Seating) -> None:
        self._matches = matches
        self._seating = seating

    async def check(self, caller: Caller, match: Match) -> Match:
        """For a table that has just been made or joined. Gives it as it is afterwards."""
        return await settle(self._matches, caller, match, self._remedy)

    async def after_policy_change(self, caller: Caller, before: TenantPolicy) -> int:
        policy = (await self._seating.restrictions(caller.tenant, ())).policy
        found = all_found(self._matches, Search(caller.tenant, statuses=[WAITING], sees_all=True))
        blocks_count_again = before.reserve_leave and not policy.reserve_leave
        ruled_out = (t.match_id async for t in found if blocks_count_again or _objection(policy, t))
        return await sweep(self._matches, caller, ruled_out, self._remedy)

    async def after_restricting(self, caller: Caller, player: str) -> int:
        """Gives the number of held matches that it had to leave alone."""
        return await sweep(
            self._matches, caller, self._tables_of(caller.tenant, player), self._remedy
        )

    async def before_erasure(self, caller: Caller, player: str) -> None:
        """It is no way out of a seat that the player may not leave."""
        seated = open_matches_of(caller.tenant, player, WAITING)
        tables = await self._matches.store.read(find, seated, limit=1)
        if tables and caller.actor.role == PLAYER:
            policy = (await self._seating.restrictions(caller.tenant, ())).policy
            require_open_to_players(policy, "leave")
        remedy = partial(self._remedy, leaving=player)
        await sweep(self._matches, caller, self._tables_of(caller.tenant, player), remedy)

    async def _tables_of(self, tenant: str, player: str) -> AsyncIterator[str]:
        seated = open_matches_of(tenant, player, WAITING)
        created = Search(tenant, statuses=[WAITING], open_and_created_by=player, sees_all=True)
        for search in (created, seated, seated._replace(tags=[host_tag(player)])):
            async for listed in all_found(self._matches, search):
                yield listed.match_id

    async def _remedy(self, match: Match, leaving: str = "") -> CommandEnvelope | None:
        if match.status != WAITING:
            return None
        found = await self._seating.restrictions(match.terms.tenant, players_at(match))
        if objection := _objection(found.policy, summary(match)):
            return CommandEnvelope(LOBBY, Command(abort=Command.Abort(reason=objection)))
        without_barred = (_without(match, player) for player in (*sorted(found.barred), leaving))
        partings = (_parting(match, found, *block) for block in found.blocks)
        command = next(filter(None, (*without_barred, *partings)), None)
        return command and CommandEnvelope(LOBBY, command)


def players_at(match: Match) -> set[str]:
    """Seated, expected, or the host."""
    return {match.host, *(chair.player for chair in match.chairs if not chair.bot)} - {""}


def _objection(policy: TenantPolicy, table: match_pb2.Match) -> str:
    """Why the policy would not let the table be made now."""
    is_lobbys = (table.creator.role, table.creator.subject) == LOBBY
    try:
        if table.creator.role == PLAYER:
            require_open_to_players(policy, "create")
        elif is_lobbys and DIRECT in table.labels:
            require_open_to_players(policy, "rematch")
        elif is_lobbys and REMATCH_OF not in table.labels:
            bots = max(seat.bot for seat in table.seats)
            require_same_pool(policy, table.settings, table.labels, bots)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _without(match: Match, player: str) -> Command | None:
    """To the others it looks as if the player had left, or declined."""
    terms = match.terms
    if player and player == match.host and terms.creator.role == PLAYER:
        return Command(close=Command.Close())
    if not _has_chair(match, player):
        return None
    if terms.creator != LOBBY and _is_placed_by_platform(match, player):
        return Command(abort=Command.Abort(reason="A player cannot take their seat"))
    return Command(leave=Command.Leave(player_id=player))


def _parting(match: Match, found: Restrictions, blocker: str, blocked: str) -> Command | None:
    """A block is no way out of a seat that the player may not leave."""
    is_placed = _is_placed_by_platform(match, blocker)
    if found.policy.reserve_leave or (is_placed and _is_placed_by_platform(match, blocked)):
        return None
    stays = match.terms.creator != LOBBY and (is_placed or blocker == match.host)
    if stays and _has_chair(match, blocked) and not _is_placed_by_platform(match, blocked):
        return Command(remove=Command.Remove(player_id=blocked))
    if _has_chair(match, blocker) and not is_placed:
        return Command(leave=Command.Leave(player_id=blocker))
    return None


def _has_chair(match: Match, player: str) -> bool:
    return bool(player) and (match.keeps_seat_for(player) or match.seat_of(player) is not None)


def _is_placed_by_platform(match: Match, player: str) -> bool:
    terms = match.terms
    named = {plan.player_id for plan in terms.settings.seats}
    if terms.creator == LOBBY:
        return bool(rematch_of(terms)) and asker_of(terms) not in named
    return terms.creator.role == PLATFORM and player in named
