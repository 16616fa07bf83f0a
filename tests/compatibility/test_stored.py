"""What each release stored opens whole. The keys in the samples are for these tests alone."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from kozyr.audit.verify import verify
from kozyr.games import GAMES
from kozyr.node.keyring import Keyring
from kozyr.store.levels import LEVEL
from tests.compatibility.make_sample import STORED, describe, describe_what_0_2_0_added
from tests.compatibility.since_0_3_0 import describe_what_0_3_0_added, finish_the_signed_match
from tests.support.archives import Keeper
from tests.support.calls import OVER, Users, refused
from tests.support.cluster import heartbeat
from tests.support.command_line import operate
from tests.support.servers import ManualTime, eventually, kozyr, node_at

SAMPLES = sorted(STORED.iterdir())


def public_keys(folder):
    return [signer.public_key for signer in Keyring(folder).signers()]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_old_exports_verify_and_replay(sample):
    exports = sorted((sample / "exports").iterdir())
    assert exports
    for export in exports:
        assert verify(export.read_bytes(), keys=public_keys(sample)).verified
    assert kozyr("replay", "--json", *exports).returncode == 0


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@pytest.mark.empty_database
async def test_an_old_database_opens_plays_on_and_verifies(sample, tmp_path, database_url, request):
    shutil.copytree(sample, tmp_path, dirs_exist_ok=True)
    where = ["--data-dir", tmp_path]
    if database_url:
        postgres = request.getfixturevalue("postgres")
        dump = shutil.copy(sample / "postgres.sql", postgres.folder / f"{tmp_path.name}.sql")
        postgres.run("psql", "-X", "-v", "ON_ERROR_STOP=1", "-d", database_url, "-f", dump)
        where += ["--database-url", database_url]
    assert kozyr("migrate", *where).returncode == 0
    stored = json.loads((sample / "expected.json").read_text())
    expected = stored["postgres" if database_url else "sqlite"]
    keeper = Keeper(tmp_path, database_url, ManualTime(expected.pop("time")))

    async with (
        node_at(tmp_path, database_url, keeper.clock, archive=keeper.settings) as node,
        Users(node.grpc_address, tmp_path) as users,
    ):
        if "since_0.3.0" in expected:  # from then on a database knows that it has been moved
            released = await operate(tmp_path, database_url, "held", "release", "--yes")
            assert released.exit_code == 0
            await heartbeat(node)
        if added := expected.pop("since_0.2.0", None):
            assert await describe_what_0_2_0_added(users, added["kept"]) == added["described"]
        if added := expected.pop("since_0.3.0", None):
            assert await describe_what_0_3_0_added(users, added["kept"]) == added["described"]
            signed = await finish_the_signed_match(users, added["kept"])
            assert verify(signed, keys=public_keys(sample)).verified
        assert await describe(users, exports=None) == expected
        ann, boris = users.nobody(stored["token"]), users("boris")
        for match_id in expected["matches"]:
            retried = await ann.JoinMatch(
                match_id=match_id, seed=b"ann".ljust(32), request_id="join"
            )
            assert retried.match.version == 2
            seen, _ = await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
            assert seen[-1].status in OVER
            assert verify(await ann.export(match_id), keys=public_keys(sample)).verified
        assert (await keeper.command("audit")).exit_code == 0
        await require_same_once_archived(keeper, node, users("clerk", "auditor"), sample)


async def require_same_once_archived(keeper, node, auditor, sample):
    async def exports():
        over = (await auditor.ListMatches(statuses=OVER)).matches
        return [await auditor.export(match.match_id) for match in over]

    async def has_risen():
        return node.deployment.level == LEVEL

    keeper.nodes.append(node)
    await keeper.days_pass(0.001)  # until the old node counts as gone
    await eventually(has_risen)
    before = await exports()

    assert (await keeper.run())["archived"] >= len(before) >= 4

    keeper.forget_matches()
    after = await exports()
    assert set(before) <= set(after)  # another may have run out of time meanwhile
    assert all(verify(export, keys=public_keys(sample)).verified for export in after)
    assert not keeper.complaints
    assert (await keeper.command("audit")).exit_code == 0


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
async def test_old_ratings_stay_and_are_rebuilt_to_the_same_values(sample, tmp_path):
    shutil.copytree(sample, tmp_path, dirs_exist_ok=True)
    (file,) = tmp_path.glob("*.db")

    def standings(columns):
        with closing(sqlite3.connect(file)) as database:
            return sorted(database.execute(f"SELECT player_id, {columns} FROM standings"))

    released = "played, won, lost, rated, mu, sigma"
    stored = standings(released)
    assert any(row[4] for row in stored)
    assert kozyr("migrate", "--data-dir", tmp_path).returncode == 0
    migrated = standings("rated_won, rated_lost")
    assert kozyr("rebuild", "--data-dir", tmp_path).returncode == 0
    assert (standings(released), standings("rated_won, rated_lost")) == (stored, migrated)


async def test_a_match_under_newer_rules_is_refused_and_kept(tmp_path, monkeypatch):
    async with node_at(tmp_path) as node, Users(node.grpc_address, tmp_path) as users:
        with monkeypatch.context() as future:
            future.setitem(GAMES["durak"].__dict__, "rules_version", 99)
            future.setitem(GAMES["durak"].__dict__, "rules_version_for", lambda options: 99)
            match_id = (await users("ann").create("durak")).match_id
    async with node_at(tmp_path) as node, Users(node.grpc_address, tmp_path) as users:
        with refused("RULES_TOO_NEW") as caught:
            await users("ann").JoinMatch(match_id=match_id)
        assert "rules version 99" in caught.value.details()
        assert len((await users("ann").ListMatches()).matches) == 1
