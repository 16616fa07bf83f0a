"""Making sure that all nodes, and the archiver, see one and the same archive."""

import secrets
from functools import partial

from sqlalchemy import Connection

from kozyr.store.archive.places import Place
from kozyr.store.archive.reading import MARKER, Archive
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.engines.exclusive import ARCHIVE_MARKER, alone
from kozyr.store.log.uptime import live_nodes
from kozyr.store.shared_values import agreed_value, cluster_id, shared_value

ARCHIVE_ID = "archive_id"  # a shared value, from the first archiving on


def is_in_use(connection: Connection) -> bool:
    return shared_value(connection, ARCHIVE_ID) is not None


async def marker_name(database: Database) -> str:
    return f"{await database.write(cluster_id)}/{MARKER}"


async def open_archive(database: Database, place: Place | None) -> Archive:
    """The place's marker says which archive it is. One that is not in use yet gets a marker now."""
    in_use = await database.read(partial(shared_value, name=ARCHIVE_ID))
    if place is None:
        if in_use:
            raise StoreError("This database has an archive. Say where it is with --archive-url.")
        return Archive()
    marker = await marker_name(database)
    if not in_use and await place.get(marker) is None:
        async with alone(database, ARCHIVE_MARKER):  # nodes may be starting together
            if await place.get(marker) is None:
                await place.put(marker, secrets.token_hex(8).encode())
    found = (await place.get(marker) or b"").decode(errors="replace")
    if not found or in_use not in (None, found):
        why = f"its file {marker} is another archive's" if found else f"it has no file {marker}"
        raise StoreError(
            f"{place.url} is not this database's archive, since {why}. Give the --archive-url "
            "with which matches were archived, and see that it is mounted."
        )
    return Archive(place, found)


def require_seen_by_nodes(
    connection: Connection, archive: Archive, now: int, by_all: bool = False
) -> None:
    """Unless `by_all`, a node may have no archive yet, as during a rolling restart."""
    for node in live_nodes(connection, now):
        if node.archive_id != archive.archive_id and (node.archive_id or by_all):
            raise StoreError(
                f"The archive {archive.place.url} is not seen by {node.node_name}. "
                "Give all nodes the same --archive-url, and a folder that they really share."
            )


def put_into_use(connection: Connection, archive: Archive, now: int) -> None:
    """From then on, a node that sees no archive or another one does not serve."""
    require_seen_by_nodes(connection, archive, now, by_all=True)
    if agreed_value(connection, ARCHIVE_ID, archive.archive_id) != archive.archive_id:
        raise StoreError("Another archive has just been put into use.")
