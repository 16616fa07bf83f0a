"""The database's record of the archive's files, and of which match is where."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, text, tuple_, update

from kozyr.store.engines.database import Database, StoreError
from kozyr.store.locks import put
from kozyr.store.log.entries import archived_version
from kozyr.store.log.match_list import Place
from kozyr.store.log.tables import TO_ARCHIVE, archive_files, archived, entries, matches

EXPIRED = 2**31 - 1  # as the version of a match that has no file

_APPENDING = text(
    "SELECT virtualtransaction FROM pg_locks WHERE relation = 'entries'::regclass"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    " AND mode = 'RowExclusiveLock'"
)


class FileState(StrEnum):
    """A run that is killed leaves a file in one of these, and the next run goes on from there."""

    WRITING = "writing"  # it may or may not be there
    COPIED = "copied"  # its matches may still have their rows
    DONE = "done"
    STALE = "stale"  # some of its matches have expired
    UNUSED = "unused"


class File(NamedTuple):
    file_id: int
    name: str
    sha256: bytes
    state: str = FileState.WRITING


class Pointer(NamedTuple):
    """Where a match's log is, up to that version. Without a file, the match has expired."""

    version: int
    file: str | None
    start: int
    length: int


def pointers_to(connection: Connection, keys: Collection[bytes]) -> dict[bytes, Pointer]:
    own = archived.c
    query = select(own.match_id, own.version, archive_files.c.name, own.start, own.length)
    query = query.outerjoin_from(archived, archive_files, own.file_id == archive_files.c.file_id)
    rows = connection.execute(query.where(own.match_id.in_(keys)))
    return {key: Pointer(*rest) for key, *rest in rows}


def files_in(connection: Connection, states: Collection[FileState]) -> list[File]:
    query = select(archive_files).where(archive_files.c.state.in_(states))
    return [File(*row) for row in connection.execute(query.order_by(archive_files.c.name))]


def matches_in(connection: Connection, file: File) -> list[bytes]:
    own = select(archived.c.match_id).where(archived.c.file_id == file.file_id)
    return list(connection.scalars(own))


def add_file(connection: Connection, file: File) -> None:
    connection.execute(insert(archive_files), file._asdict())


def move_on(connection: Connection, file: File, state: FileState) -> File:
    own = archive_files.c.file_id == file.file_id, archive_files.c.state == file.state
    if not connection.execute(update(archive_files).where(*own).values(state=state)).rowcount:
        raise StoreError("Another archiver has taken over.")
    return file._replace(state=state)


def forget_file(connection: Connection, file: File) -> None:
    connection.execute(delete(archive_files).where(archive_files.c.file_id == file.file_id))


def point_to(
    connection: Connection, file: File, pointers: Mapping[bytes, Pointer], old: File | None
) -> File:
    """`old` is the file that has had these matches until now."""
    rows = [
        {"match_id": key, "version": version, "file_id": file.file_id, "start": at, "length": size}
        for key, (version, _, at, size) in pointers.items()
    ]
    if old is None:
        connection.execute(insert(archived), rows)
        return move_on(connection, file, FileState.COPIED)
    put(connection, archived, rows)
    move_on(connection, old, FileState.UNUSED)
    return move_on(connection, file, FileState.DONE)


def to_archive(
    connection: Connection, tenant: str, created_before: int, after: Place | None, limit: int
) -> list[tuple[Place, bytes]]:
    """The summaries of matches that are over, oldest first."""
    order = matches.c.created_at, matches.c.match_id
    query = select(*order, matches.c.summary).where(
        TO_ARCHIVE, matches.c.tenant == tenant, matches.c.created_at < created_before
    )
    query = query.where(*([tuple_(*order) > tuple(after)] if after else [])).order_by(*order)
    return [(Place(*place), summary) for *place, summary in connection.execute(query.limit(limit))]


def drop_rows(connection: Connection, keys: Sequence[bytes]) -> None:
    """Just those that the archive has. A later void stays."""
    is_copied = entries.c.version <= archived_version(entries.c.match_id)
    connection.execute(delete(entries).where(entries.c.match_id.in_(keys), is_copied))
    pass_over(connection, keys)


def pass_over(connection: Connection, keys: Collection[bytes]) -> None:
    connection.execute(update(matches).where(matches.c.match_id.in_(keys)).values(archived=True))


def mark_expired(connection: Connection, keys: Sequence[bytes]) -> None:
    files = select(archived.c.file_id).where(archived.c.match_id.in_(keys))
    stale = update(archive_files).where(archive_files.c.file_id.in_(files))
    connection.execute(stale.values(state=FileState.STALE))
    gone = {"version": EXPIRED, "file_id": None, "start": None, "length": None}
    put(connection, archived, [{"match_id": key, **gone} for key in keys])


async def wait_for_appends(database: Database) -> None:
    """One that began before a match's pointer was committed could put a deleted version back."""

    def appending(connection: Connection) -> set[str]:
        return set(connection.scalars(_APPENDING)) if database.shared else set()

    earlier = await database.read(appending)
    while earlier:
        await asyncio.sleep(0.01)
        earlier &= await database.read(appending)
