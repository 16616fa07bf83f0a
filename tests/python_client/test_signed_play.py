"""Signed play through the client, on a real server."""

import asyncio
import os
import stat

import pytest

from kozyr.client import Refused, VerificationError, legal_moves
from kozyr.client.device import DeviceStore
from kozyr.v1.games_pb2 import Move
from tests.support.calls import move, position
from tests.support.client_play import AGAINST_A_BOT, DURAK, play_out

SIGNED = DURAK | {"signed_play": True}


def checks(report):
    return {check.name for check in report.checks}


@pytest.fixture
async def scripted(connect):
    """Ann will lead."""
    settings = {"rules": {"durak": {}}, "signed_play": True}
    shop = connect("shop", "platform")
    return (await shop.create(settings, script=[position("7C 7D 9H", "8C 6D AH")])).match_id


async def test_three_players_sign_every_move_by_themselves(connect, session):
    clients = [connect(name, session=session) for name in ("ann", "boris", "vera")]
    match = await clients[0].create(SIGNED | {"max_seats": 3})
    tables = [await client.join(match.match_id) for client in clients]
    await asyncio.gather(*map(play_out, tables))
    for table in tables:
        report = await table.verify()
        assert checks(report) >= {"players", "own seed", "own key"}
        assert all(seat.signed and not any(seat[2:]) for seat in report.seats)
        assert not report.notes


async def test_the_last_to_join_reveals_at_once(connect):
    ann = connect("ann")
    match = await connect("shop", "platform").create(AGAINST_A_BOT | {"signed_play": True})
    await ann.join(match.match_id)
    assert (await ann.matches.get_match(match_id=match.match_id)).match.HasField("start_time")


async def test_a_restart_with_the_folder_is_the_same_device(connect, scripted, tmp_path):
    def restarted():
        return connect("ann", device=tmp_path / "device")

    await restarted().join(scripted)
    await connect("boris").join(scripted)
    await restarted().table(scripted).look()
    await restarted().table(scripted).play(move("attack 7C"))
    await (await restarted().join(scripted)).resign()
    report = await restarted().table(scripted).verify()
    assert checks(report) >= {"own seed", "own key"}
    assert report.seats[0][1:3] == (2, 0)
    assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "device").iterdir()} == {
        0o600
    }


async def test_another_device_takes_over_a_waiting_table_with_its_own_seed(connect, scripted):
    await connect("ann").join(scripted)
    second = await connect("ann").join(scripted)
    await connect("boris").join(scripted)
    await second.look()
    await second.resign()
    assert "own seed" in checks(await second.verify())


async def test_another_device_takes_over_by_moving_and_the_first_one_objects(connect, scripted):
    first = await connect("ann").join(scripted)
    await connect("boris").join(scripted)
    await first.look()
    second = await connect("ann").join(scripted)
    assert (await second.look()).version == 5
    await second.play(legal_moves((await second.look()).legal)[0])
    await second.resign()
    report = await second.verify()
    assert report.seats[0][1:3] == (0, 2)
    assert "You joined from elsewhere" in report.notes[0]
    with pytest.raises(VerificationError, match="own key: entry 6"):
        await first.verify()


async def test_a_platform_moves_unsigned_and_the_player_objects(connect, scripted):
    ann, boris = await connect("ann").join(scripted), await connect("boris").join(scripted)
    await ann.look()
    await connect("shop", "platform").table(scripted, player_id="ann").play(Move(resign={}))
    assert (await boris.verify()).seats[0].platform == 1
    with pytest.raises(VerificationError, match="a move for you that you did not sign"):
        await ann.verify()


async def test_a_move_too_early_gets_the_true_reason(connect, scripted):
    await connect("ann").join(scripted)
    boris = await connect("boris").join(scripted)
    with pytest.raises(Refused, match="waiting for the players' seeds"):
        await boris.resign()


async def test_who_was_away_at_the_lock_is_not_told_that_the_server_lied(connect, scripted):
    ann = await connect("ann").join(scripted)
    await connect("boris").join(scripted)
    await connect("shop", "platform").matches.abort_match(match_id=scripted)
    assert [update.version async for update in ann.watch(0)] == [1, 2, 3, 4, 5]
    assert "own seed" not in checks(await ann.verify())


def test_a_folder_forgets_old_matches_and_nothing_else(tmp_path):
    store = DeviceStore(tmp_path)
    assert [store.keep_first("aa", "lock", value) for value in (b"1", b"2")] == [b"1", b"1"]
    (tmp_path / "notes.txt").write_text("Not Kozyr's")
    for file in tmp_path.iterdir():
        os.utime(file, (0, 0))
    store.keep_first("bb", "lock", b"3")
    later = DeviceStore(tmp_path)
    assert (later.get("aa", "lock"), later.get("bb", "lock")) == (None, b"3")
    assert (tmp_path / "notes.txt").exists()
