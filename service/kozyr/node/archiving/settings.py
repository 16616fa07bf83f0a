"""Where the archive is, and whether nodes fill it by themselves."""

from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring

if TYPE_CHECKING:  # `--help` should not wait for the drivers
    from kozyr.store.archive.places import Place


@dataclass(frozen=True)
class ArchiveSettings:
    archive_url: Annotated[
        str | None,
        "The archive: a folder, or s3://BUCKET/PREFIX. On SQLite, by default in the data folder.",
    ] = None

    def place(self, where: DatabaseSettings, keyring: Keyring) -> "Place | None":
        from kozyr.store.archive.places import Folder, place_at

        if self.archive_url:
            return place_at(self.archive_url)
        is_shared = (where.database_url or "").startswith("postgres")
        return None if is_shared else Folder(keyring.folder / "archive")


@dataclass(frozen=True)
class ArchiverSettings:
    archive_after: Annotated[
        timedelta | None, "Archive the matches that ended longer ago than this, such as 30d."
    ] = None
    archiver_database_url: Annotated[
        str | None, "The database with a role that may delete, for archiving and expiry alone."
    ] = None
