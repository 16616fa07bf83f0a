"""Reading every match in the order of its id, and putting its projections right."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, LargeBinary, delete, func, select, update

from kozyr.store.log.changes import Listing, merge_tag, upsert
from kozyr.store.log.entries import LogRow, as_stored, whole_logs
from kozyr.store.log.tables import archived, entries, matches, tags

_LISTING = as_stored(matches.c[name] for name in Listing._fields)


class Tag(NamedTuple):
    tenant: str
    tag: str
    created_at: int


class Stored(NamedTuple):
    """All that the database has of one match, as of one version."""

    key: bytes
    rows: list[LogRow]
    listing: Listing | None
    tags: set[Tag]
    damage: str = ""  # why the archive could not give its rows


def keys_after(connection: Connection, after: bytes, limit: int) -> list[bytes]:
    """The next matches that are in the log or in a projection, even if not in both."""
    found: set[bytes] = set()
    for key in (entries.c.match_id, archived.c.match_id, matches.c.match_id, tags.c.match_id):
        query = select(key).where(key > after).distinct().order_by(key).limit(limit)
        found.update(connection.scalars(query))
    return sorted(found)[:limit]


def open_matches_after(
    connection: Connection, after: bytes, limit: int
) -> list[tuple[bytes, bytes | None]]:
    """The next matches that are not over, each with the `match_key` of its first row."""
    query = (
        select(matches.c.match_id, entries.c.match_key)
        .join_from(matches, entries, entries.c.match_id == matches.c.match_id)
        .where(entries.c.version == 1, matches.c.check_at.is_not(None), matches.c.match_id > after)
    )
    rows = connection.execute(query.order_by(matches.c.match_id).limit(limit))
    return [(key, wrapped) for key, wrapped in rows]


def count_open_by_key(connection: Connection, key_id_bytes: int) -> dict[str, int]:
    """By the id of the key that they need, which is empty for those that are not sealed."""
    key_id = func.substr(entries.c.match_key, 1, key_id_bytes, type_=LargeBinary).label("needed")
    query = (
        select(key_id, func.count())
        .join_from(matches, entries, entries.c.match_id == matches.c.match_id)
        .where(entries.c.version == 1, matches.c.check_at.is_not(None))
    )
    return {(key or b"").hex(): count for key, count in connection.execute(query.group_by(key_id))}


def read_matches(connection: Connection, keys: Sequence[bytes]) -> list[Stored]:
    """A server may be appending. The listing is read last and is rewritten with any tag, so if it
    is not ahead of the entries that were read, then all three parts belong together."""
    settled = []
    for stored in _read(connection, keys):
        while stored.listing and stored.listing.version > _last_version(stored):
            known, (stored,) = _last_version(stored), _read(connection, [stored.key])
            if _last_version(stored) == known:
                break
        settled.append(stored)
    return settled


def _last_version(stored: Stored) -> int:
    return stored.rows[-1].version if stored.rows else 0


def _read(connection: Connection, keys: Sequence[bytes]) -> list[Stored]:
    logs = whole_logs(connection, keys)
    found: dict[bytes, set[Tag]] = {key: set() for key in keys}
    query = select(tags.c.match_id, *(tags.c[name] for name in Tag._fields))
    for key, *tag in connection.execute(query.where(tags.c.match_id.in_(keys), tags.c.present)):
        found[key].add(Tag(*tag))
    query = select(matches.c.match_id, *_LISTING).where(matches.c.match_id.in_(keys))
    listings = {key: Listing(*row) for key, *row in connection.execute(query)}
    return [Stored(key, logs[key], listings.get(key), found[key]) for key in keys]


def rewrite(
    connection: Connection, seen: Stored, listing: Listing | None, wanted: set[Tag]
) -> bool:
    """Replace a match's projections, unless an append has rewritten them since they were seen."""
    if not _swap_listing(connection, seen.key, seen.listing, listing):
        return False
    for tag in sorted(seen.tags ^ wanted):
        row = {**tag._asdict(), "match_id": seen.key, "present": tag in wanted}
        row["is_open"] = listing is not None and listing.check_at is not None
        connection.execute(merge_tag(upsert(connection, tags)), row)
    return True


def _swap_listing(
    connection: Connection, key: bytes, old: Listing | None, new: Listing | None
) -> bool:
    if old is None:
        if new is None:
            return True
        insert = upsert(connection, matches).values(match_id=key, **new._asdict())
        inserted = insert.on_conflict_do_nothing().returning(matches.c.match_id)
        return connection.execute(inserted).first() is not None
    change = update(matches).values(**new._asdict()) if new else delete(matches)
    unchanged = (matches.c.match_id == key, matches.c.version == old.version)
    return connection.execute(change.where(*unchanged)).rowcount == 1
