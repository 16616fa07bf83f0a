"""Finding matches in the match list."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, exists, func, or_, select, tuple_

from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.log.tables import matches, tags

IS_OPEN = matches.c.check_at.is_not(None)


class Place(NamedTuple):
    """Where a match stands in a list."""

    created_at: int
    match_id: bytes


class Search(NamedTuple):
    """A match has to pass every filter that is given."""

    tenant: str
    game: str = ""
    statuses: Sequence[int] = ()
    endings: Sequence[int] = ()
    tags: Sequence[str] = ()
    open_and_created_by: str | None = None
    creator_role: int | None = None
    created_from: int | None = None
    created_before: int | None = None
    # An invite-only match is found if `sees_all`, or by one of these tags or statuses.
    sees_all: bool = False
    invited_by_tags: Sequence[str] = ()
    invited_by_statuses: Sequence[int] = ()
    without_tag: str = ""
    # A match that has none of `invited_by_tags` has to meet these too.
    for_strangers: Sequence[ColumnElement[bool]] = ()


def find(
    connection: Connection, search: Search, limit: int, after: Place | None = None
) -> list[tuple[Place, bytes]]:
    """Summaries, newest first."""
    query = select(matches.c.created_at, matches.c.match_id, matches.c.summary)
    walked = matches.c
    if search.tags:
        walked = tags.c
        query = query.join_from(tags, matches, tags.c.match_id == matches.c.match_id)
        query = query.where(tags.c.tag == search.tags[0], tags.c.present)
    query = query.where(walked.tenant == search.tenant, *_conditions(search))
    if search.created_from is not None:
        query = query.where(walked.created_at >= search.created_from)
    if search.created_before is not None:
        query = query.where(walked.created_at < search.created_before)
    if after is not None:
        query = query.where(tuple_(walked.created_at, walked.match_id) < tuple(after))
    query = query.order_by(walked.created_at.desc(), walked.match_id.desc()).limit(limit)
    return [(Place(created, key), summary) for created, key, summary in connection.execute(query)]


def _conditions(search: Search) -> list[ColumnElement[Any]]:
    conditions = [_tagged([tag]) for tag in search.tags[1:]]
    if search.game:
        conditions.append(matches.c.game == search.game)
    if search.statuses:
        conditions.append(matches.c.status.in_(search.statuses))
    if search.endings:
        conditions.append(matches.c.ending.in_(search.endings))
    if search.without_tag:
        conditions.append(~_tagged([search.without_tag]))
    if search.open_and_created_by is not None:
        conditions += [matches.c.creator == search.open_and_created_by, IS_OPEN]
    if search.creator_role is not None:
        conditions.append(matches.c.creator_role == search.creator_role)
    if not search.sees_all:
        ways_in: list[ColumnElement[bool]] = [and_(~matches.c.invite_only, *search.for_strangers)]
        if search.invited_by_statuses:
            ways_in.append(matches.c.status.in_(search.invited_by_statuses))
        if search.invited_by_tags:
            ways_in.append(_tagged(search.invited_by_tags))
        conditions.append(or_(*ways_in))
    return conditions


def _tagged(any_of: Sequence[str]) -> ColumnElement[bool]:
    own = tags.alias()
    return exists().where(
        own.c.tenant == matches.c.tenant,
        own.c.tag.in_(any_of),
        own.c.created_at == matches.c.created_at,
        own.c.match_id == matches.c.match_id,
        own.c.present,
    )


def summary_of(connection: Connection, match_id: str) -> bytes | None:
    query = select(matches.c.summary).where(matches.c.match_id == bytes.fromhex(match_id))
    summary: bytes | None = connection.scalar(query)
    return summary


def tags_met_together(
    connection: Connection, tenant: str, among: Collection[str]
) -> list[tuple[str, str]]:
    """The pairs of these tags that some open match has both of."""
    one, other = tags.alias(), tags.alias()
    query = select(one.c.tag, other.c.tag).where(matches.c.tenant == tenant, IS_OPEN)
    for own in (one, other):
        query = query.where(own.c.match_id == matches.c.match_id, own.c.tenant == tenant)
        query = query.where(own.c.tag.in_(among), own.c.present)
    return [
        (first, second)
        for first, second in connection.execute(query.where(one.c.tag < other.c.tag))
    ]


_COUNT_OPEN = PreparedQuery(
    select(func.count()).where(
        matches.c.tenant == bindparam("tenant"),
        matches.c.creator == bindparam("creator"),
        IS_OPEN,
    )
)


async def count_open(source: Fetcher, tenant: str, creator: str) -> int:
    ((count,),) = await source.fetch(_COUNT_OPEN, {"tenant": tenant, "creator": creator})
    return int(count)
