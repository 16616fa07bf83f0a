"""Finding matches in the match list."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    bindparam,
    exists,
    func,
    or_,
    select,
    tuple_,
)

from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.horizons import exists_for_row, horizon
from kozyr.store.log.tables import OPEN_TAG, matches, tags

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
    only_open: bool = False  # makes a search by tag quick, if `statuses` allow no other
    open_and_created_by: str | None = None
    creator_role: int | None = None
    created_from: int | None = None
    created_before: int | None = None
    only_at: Place | None = None
    # An invite-only match is found if `sees_all`, or by one of these tags or statuses.
    sees_all: bool = False
    invited_by_tags: Sequence[str] = ()
    invited_by_statuses: Sequence[int] = ()
    without_tag: str = ""
    # A match that has none of `invited_by_tags` has to meet these too.
    for_strangers: Sequence[ColumnElement[bool]] = ()


def find(
    connection: Connection,
    search: Search,
    limit: int,
    after: Place | None = None,
    as_far_as: Place | None = None,
) -> list[tuple[Place, bytes]]:
    """Summaries, newest first."""
    walk = _walk(search, after)
    query = walk.add_columns(matches.c.summary).where(*_conditions(search))
    if search.tags:
        query = query.join_from(tags, matches, tags.c.match_id == matches.c.match_id)
    if as_far_as is not None:
        query = query.where(tuple_(*walk.selected_columns) >= tuple(as_far_as))
    rows = connection.execute(query.limit(limit))
    return [(Place(created, key), summary) for created, key, summary in rows]


def find_page(
    connection: Connection, searches: Sequence[Search], size: int, after: Place | None
) -> tuple[list[tuple[Place, bytes]], Place | None]:
    """What any of the searches finds, and where the next page begins. It may be short."""
    horizons = (horizon(connection, _walk(search, after)) for search in searches)
    last = max((Place(*each) for each in horizons if each), default=None)
    found = dict(chain(*(find(connection, each, size + 1, after, last) for each in searches)))
    page = sorted(found.items(), reverse=True)[:size]
    return page, page[-1][0] if len(found) > size else last


def places_by_prefix(connection: Connection, prefix: str, limit: int) -> list[Place]:
    """Of the matches whose id begins with these hex digits, in any tenant."""
    first, last = (bytes.fromhex(prefix.ljust(32, digit)) for digit in "0f")
    query = select(matches.c.created_at, matches.c.match_id)
    rows = connection.execute(query.where(matches.c.match_id.between(first, last)).limit(limit))
    return [Place(*row) for row in rows]


def _walk(search: Search, after: Place | None) -> Select[int, bytes]:
    """The part of a search that an index answers."""
    walked = tags.c if search.tags else matches.c
    query = select(walked.created_at, walked.match_id).where(walked.tenant == search.tenant)
    if search.tags:
        query = query.where(tags.c.tag == search.tags[0], *([OPEN_TAG] if search.only_open else []))
    elif len(search.statuses) == 1:
        query = query.where(matches.c.status == search.statuses[0])
    if search.created_from is not None:
        query = query.where(walked.created_at >= search.created_from)
    if search.created_before is not None:
        query = query.where(walked.created_at < search.created_before)
    if at := search.only_at:
        query = query.where(walked.created_at == at.created_at, walked.match_id == at.match_id)
    if after is not None:
        query = query.where(tuple_(walked.created_at, walked.match_id) < tuple(after))
    return query.order_by(walked.created_at.desc(), walked.match_id.desc())


def _conditions(search: Search) -> list[ColumnElement[Any]]:
    conditions = [_tagged([tag]) for tag in search.tags[1:]]
    if search.tags:
        conditions.append(tags.c.present)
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
    return exists_for_row(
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


def open_matches_tagged(
    connection: Connection, tenant: str, among: Collection[str], at_least: int = 2
) -> list[bytes]:
    """The summaries of the open matches that have so many of these tags."""
    shared = (
        select(tags.c.match_id)
        .where(tags.c.tenant == tenant, tags.c.tag.in_(among), OPEN_TAG)
        .group_by(tags.c.match_id)
        .having(func.count() >= at_least)
    )
    query = select(matches.c.summary).where(matches.c.match_id.in_(shared), IS_OPEN)
    return list(connection.scalars(query))


def has_had_tag(connection: Connection, match_id: str, tag: str) -> bool:
    own = exists().where(tags.c.match_id == bytes.fromhex(match_id), tags.c.tag == tag)
    return bool(connection.scalar(select(own)))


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
