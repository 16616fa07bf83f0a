"""A backup is a folder with the database and both key files. The keys may have another folder."""

import time
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from kozyr.node.joining import keys_in
from kozyr.node.joining.needed_keys import KeysMissing, missing_keys
from kozyr.node.joining.restores import record_restore
from kozyr.node.keyring import Keyring
from kozyr.store.archive.copying import copy_archive, require_apart
from kozyr.store.archive.identity import is_in_use
from kozyr.store.archive.places import Folder, Place, place_at
from kozyr.store.archive.reading import Archive, ArchiveDamaged
from kozyr.store.backups import postgres_dump, postgres_load, sqlite
from kozyr.store.backups.drafts import draft_of, require_absent
from kozyr.store.backups.postgres_programs import NOT_POOLED
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.engines.postgres import Postgres
from kozyr.store.engines.sqlite import Sqlite
from kozyr.store.migrating.migrate import migrate, prepare_to_serve
from kozyr.store.migrating.steps import Tell
from kozyr.store.schema import current_revision, newest_revision, require_known

ARCHIVE = "archive"  # a folder in the backup
ELSEWHERE = "archive-copy.txt"  # in its place, with the URL of the copy


def copy_for(folder: Path, url: str | None) -> Place:
    """Where a backup's archive is."""
    if url is None and (folder / ELSEWHERE).exists():
        url = (folder / ELSEWHERE).read_text(encoding="utf-8").strip()
    return place_at(url or str(folder / ARCHIVE))


def require_place_for_archive(folder: Path, url: str | None, archive: Place | None) -> None:
    """Asked before anything is written, since a restore cannot be repeated."""
    has_archive = url or (folder / ARCHIVE).exists() or (folder / ELSEWHERE).exists()
    if has_archive and archive is None:
        raise StoreError(f"{folder} has an archive. Give the --archive-url to restore it to.")
    require_apart(archive, copy_for(folder, url))


async def back_up(
    database: Database,
    keyring: Keyring,
    folder: Path,
    keys_folder: Path,
    archive: Place | None,
    copy_url: str | None,
) -> tuple[Path, list[ArchiveDamaged]]:
    """Gives the database's file, which is named last, and the archive's files that it lacks."""
    require_apart(archive, copy := place_at(copy_url or str(folder / ARCHIVE)))
    require_absent(folder / sqlite.FILE, folder / postgres_dump.FILE, advice="Name a new folder.")
    if isinstance(database, Postgres) and database.pgbouncer:
        raise StoreError(NOT_POOLED)
    require_known(await database.read(current_revision), database.name)
    if missing := await database.read(partial(missing_keys, held=keys_in(keyring))):
        raise KeysMissing(missing)
    keys, saved = keyring.existing_keys(), Keyring(keys_folder).existing_keys()
    new = {name: keys[name] for name in keys if saved.get(name) != keys[name]}
    advice = "It holds other keys, so name a new folder."
    require_absent(*(keys_folder / name for name in new), advice=advice)

    file = folder / (postgres_dump.FILE if database.shared else sqlite.FILE)
    save_archive = partial(copy_archive, database, Archive(archive), copy)
    with draft_of(file) as draft:
        await save_archive()  # before and after, since files come and go while the dump is made
        if isinstance(database, Sqlite):
            await sqlite.dump(database, draft)
        else:
            assert isinstance(database, Postgres)
            await postgres_dump.dump(database, draft)
        faults = await save_archive()
        _write_keys(keys_folder, new)
        if copy_url:
            where = copy.path.resolve() if isinstance(copy, Folder) else copy.url
            (folder / ELSEWHERE).write_text(f"{where}\n", encoding="utf-8")
    return file, faults


async def restore(
    database: Database, keyring: Keyring, folder: Path, keys_folder: Path, tell: Tell
) -> int:
    """Gives the number of matches that are held."""
    file = _file_for(database, folder)
    saved, here = Keyring(keys_folder).existing_keys(), keyring.existing_keys()
    with ExitStack() as stack:
        if isinstance(database, Sqlite):
            stack.enter_context(database.only_server())
            sqlite.load(database, file)
        else:
            await database.write(partial(postgres_load.load, file=file))
        try:
            _write_keys(keyring.folder, {name: saved[name] for name in saved.keys() - here.keys()})
            held = await note_restore(database, keyring, tell)
        except BaseException:
            tell(
                "The rows are back, but the restore is unfinished. See that the keys are in place, "
                "and run: kozyr restore --external"
            )
            raise
    for name in sorted(saved.keys() & here.keys()):
        if saved[name] != here[name]:
            tell(f"The keys that are here differ from {keys_folder / name}, and stay as they are.")
    return held


async def restore_archive(
    database: Database, copy: Place, archive: Place | None
) -> list[ArchiveDamaged]:
    """The files that the archive still has stay as they are."""
    if not await database.read(is_in_use):
        return []
    advice = "The database is back. Copy the archive's files to the nodes' --archive-url yourself."
    if archive is None:
        raise StoreError(f"There is no --archive-url for the files in {copy.url}. {advice}")
    try:
        return await copy_archive(database, Archive(copy), archive)
    except StoreError as error:
        raise StoreError(f"{error} {advice}") from None


async def note_restore(database: Database, keyring: Keyring, tell: Tell) -> int:
    """Gives the number of matches that are held."""
    require_known(found := await database.read(current_revision), database.name)
    if found != newest_revision():
        await (migrate(database, tell=tell) if database.shared else prepare_to_serve(database))
    now = time.time_ns() // 1_000_000
    record = partial(record_restore, database=database, folder=keyring.folder, now=now)
    return await database.write(record)


def _file_for(database: Database, folder: Path) -> Path:
    of_postgres, of_sqlite = folder / postgres_dump.FILE, folder / sqlite.FILE
    if (file := of_postgres if database.shared else of_sqlite).is_file():
        return file
    if of_postgres.is_file():
        raise StoreError(f"{folder} is a backup of Postgres. Give --database-url.")
    if of_sqlite.is_file():
        raise StoreError(f"{folder} is a backup of SQLite, and cannot be restored into Postgres.")
    raise StoreError(f"{folder} is no backup: it has neither {of_postgres.name} nor {sqlite.FILE}.")


def _write_keys(folder: Path, files: Mapping[str, list[bytes]]) -> None:
    for name, keys in files.items():
        with draft_of(folder / name) as draft:
            draft.write_text("".join(f"{key.hex()}\n" for key in keys))
