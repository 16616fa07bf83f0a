"""One run of the archiver. It can be killed at any point, and the next run goes on."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, func, select

from kozyr.features.retention.expiry import Expiry
from kozyr.features.tenants.tables import all_policies
from kozyr.runtime.deployment.release import ARCHIVE
from kozyr.runtime.scans.archiving import Complain, archive_matches
from kozyr.store.archive.identity import open_archive, put_into_use
from kozyr.store.archive.places import Place
from kozyr.store.archive.writing import ArchiveWriter
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.levels import feature_level
from kozyr.store.schema import require_current


def require_may_delete(connection: Connection) -> None:
    if connection.dialect.name == "postgresql" and not connection.scalar(
        select(func.has_table_privilege("entries", "DELETE"))
    ):
        raise StoreError(
            "This role may not delete from the log, as is right for a node. Archive and expire as "
            "kozyr_archiver: give its URL to kozyr archive, or to nodes as --archiver-database-url."
        )


def _require_ready(connection: Connection) -> None:
    require_current(connection)
    require_may_delete(connection)
    if feature_level(connection) < ARCHIVE:
        raise StoreError("An earlier release cannot read an archive. Upgrade the nodes first.")


async def archive_and_expire(
    database: Database,
    place: Place | None,
    older_than: int | None,
    now: int,
    complain: Complain,
    show: Callable[[Counter[str]], None] = lambda totals: None,
) -> Counter[str]:
    """The caller is the only archiver. Gives how much it has archived and deleted."""
    await database.read(_require_ready)
    archive, totals = await open_archive(database, place), Counter[str]()
    writer = ArchiveWriter(database, place) if place else None
    if older_than is not None:
        if writer is None:
            raise StoreError("On Postgres, give --archive-url, and the same to every node.")
        await database.write(partial(put_into_use, archive=archive, now=now))
    if writer:
        await writer.finish()  # an expiry takes it that no file is half done
    for tenant, policy in (await database.read(all_policies)).items():
        await (expiry := Expiry(database, archive, tenant, now)).run(policy.retention)
        totals += {f"expired_{name}": count for name, count in expiry.deleted.items()}
        show(totals)
    if writer:
        for fault in await writer.finish():
            complain(str(fault))
    if writer and older_than is not None:
        async for count in archive_matches(database, writer, now - older_than, complain):
            totals["archived"] += count
            show(totals)
    return totals
