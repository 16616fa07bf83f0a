"""One suite for both databases."""

import asyncio
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import delete, select, update
from sqlalchemy.exc import DBAPIError

from kozyr.node import wiring  # noqa: F401  (it imports every module that defines a table)
from kozyr.store.engines.from_url import database_at
from kozyr.store.log import due_checks, tables
from kozyr.store.log.changes import Change, Listing
from kozyr.store.log.entries import LogRow, rows_after
from kozyr.store.migrating.migrate import migrate

ONE, TWO = "01" * 16, "02" * 16


@pytest.fixture
async def empty(database_url, tmp_path):
    opened = database_at(database_url, tmp_path)
    yield opened
    await opened.close()


@pytest.fixture
async def database(empty):
    await migrate(empty)
    return empty


def change(match_id, version, writer="a", check_at=100):
    mark = writer.encode()
    listing = Listing("t", "g", "ann", 1, False, 7, version, 1, 0, check_at, mark)
    row = LogRow(version, mark, b"h")
    return Change(match_id, row, listing, {writer: True}, [mark + b"1", mark + b"2"])


async def column(database, column):
    query = select(column).order_by(*column.table.primary_key)
    return await database.read(lambda connection: list(connection.scalars(query)))


async def test_only_the_winner_of_a_version_writes_anything(database):
    assert await database.append([change(ONE, 1, "a")]) == {ONE}
    assert await database.append([change(ONE, 1, "b"), change(TWO, 1, "c")]) == {TWO}

    assert await column(database, tables.entries.c.body) == [b"a", b"c"]
    assert await column(database, tables.matches.c.summary) == [b"a", b"c"]
    assert await column(database, tables.tags.c.tag) == ["a", "c"]
    assert await column(database, tables.outbox.c.payload) == [b"a1", b"a2", b"c1", b"c2"]


async def test_of_two_writers_that_race_exactly_one_wins_each_version(
    database, database_url, tmp_path
):
    rival = database_at(database_url, tmp_path)
    for version in range(1, 20):
        won = await asyncio.gather(
            database.append([change(ONE, version, "a"), change(TWO, version, "a")]),
            rival.append([change(ONE, version, "b"), change(TWO, version, "b")]),
        )
        assert sorted([*won[0], *won[1]]) == [ONE, TWO]
    await rival.close()


async def test_an_entry_comes_back_as_it_was_written(database):
    row = LogRow(1, bytes(range(256)), b"h", key_id="k", signature=b"s", annex=b"\0")
    await database.append([Change(ONE, row)])
    assert await rows_after(database, ONE, after=0, limit=9) == [row]


async def test_reads_that_overlap_or_are_cancelled_each_get_their_own_rows(database):
    for version in range(1, 21):
        await database.append([change(ONE, version)])
    reads = [asyncio.create_task(rows_after(database, ONE, after, 1)) for after in range(20)]
    await asyncio.sleep(0)
    reads[0].cancel()

    pages = [*await asyncio.gather(*reads[1:]), await rows_after(database, ONE, 0, 1)]

    assert [row.version for (row,) in pages] == [*range(2, 21), 1]


@pytest.mark.parametrize(
    "statement", [update(tables.entries).values(body=b"x"), delete(tables.entries)]
)
async def test_the_database_itself_refuses_to_change_the_log(database, statement):
    await database.append([change(ONE, 1)])
    with pytest.raises(DBAPIError, match="append-only"):
        await database.write(lambda connection: connection.execute(statement))
    assert await column(database, tables.entries.c.body) == [b"a"]


async def test_an_append_brings_a_check_earlier_or_ends_it_but_never_puts_it_off(database):
    seen = []
    for version, check_at in enumerate((100, 200, 50, None), start=1):
        await database.append([change(ONE, version, check_at=check_at)])
        seen += await column(database, tables.matches.c.check_at)
    assert seen == [100, 100, 50, None]


async def test_a_claim_lasts_a_while_and_a_stale_postponement_is_ignored(database):
    await database.append([change(ONE, 1, check_at=100), change(TWO, 1, check_at=101)])
    claim = partial(due_checks.claim, now=100, held_before=0, until=500, limit=9, except_for=[])
    assert [await database.write(claim), await database.write(claim)] == [
        [(ONE, "t", 1, "ann")],
        [],
    ]

    await database.append([change(ONE, 2, check_at=120)])
    await database.write(partial(due_checks.postpone, match_id=ONE, seen_version=1, check_at=999))
    assert await column(database, tables.matches.c.check_at) == [120, 101]


async def test_the_migrations_make_the_tables_that_the_code_uses(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    assert await database.read(differences) == []
