"""Each node tells the others which players have a stream open on it."""

from collections.abc import Collection, Set

from sqlalchemy import Connection, bindparam, delete, exists, select

from kozyr.features.friends.tables import friends, online
from kozyr.features.host import Host
from kozyr.match.model import PLAYER
from kozyr.store.log.changes import upsert

Players = Set[tuple[str, str]]  # each with their tenant

_FORGET = delete(online).where(*(column == bindparam(f"its_{column.name}") for column in online.c))


class OnlinePlayers:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._node = host.matches.deployment.node_id
        self._reported: Players | None = set()  # None if the table may say something else
        host.matches.uptime.on_return.append(self._doubt)

    async def report(self, now: int) -> None:
        """Only for tenants in which somebody has a friend."""
        callers = self._host.streams.callers
        here = {(each.tenant, each.actor.subject) for each in callers if each.actor.role == PLAYER}
        if unreported := here - (self._reported or set()):
            idle = await self._host.store.read(_without_friends, {each for each, _ in unreported})
            here -= {player for player in unreported if player[0] in idle}
        if here != self._reported:
            before, self._reported = self._reported, None
            await self._host.store.write(_change, self._node, before, here)
            self._reported = here

    async def forget_dead_nodes(self, now: int) -> None:
        if self._host.matches.uptime.may_enforce_deadlines(now):
            dead = delete(online).where(online.c.node.not_in(live_nodes(self._host)))
            await self._host.store.write(lambda connection: connection.execute(dead))

    def _doubt(self) -> None:
        """Another node may have taken this one for dead."""
        self._reported = None


def live_nodes(host: Host) -> list[str]:
    return [each.node_id for each in host.matches.uptime.nodes if each.node_id]


def online_among(
    connection: Connection, tenant: str, players: Collection[str], nodes: Collection[str]
) -> set[str]:
    theirs = online.c.tenant == tenant, online.c.player_id.in_(players), online.c.node.in_(nodes)
    return set(connection.scalars(select(online.c.player_id).where(*theirs)))


def _without_friends(connection: Connection, tenants: Collection[str]) -> set[str]:
    return {
        tenant
        for tenant in tenants
        if not connection.scalar(select(exists().where(friends.c.tenant == tenant)))
    }


def _change(connection: Connection, node: str, before: Players | None, here: Players) -> None:
    if before is None:
        connection.execute(delete(online).where(online.c.node == node))
    elif gone := sorted(before - here):
        rows = [{"its_tenant": t, "its_player_id": p, "its_node": node} for t, p in gone]
        connection.execute(_FORGET, rows)
    if new := sorted(here - (before or set())):
        rows = [{"tenant": tenant, "player_id": player, "node": node} for tenant, player in new]
        connection.execute(upsert(connection, online).on_conflict_do_nothing(), rows)
