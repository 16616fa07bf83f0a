"""What one accepted command writes, and the statements that both databases write it with."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, case
from sqlalchemy.dialects import postgresql, sqlite

from kozyr.store.log import tables
from kozyr.store.log.entries import LogRow

Row = tuple[Any, ...]
Upsert = postgresql.Insert | sqlite.Insert


class Listing(NamedTuple):
    """A row of the match list, without its id."""

    tenant: str
    game: str
    creator: str
    creator_role: int
    invite_only: bool
    created_at: int
    version: int
    status: int
    ending: int
    check_at: int | None
    summary: bytes


class Change(NamedTuple):
    """An entry, and what is written if it wins its version. Tags and events need a listing."""

    match_id: str
    row: LogRow
    listing: Listing | None = None
    tags: Mapping[str, bool] = {}
    outbox: Sequence[bytes] = ()


def entry_row(change: Change) -> Row:
    return bytes.fromhex(change.match_id), *change.row


def listing_rows(key: bytes, listing: Listing, change: Change) -> Iterator[Row]:
    yield key, *listing


def tag_rows(key: bytes, listing: Listing, change: Change) -> Iterator[Row]:
    for tag, present in change.tags.items():
        yield key, listing.tenant, tag, listing.created_at, present, listing.check_at is not None


def outbox_rows(key: bytes, listing: Listing, change: Change) -> Iterator[Row]:
    for payload in change.outbox:
        yield key, listing.tenant, payload


def merge_listing(insert: Upsert) -> Upsert:
    old, new = tables.matches.c, insert.excluded
    changed = {name: new[name] for name in ("version", "status", "ending", "summary")}
    # An append only ever brings the check earlier, or ends it.
    check_at = case((old.check_at < new.check_at, old.check_at), else_=new.check_at)
    return insert.on_conflict_do_update(
        index_elements=["match_id"], set_={**changed, "check_at": check_at}
    )


def merge_tag(insert: Upsert) -> Upsert:
    key = list(tables.tags.primary_key)
    changed = {name: insert.excluded[name] for name in ("present", "is_open")}
    return insert.on_conflict_do_update(index_elements=key, set_=changed)


class Companion(NamedTuple):
    """A table that is written along with the log. Each of its rows begins with the match's id."""

    table: Table
    columns: tuple[str, ...]
    rows: Callable[[bytes, Listing, Change], Iterator[Row]]
    merge: Callable[[Upsert], Upsert]

    def rows_of(self, changes: Sequence[Change]) -> list[Row]:
        return [
            row
            for change in changes
            if change.listing is not None
            for row in self.rows(bytes.fromhex(change.match_id), change.listing, change)
        ]


COMPANIONS = (
    Companion(tables.matches, ("match_id", *Listing._fields), listing_rows, merge_listing),
    Companion(
        tables.tags,
        ("match_id", "tenant", "tag", "created_at", "present", "is_open"),
        tag_rows,
        merge_tag,
    ),
    Companion(tables.outbox, ("match_id", "tenant", "payload"), outbox_rows, lambda insert: insert),
)


def upsert(connection: Connection, table: Table) -> Upsert:
    """An insert that can say ON CONFLICT, in this database's dialect."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
