"""`kozyr export --tables`, read back with DuckDB."""

import asyncio
import csv
import re
import sys
from pathlib import Path

import duckdb
import pytest
from pyarrow import parquet

from kozyr.record.transcript import instant
from kozyr.warehouse.tables import TABLES
from tests.support.cluster import seat_two
from tests.support.command_line import run
from tests.support.platform_calls import beat

MANUAL = (Path(__file__).parents[2] / "docs/guides/warehouse.md").read_text()
FORMULA = '=HYPERLINK("x"),я'


@pytest.fixture
def database_url():
    return


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture(params=["parquet", "csv"])
def kind(request):
    return request.param


@pytest.fixture
def export(node, tmp_path, kind):
    flags = "--server", node.grpc_address, "--data-dir", tmp_path, "--format", kind
    return lambda *more: asyncio.to_thread(
        run, "export", "--tables", tmp_path / "out", *flags, *more
    )


@pytest.fixture
def sql(tmp_path, kind):
    def query(text):
        with duckdb.connect() as database:
            database.execute(f"SET file_search_path = '{tmp_path / 'out'}'")
            return database.execute(text.replace(".parquet", f".{kind}")).fetchall()

    return query


async def played_out(shop, ann, boris, game="durak", **terms):
    options = {"deck": 24} if game == "durak" else {"penalty_limit": 2}
    match_id = (await shop.create(game, options, **terms)).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=match_id)
    await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
    return match_id


async def test_the_tables_say_what_happened(table, ann, shop, clock, export, sql):
    clock.advance(1500)
    await ann.move(table, "attack 7C 7D")
    clock.advance(700)
    await shop.move(table, "resign", player_id="boris")
    never = (await shop.create("kozel")).match_id
    await shop.AbortMatch(match_id=never)
    await shop.create()
    assert (await export()).stderr == "Matches added: 2\n"

    columns = "match_id, game, seats, deals, ending, scripted, started_at IS NULL"
    assert sql(f"SELECT {columns} FROM 'matches.parquet'") == [
        (table, "durak", 2, 1, "resigned", True, False),
        (never, "kozel", 0, 0, "aborted", False, True),
    ]
    assert sql("SELECT player_id, place, lost, rating_change FROM 'seats.parquet'") == [
        ("ann", 1, False, None),
        ("boris", 2, True, None),
    ]
    assert sql("SELECT cause FROM 'matches.parquet'") == [("resigned",), ("aborted",)]
    assert sql("SELECT player_id FROM 'seats.parquet' WHERE caused_ending") == [("boris",)]
    assert sql("SELECT hand, trump, led_first FROM 'deals.parquet'") == [
        ("7C 7D 9H", "6S", True),
        ("8C 6D AH", "6S", False),
    ]
    columns = "version, player_id, made_by, verb, cards, think_ms, epoch_ms(moved_at)"
    assert sql(f"SELECT {columns} FROM 'moves.parquet'") == [
        (4, "ann", "player", "attack", "7C 7D", 1500, clock.now() - 700),
        (5, "boris", "platform", "resign", None, 700, clock.now()),
    ]


async def test_the_manual_names_every_column_and_its_queries_run(ann, boris, shop, export, sql):
    for game in ("durak", "durak", "kozel"):
        await played_out(shop, ann, boris, game, labels={"stake": "100"})
    await export()
    assert all(f"`{name}`" in MANUAL for columns in TABLES.values() for name in columns._fields)
    queries = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    assert len(queries) >= 3
    assert all(map(sql, queries))
    stats = (await ann.GetPlayer()).player.stats
    ((total,),) = sql("SELECT sum(rating_change) FROM 'seats.parquet' WHERE player_id = 'ann'")
    assert total == pytest.approx(sum(each.rating.value for each in stats), abs=1e-4)


