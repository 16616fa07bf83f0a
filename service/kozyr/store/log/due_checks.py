"""Sharing out the matches that need looking at, among however many nodes there are."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.log.tables import matches

_DUE = (
    select(matches.c.match_id)
    .where(matches.c.check_at <= bindparam("now"), matches.c.created_at >= bindparam("held_before"))
    .order_by(matches.c.check_at)
    .limit(bindparam("limit"))
)
_ANY_DUE = PreparedQuery(_DUE)


class DueMatch(NamedTuple):
    match_id: str
    tenant: str
    creator_role: int
    creator: str


async def any_due(source: Fetcher, now: int, held_before: int) -> bool:
    return bool(await source.fetch(_ANY_DUE, {"now": now, "held_before": held_before, "limit": 1}))


def claim(
    connection: Connection,
    now: int,
    held_before: int,
    until: int,
    limit: int,
    except_for: Collection[str],
) -> list[DueMatch]:
    """A claim is only a later check: if this node dies, the match falls due again."""
    query = _DUE.add_columns(matches.c.tenant, matches.c.creator_role, matches.c.creator)
    if except_for:
        query = query.where(matches.c.match_id.not_in(list(map(bytes.fromhex, except_for))))
    values = {"now": now, "held_before": held_before, "limit": limit}
    due = connection.execute(query.with_for_update(skip_locked=True), values).all()
    keys = [row.match_id for row in due]
    connection.execute(update(matches).where(matches.c.match_id.in_(keys)).values(check_at=until))
    return [DueMatch(key.hex(), *creator) for key, *creator in due]


def postpone(connection: Connection, match_id: str, seen_version: int, check_at: int) -> None:
    """Unless a later entry has rewritten the row, perhaps because it needs an earlier check."""
    connection.execute(
        update(matches)
        .where(
            matches.c.match_id == bytes.fromhex(match_id),
            matches.c.version <= seen_version,
            matches.c.check_at.is_not(None),
        )
        .values(check_at=check_at)
    )
