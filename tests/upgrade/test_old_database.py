"""A database that an earlier release wrote upgrades, and its matches play on."""

import asyncio
import os
import shutil
import subprocess

import pytest

from kozyr.audit.verify import verify
from kozyr.node.keyring import Keyring
from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT
from scripts.find_postgres import require
from tests.compatibility.make_sample import describe
from tests.support.calls import Users
from tests.support.servers import kozyr
from tests.upgrade.release import QUICK_BOTS

DURAK, KOZEL = ("durak", {"deals": 2}), ("kozel", {"penalty_limit": 12})


async def begin(users, game, until, **settings):
    """A match between Ann and Boris, played up to about that version."""
    players = users("ann"), users("boris")
    match_id = (await users("shop", "platform").create(*game, **settings)).match_id
    for player in players:
        await player.JoinMatch(match_id=match_id, seed=player.name.encode().ljust(32))
    await asyncio.gather(*(player.play_out(match_id, until=until) for player in players))
    return match_id


@pytest.mark.parametrize("release", ["first", "previous"])
@pytest.mark.empty_database
async def test_matches_under_way_play_on_after_a_crash_and_an_upgrade(
    release, request, tmp_path, database_url
):
    where = ("--database-url", database_url) if database_url else ()
    with request.getfixturevalue(release).server(tmp_path, *where) as old:
        async with Users(old.address, tmp_path) as users:
            guest = (await users.nobody().SignInAsGuest(display_name="Вера")).credentials
            finished = await begin(users, KOZEL, until=None)
            record = await users("ann").export(finished)
            under_way = [
                await begin(users, DURAK, until=12, labels={"stake": "10"}),
                await begin(users, KOZEL, until=12, clock={"move_time": {"seconds": 600}}),
            ]
            hard_bot = {"max_seats": 3, "seats": [{"bot": "BOT_LEVEL_HARD"}]}
            waiting = (await users("ann").create(*DURAK, **hard_bot)).match_id
            await users("ann").JoinMatch(match_id=waiting, request_id="before")
            before = await describe(users, exports=None)
        old.kill()

    if database_url:
        assert kozyr("migrate", "--data-dir", tmp_path, *where).returncode == 0

    keys = [signer.public_key for signer in Keyring(tmp_path).signers()]
    with ServerProcess(tmp_path, *QUICK_BOTS, *where) as new:
        async with Users(new.address, tmp_path) as users:
            ann, boris = users("ann"), users("boris")
            assert await describe(users, exports=None) == before
            assert await ann.export(finished) == record
            refreshed = await users.nobody().RefreshToken(refresh_token=guest.refresh_token)
            assert refreshed.credentials.player_id == guest.player_id
            assert (await ann.JoinMatch(match_id=waiting, request_id="before")).seat == 1
            await boris.JoinMatch(match_id=waiting)
            for match_id in (*under_way, waiting):
                seen, _ = await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
                assert seen[-1].match.result.ending == ENDING_PLAYED_OUT
                assert verify(await ann.export(match_id), keys).verified
    assert "ERROR" not in new.log.read_text().upper()
    assert kozyr("audit", "--data-dir", tmp_path, *where).returncode == 0


@pytest.mark.empty_database
async def test_the_backup_before_an_upgrade_is_the_way_back(
    previous, tmp_path, database_url, postgres, monkeypatch
):
    monkeypatch.setenv("PATH", f"{require()}:{os.environ['PATH']}")
    data, backup, again = (tmp_path / name for name in ("data", "backup", "again"))
    where = ("--database-url", database_url) if database_url else ()
    with previous.server(data, *where) as old:
        async with Users(old.address, data) as users:
            match_id = await begin(users, DURAK, until=12)
        assert kozyr("backup", backup, "--data-dir", data, *where).returncode == 0
    assert kozyr("migrate", "--data-dir", data, *where).returncode == 0

    shutil.copytree(backup, again)
    if database_url:
        where = "--database-url", postgres.new_database(empty=True)
        flags = "--no-owner", "--no-privileges", "--single-transaction"
        command = "pg_restore", *flags, "--dbname", where[1], backup / "kozyr.dump"
        await asyncio.to_thread(subprocess.run, command, check=True)

    with previous.server(again, *where) as old:
        async with Users(old.address, again) as users:
            players = users("ann"), users("boris")
            seen, _ = await asyncio.gather(*(player.play_out(match_id) for player in players))
    assert seen[-1].match.result.ending == ENDING_PLAYED_OUT