async def test_a_later_run_adds_what_is_new_even_if_the_last_was_cut_short(
    ann, boris, shop, clock, export, sql, tmp_path
):
    async def over():
        clock.advance(1000)
        await ann.move(match_id := await seat_two(ann, boris, shop), "resign")
        return match_id

    def listed():
        assert sql("SELECT count(*) FROM 'moves.parquet'") == sql(
            "SELECT count(*) FROM 'matches.parquet'"
        )
        return dict(sql("SELECT match_id, voided FROM 'matches.parquet'"))

    first, second = await over(), await over()
    await export("--ended-before", instant(clock.now()))
    assert listed() == {first: False}
    note = (tmp_path / "out/export.json").read_bytes()
    await shop.VoidMatch(match_id=first, reason="Collusion")
    for _ in range(2):
        (tmp_path / "out/export.json").write_bytes(note)  # as if it was killed before its last step
        assert (await export()).stderr == "Matches added: 1\n"
        assert listed() == {first: True, second: False}
    assert (await export()).stderr == "Matches added: 0\n"
    assert sql("SELECT count(*) FROM 'seats.parquet'") == [(4,)]


@pytest.mark.parametrize("only_later", [False, True])
async def test_a_void_leaves_no_trace_in_the_ratings_of_earlier_runs(
    ann, boris, shop, clock, export, sql, only_later
):
    first = await beat(ann, boris, shop)
    clock.advance(1000)
    flags = ["--ended-since", instant(clock.now())] if only_later else []
    second = await beat(ann, boris, shop)
    await export(*flags)
    await shop.VoidMatch(match_id=first, reason="Collusion")
    await export(*flags)

    rated = "SELECT match_id, rating_before FROM 'seats.parquet' WHERE rating_change IS NOT NULL"
    assert sql(rated) == [(second, pytest.approx(0, abs=1e-5))] * 2


async def test_a_folder_without_the_later_columns_goes_on(
    ann, boris, shop, export, sql, tmp_path, kind
):
    await ann.move(await seat_two(ann, boris, shop), "resign")
    await export()
    for name, column in (("matches", "cause"), ("seats", "caused_ending")):
        file = tmp_path / f"out/{name}.{kind}"
        if kind == "csv":
            lines = file.read_text().splitlines()
            file.write_text("".join(line.rpartition(",")[0] + "\n" for line in lines))
        else:
            parquet.write_table(parquet.read_table(file).drop_columns(column), file)
    await ann.move(await seat_two(ann, boris, shop), "resign")

    assert (await export()).stderr == "Matches added: 1\n"
    assert sql("SELECT cause FROM 'matches.parquet' ORDER BY cursor") == [(None,), ("resigned",)]


async def test_a_folder_keeps_to_one_selection(
    ann, boris, shop, clock, export, sql, tmp_path, kind
):
    await played_out(shop, ann, boris, "kozel")
    clock.advance(1000)
    wanted = await played_out(shop, ann, boris, "kozel")
    await played_out(shop, ann, boris)
    chosen = "--game", "kozel", "--ended-since", instant(clock.now())
    await export(*chosen)
    assert sql("SELECT DISTINCT match_id FROM 'moves.parquet'") == [(wanted,)]

    def files():
        return {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}

    before = files()
    assert "with another --game" in (await export()).stderr
    assert "another tenant or server" in (await export(*chosen, "--tenant", "other")).stderr
    assert "The filters of --tables are" in (await export("--player", "ann")).stderr
    assert files() == before
    (tmp_path / f"out/seats.{kind}").write_text("a,b\n")
    assert f"Cannot go on from {tmp_path}/out/seats.{kind}" in (await export(*chosen)).stderr


@pytest.mark.parametrize("kind", ["csv"])
async def test_users_text_stays_text_in_a_spreadsheet(shop, export, tmp_path):
    match_id = (await shop.create(labels={"=a": FORMULA}, max_seats=4)).match_id
    for player in (FORMULA, "007", "Вера"):
        await shop.JoinMatch(match_id=match_id, player_id=player)
    await shop.AbortMatch(match_id=match_id, reason="-1+1")
    for _ in range(2):
        await export()

    def column(table, name):
        with (tmp_path / f"out/{table}.csv").open(encoding="utf-8-sig", newline="") as file:
            return [row[name] for row in csv.DictReader(file)]

    assert column("seats", "player_id") == [f"'{FORMULA}", "'007", "Вера"]
    assert column("matches", "reason") == ["'-1+1"]
    assert column("matches", "labels")[0].startswith("{")


@pytest.mark.parametrize("kind", ["parquet"])
async def test_without_pyarrow_the_message_names_the_extra(export, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "kozyr.warehouse.parquet_files", raising=False)
    assert "kozyr[parquet]" in (await export()).stderr
