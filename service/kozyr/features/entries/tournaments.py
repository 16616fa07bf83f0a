"""An entry for a tournament is seated when its player signs up, and used at their first table.

All of this happens in the feed's turn.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, func

from kozyr.features.entries import tables
from kozyr.features.entries.lifecycle import announce_changes, change, entry_required
from kozyr.features.entries.tables import NOT_ENDED, RELEASED, SEATED, USED, granted
from kozyr.match.model import TOURNAMENTS, Actor


def seat(connection: Connection, tenant: str, tournament_id: str, player: str, now: int) -> None:
    own = granted.c.player_id == player, granted.c.tournament_id == tournament_id
    if not (usable := tables.find(connection, tenant, *own, tables.is_usable(now))):
        raise entry_required(tournament_id=tournament_id)
    chosen = granted.c.tenant == tenant, granted.c.hold_id == usable[0].hold_id
    change(connection, *chosen, state=SEATED)


def use(
    connection: Connection, tenant: str, tournament_id: str, players: Collection[str], now: int
) -> None:
    theirs = _for(tenant, tournament_id), granted.c.player_id.in_(players)
    used = change(connection, *theirs, granted.c.state == SEATED, state=USED)
    announce_changes(connection, used, TOURNAMENTS, now)


def release(
    connection: Connection,
    tenant: str,
    tournament_id: str,
    players: Collection[str] | None,
    cause: int,
    actor: Actor,
    now: int,
) -> None:
    """Without players, everybody's that have not ended."""
    theirs = [] if players is None else [granted.c.player_id.in_(players)]
    first_cause = func.coalesce(func.nullif(granted.c.release_cause, 0), cause)
    which = _for(tenant, tournament_id), NOT_ENDED, *theirs
    announce_changes(
        connection,
        change(connection, *which, state=RELEASED, release_cause=first_cause),
        actor,
        now,
    )


def holds_used(connection: Connection, tenant: str, tournament_id: str) -> dict[str, str]:
    """By player."""
    used = tables.find(connection, tenant, _for(tenant, tournament_id), granted.c.state == USED)
    return {entry.player_id: entry.hold_id for entry in used}


def _for(tenant: str, tournament_id: str) -> ColumnElement[bool]:
    return (granted.c.tenant == tenant) & (granted.c.tournament_id == tournament_id)
