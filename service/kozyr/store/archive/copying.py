"""Copying an archive into a backup and out of it. A file that is there already is left alone."""

import os

from sqlalchemy import Connection, inspect

from kozyr.store.archive.catalogue import File, FileState, files_in
from kozyr.store.archive.identity import is_in_use, marker_name
from kozyr.store.archive.places import Place
from kozyr.store.archive.reading import Archive, ArchiveDamaged
from kozyr.store.archive.writing import checked_content
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.log.tables import archive_files


def needed_files(connection: Connection) -> list[File]:
    if not inspect(connection).has_table(archive_files.name):  # an earlier release's schema
        return []
    return files_in(connection, [FileState.COPIED, FileState.DONE, FileState.STALE])


async def copy_archive(database: Database, source: Archive, target: Place) -> list[ArchiveDamaged]:
    """Gives the files that could not be copied, which hold up no others."""
    faults = []
    for file in await database.read(needed_files):
        if await target.get(file.name, 0, 1) is None:
            try:
                await target.put(file.name, await checked_content(source.place, file))
            except ArchiveDamaged as fault:
                faults.append(fault)
    needed = {file.name for file in await database.read(needed_files)}
    faults = [fault for fault in faults if fault.name in needed]  # else it has been replaced
    if await database.read(is_in_use):
        marker = await marker_name(database)
        if await target.get(marker) is None:
            if (content := await source.place.get(marker)) is None:
                raise StoreError(f"{source.place.url} has no file {marker}, so it is no archive.")
            await target.put(marker, content)
    return faults


def require_apart(archive: Place | None, copy: Place) -> None:
    if archive and os.path.realpath(archive.url) == os.path.realpath(copy.url):
        raise StoreError(
            f"{copy.url} cannot be both the archive and its copy, since an expiry deletes files."
        )
