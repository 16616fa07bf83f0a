"""The list of checks, and running them."""

from collections.abc import AsyncIterator, Callable, Collection
from functools import partial

from sqlalchemy import Connection

from kozyr.node.databases import DatabaseSettings
from kozyr.node.doctor import backlogs, deployment, keys, postgres
from kozyr.node.doctor.findings import Finding, Findings, safe, unchecked, unsafe
from kozyr.node.keyring import Keyring
from kozyr.runtime.clocks.time_source import database_time
from kozyr.store.engines.database import Database, StoreDenied, StoreError
from kozyr.store.engines.sqlite import Sqlite
from kozyr.store.schema import require_current

PATIENCE_SECONDS = 30

Check = Callable[[Connection], Findings]


def _at_present(check: Callable[[Connection, int], Findings]) -> Check:
    return lambda connection: check(connection, database_time(connection))


def _checks_of_tables(keyring: Keyring) -> dict[str, Check]:
    return {
        "log": postgres.check_log,
        "keys": partial(keys.check_keys, keyring=keyring),
        "sealing": keys.check_sealing,
        "nodes": _at_present(deployment.check_nodes),
        "releases": _at_present(deployment.check_releases),
        "held": deployment.check_held,
        "feed": _at_present(backlogs.check_feed),
        "webhooks": _at_present(backlogs.check_webhooks),
    }


_CHECKS_OF_SERVER = {"durability": postgres.check_durability, "standby": postgres.check_standby}
_ONLY_POSTGRES = (*_CHECKS_OF_SERVER, "log")
OPTIONAL_CHECKS = ("files", *_CHECKS_OF_SERVER, *_checks_of_tables(Keyring()))


async def examine(
    where: DatabaseSettings, keyring: Keyring, skipped: Collection[str]
) -> AsyncIterator[tuple[str, Finding]]:
    """Each finding, with the name of its check."""
    database = where.open(keyring, PATIENCE_SECONDS, mode="read")
    try:
        async for found in _examine(database, keyring, skipped):
            yield found
    finally:
        await database.close()


async def _examine(
    database: Database, keyring: Keyring, skipped: Collection[str]
) -> AsyncIterator[tuple[str, Finding]]:
    file = database.path if isinstance(database, Sqlite) else None
    left_out = {*skipped, *(_ONLY_POSTGRES if file else ())}
    if "files" not in left_out:
        for finding in keys.check_files(keyring, file):
            yield "files", finding

    for name, require, good, checks in (
        ("database", database_time, f"{database.name} answers.", _CHECKS_OF_SERVER),
        ("schema", require_current, "The schema is current.", _checks_of_tables(keyring)),
    ):
        try:
            await database.read(require)
        except StoreError as error:
            yield name, (unchecked if isinstance(error, StoreDenied) else unsafe)(str(error))
            yield name, unchecked("The remaining checks cannot run without it.")
            return
        yield name, safe(good)
        for check_name, check in checks.items():
            if check_name not in left_out:
                for finding in await _run(database, check):
                    yield check_name, finding


async def _run(database: Database, check: Check) -> list[Finding]:
    try:
        return await database.read(lambda connection: list(check(connection)))
    except StoreError as error:
        return [unchecked(str(error))]
