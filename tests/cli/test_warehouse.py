"""`kozyr export --tables`, read back with DuckDB."""

import asyncio
import json
import re
import shutil
import sys
from pathlib import Path

import duckdb
import pytest

from kozyr.record.transcript import instant
from kozyr.warehouse.tables import TABLES
from tests.support.archives import Keeper
from tests.support.cluster import seat_two
from tests.support.command_line import run
from tests.support.platform_calls import beat

MANUAL = (Path(__file__).parents[2] / "docs/guides/warehouse.md").read_text()
AWKWARD = '=HYPERLINK("x"),я'


@pytest.fixture
def database_url():
    return


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture
def export(node, tmp_path):
    flags = "--server", node.grpc_address, "--data-dir", tmp_path, "--format", "parquet"
    return lambda *more: asyncio.to_thread(
        run, "export", "--tables", tmp_path / "out", *flags, *more
    )


@pytest.fixture
def sql(tmp_path):
    def query(text):
        with duckdb.connect() as database:
            database.execute(f"SET file_search_path = '{tmp_path / 'out'}'")
            return database.execute(text).fetchall()

    return query


@pytest.fixture
def files(tmp_path):
    """Each with its content, and what tells whether it was written again."""
    return lambda: {
        file.relative_to(tmp_path / "out"): (file.read_bytes(), file.stat().st_mtime_ns)
        for file in tmp_path.glob("out/*/*/*")
    }


@pytest.fixture
def keeper(tmp_path, node, clock):
    keeper = Keeper(tmp_path, None, clock)
    keeper.nodes.append(node)
    return keeper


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
    assert sql(f"SELECT {columns} FROM 'matches/*/*.parquet'") == [
        (table, "durak", 2, 1, "resigned", True, False),
        (never, "kozel", 0, 0, "aborted", False, True),
    ]
    assert sql("SELECT player_id, place, lost, rating_change FROM 'seats/*/*.parquet'") == [
        ("ann", 1, False, None),
        ("boris", 2, True, None),
    ]
    assert sql("SELECT cause FROM 'matches/*/*.parquet'") == [("resigned",), ("aborted",)]
    assert sql("SELECT player_id FROM 'seats/*/*.parquet' WHERE caused_ending") == [("boris",)]
    assert sql("SELECT hand, trump, led_first FROM 'deals/*/*.parquet'") == [
        ("7C 7D 9H", "6S", True),
        ("8C 6D AH", "6S", False),
    ]
    columns = "version, player_id, made_by, verb, cards, think_ms, epoch_ms(moved_at)"
    assert sql(f"SELECT {columns} FROM 'moves/*/*.parquet'") == [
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
    ((total,),) = sql("SELECT sum(rating_change) FROM 'seats/*/*.parquet' WHERE player_id = 'ann'")
    assert total == pytest.approx(sum(each.rating.value for each in stats), abs=1e-4)


async def test_a_later_run_adds_what_is_new_even_if_the_last_was_cut_short(
    ann, boris, shop, clock, export, sql, tmp_path
):
    async def over():
        clock.advance(1000)
        await ann.move(match_id := await seat_two(ann, boris, shop), "resign")
        return match_id

    def listed():
        assert sql("SELECT count(*) FROM 'moves/*/*.parquet'") == sql(
            "SELECT count(*) FROM 'matches/*/*.parquet'"
        )
        return dict(sql("SELECT match_id, voided FROM 'matches/*/*.parquet'"))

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
    assert sql("SELECT count(*) FROM 'seats/*/*.parquet'") == [(4,)]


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

    rated = (
        "SELECT match_id, rating_before FROM 'seats/*/*.parquet' WHERE rating_change IS NOT NULL"
    )
    assert sql(rated) == [(second, pytest.approx(0, abs=1e-5))] * 2


async def test_a_run_appends_a_file_for_each_day_and_leaves_the_others_alone(
    ann, boris, shop, keeper, export, sql, files
):
    await beat(ann, boris)
    await export()
    first = files()
    for _ in range(2):
        await keeper.days_pass(1)
        voided = await beat(ann, boris)
    await export()
    second = files()
    await shop.VoidMatch(match_id=voided, reason="Collusion")
    await export()

    assert (len(first), len(second)) == (4, 12)
    assert first.items() <= second.items()
    changed = [file for file, state in files().items() if second[file] != state]
    assert sorted(file.parts[0] for file in changed) == ["matches", "seats"]
    columns = "day = timezone('UTC', ended_at)::DATE, voided"
    days = f"SELECT {columns} FROM 'matches/*/*.parquet' ORDER BY cursor"
    assert sql(days) == [(True, False), (True, False), (True, True)]


async def test_each_move_comes_with_the_hand_and_the_moves_that_were_legal(
    ann, boris, shop, export, sql
):
    for game in ("durak", "kozel"):
        await played_out(shop, ann, boris, game)
    await export()
    moves = sql("SELECT verb, cards, hand, legal_moves, more_legal_moves FROM 'moves/*/*.parquet'")
    assert len(moves) > 30
    for verb, cards, hand, legal, more in moves:
        assert f"{verb} {cards or ''}".strip() in legal or more
        assert not cards or cards.split()[-1] in hand.split()


@pytest.mark.parametrize("can_read_it", [True, False])
async def test_archived_matches_give_the_same_rows(
    ann, boris, shop, keeper, export, sql, tmp_path, node, can_read_it
):
    def rows():
        return [sql(f"SELECT * FROM '{table}/*/*.parquet'") for table in TABLES]

    voided = await played_out(shop, ann, boris)
    await played_out(shop, ann, boris, "kozel")
    await export()
    await keeper.run()
    await shop.VoidMatch(match_id=voided, reason="Collusion")
    await export()
    before = rows()
    (tmp_path / "out/export.json").unlink()
    keeper.forget_matches()
    if can_read_it:  # and the server then cannot
        keeper.path.rename(tmp_path / "moved")

    done = await export("--archive-url", tmp_path / "moved")

    assert (done.stderr, rows()) == ("Matches added: 2\n", before)


async def test_a_match_with_an_erased_player_is_left_out(ann, boris, vera, export, sql):
    await beat(ann, boris)
    await beat(vera, boris)
    await ann.ErasePlayer()
    done = await export()
    assert (done.exit_code, "erased player or have expired: 1" in done.stderr) == (0, True)
    assert sql("SELECT player_id FROM 'seats/*/*.parquet'") == [("vera",), ("boris",)]


async def test_a_gap_that_an_expiry_would_leave_is_refused(
    ann, boris, shop, keeper, export, tmp_path
):
    await beat(ann, boris)
    await export()
    await beat(ann, boris)
    await shop.SetTenantPolicy(policy={"retention": {"feed": {"seconds": 86400}}})
    await keeper.days_pass(2)
    await keeper.run(None)
    await beat(ann, boris)
    assert "The feed has expired past the last run" in (await export()).stderr
    shutil.rmtree(tmp_path / "out")
    assert (await export()).stderr == "Matches added: 1\n"


@pytest.mark.parametrize("kind", ["parquet", "csv"])
async def test_a_folder_of_release_0_2_0_keeps_its_files_and_is_exported_anew(
    ann, boris, export, sql, tmp_path, kind
):
    match_id = await beat(ann, boris)
    note = {
        "format": kind,
        "game": None,
        "ended_since": None,
        "cursor": 5,
        "event_id": "",
        "tenant": "default",
    }
    old = {"export.json": json.dumps(note), **{f"{table}.{kind}": table for table in TABLES}}
    (tmp_path / "out").mkdir()
    for name, content in old.items():
        (tmp_path / "out" / name).write_text(content)

    for added in (1, 0):
        assert (await export()).stderr == f"Matches added: {added}\n"

    assert sql("SELECT match_id FROM 'matches/*/*.parquet'") == [(match_id,)]
    assert {file.name: file.read_text() for file in tmp_path.glob("out/before-0.3.0/*")} == old


async def test_a_folder_keeps_to_one_selection(
    ann, boris, shop, clock, export, sql, tmp_path, files
):
    await played_out(shop, ann, boris, "kozel")
    clock.advance(1000)
    wanted = await played_out(shop, ann, boris, "kozel")
    await played_out(shop, ann, boris)
    chosen = "--game", "kozel", "--ended-since", instant(clock.now())
    await export(*chosen)
    assert sql("SELECT DISTINCT match_id FROM 'moves/*/*.parquet'") == [(wanted,)]

    before = files()
    assert "with another --game" in (await export()).stderr
    assert "another tenant or server" in (await export(*chosen, "--tenant", "other")).stderr
    assert "The filters of --tables are" in (await export("--player", "ann")).stderr
    assert files() == before
    (seats,) = tmp_path.glob("out/seats/*/*")
    seats.write_text("a,b\n")
    await shop.VoidMatch(match_id=wanted, reason="Collusion")
    assert f"Cannot go on from {seats}" in (await export(*chosen)).stderr


async def test_the_manual_s_queries_take_an_unrated_beginning_and_a_late_id_with_a_comma(
    ann, boris, shop, users, export, sql
):
    await beat(ann, boris, unrated=True)
    await export()
    await beat(users(AWKWARD), boris, shop)
    await export()
    best, _ = sql(re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)[0])
    assert best[:3] == (AWKWARD, "durak", 1)


async def test_without_pyarrow_the_message_names_the_extra(export, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    for name in [name for name in sys.modules if name.startswith("kozyr.warehouse.")]:
        monkeypatch.delitem(sys.modules, name)
    assert "kozyr[parquet]" in (await export()).stderr


async def test_a_match_is_added_once_its_file_is_back(ann, boris, keeper, export, sql, tmp_path):
    archived = await beat(ann, boris)
    await keeper.run()
    keeper.forget_matches()
    later, (file,) = await beat(ann, boris), keeper.files()
    file.rename(tmp_path / "aside")
    assert [(await export()).exit_code for _ in range(2)] == [1, 0]

    (tmp_path / "aside").rename(file)

    assert [(await export()).stderr for _ in range(2)] == [f"Matches added: {n}\n" for n in (1, 0)]
    found = sql("SELECT match_id FROM 'matches/*/*.parquet' ORDER BY cursor")
    assert found == [(archived,), (later,)]


async def test_earlier_rows_of_an_erased_player_s_match_follow_its_void(
    ann, boris, shop, export, sql
):
    match_id = await beat(ann, boris, shop)
    await export()
    await ann.ErasePlayer()
    await shop.VoidMatch(match_id=match_id, reason="Collusion")
    await export()
    assert sql("SELECT voided FROM 'matches/*/*.parquet'") == [(True,)]
    assert sql("SELECT rating_change FROM 'seats/*/*.parquet'") == [(None,), (None,)]
