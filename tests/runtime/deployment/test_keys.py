"""A node serves only with the keys that its database needs, and a lost key costs what it sealed."""

import json
import secrets
import shutil

import pytest

from kozyr.node.joining import keys_in
from kozyr.node.keyring import Keyring
from kozyr.store.engines.database import StoreError
from kozyr.v1.match_pb2 import STATUS_ABORTED
from tests.support.calls import refused
from tests.support.cluster import member_at, table_on, until
from tests.support.command_line import operate
from tests.support.platform_calls import feed_of, platform_at
from tests.support.servers import ManualTime, eventually, kozyr, node_at, token


def ids_in(folder):
    """Of the newest token key and the newest signing key."""
    return tuple(ids[-1] for ids in keys_in(Keyring(folder)))


async def refusal_to_start(folder, url):
    with pytest.raises(StoreError) as caught:
        async with node_at(folder, url):
            pass
    return str(caught.value)


async def totals(operator, *command):
    result = await operator(*command, "--json")
    return result.exit_code, json.loads(result.stdout.splitlines()[-1])


@pytest.mark.parametrize("file", ["token.key", "signing.keys"])
async def test_a_node_without_a_key_file_makes_none_and_names_the_key(tmp_path, database_url, file):
    async with member_at(tmp_path, database_url) as (_, users):
        match_id = await table_on(users)
    needed = ids_in(tmp_path)[file == "signing.keys"]
    (tmp_path / file).rename(tmp_path / "elsewhere")

    assert needed in await refusal_to_start(tmp_path, database_url)

    assert not (tmp_path / file).exists()
    (tmp_path / "elsewhere").rename(tmp_path / file)
    async with member_at(tmp_path, database_url) as (_, users):
        assert await users("ann").move(match_id, "attack 7C") == 4


async def test_a_node_with_other_keys_exits_without_a_heartbeat(tmp_path, url, postgres):
    ours, other = tmp_path / "ours", tmp_path / "other"
    async with member_at(ours, url) as (_, users):
        await table_on(users)
    Keyring(other).signers(), Keyring(other).token_keys()

    done = kozyr("serve", "--data-dir", other, "--database-url", url, timeout=120)

    token_key, signing_key = ids_in(ours)
    assert done.returncode == 1
    assert f"the signing key {signing_key}, which seals 1 of the matches" in done.stderr
    assert f"the token key {token_key}" in done.stderr
    count = "SELECT count(DISTINCT node_id), (SELECT count(*) FROM signing_keys) FROM uptime"
    assert postgres.sql(count, url.rpartition("/")[2]) == "1|1"


async def test_an_old_signing_key_is_needed_until_its_last_match_ends(tmp_path, database_url):
    async with member_at(tmp_path, database_url) as (_, users):
        match_id = await table_on(users)
    keys, (_, old) = tmp_path / "signing.keys", ids_in(tmp_path)
    Keyring(tmp_path).rotate()
    both = keys.read_text()
    async with node_at(tmp_path, database_url):
        pass

    keys.write_text(both.split()[1])
    assert f"{old}, which seals 1 of" in await refusal_to_start(tmp_path, database_url)

    keys.write_text(both)
    async with member_at(tmp_path, database_url) as (_, users):
        await users("ann").move(match_id, "resign")
    keys.write_text(both.split()[1])
    async with member_at(tmp_path, database_url) as (_, users):
        assert await users("ann").export(match_id)


async def test_a_new_signing_key_seals_by_itself_once_every_node_has_it(tmp_path, url):
    old, new = tmp_path / "old", tmp_path / "new"
    first = member_at(old, url)
    _, on_old = await first.__aenter__()
    shutil.copytree(old, new)
    newest = Keyring(new).rotate().key_id
    async with member_at(new, url) as (node, on_new):
        assert await on_old("ann").move(await table_on(on_new), "attack 7C") == 4
        await first.__aexit__(None, None, None)

        await until(lambda: node.deployment.common_key == newest)
        await table_on(on_new)

    assert f"with the key {newest}: 1" in (await operate(new, url, "sealing", "status")).output
    assert newest in await refusal_to_start(old, url)


async def test_a_node_that_slept_through_a_rotation_serves_no_more(tmp_path, url):
    old, new = tmp_path / "old", tmp_path / "new"
    asleep, awake = ManualTime(), ManualTime()
    async with member_at(old, url, time=asleep) as (sleeper, on_old):
        shutil.copytree(old, new)
        newest = Keyring(new).rotate().key_id
        async with member_at(new, url, time=awake) as _:
            awake.advance(16_000)
            await until(lambda: sleeper.deployment.misfit)
        assert newest in sleeper.deployment.misfit
        with refused("SHUTTING_DOWN"):
            await on_old("ann").create()


async def test_a_token_key_is_rotated_in_three_steps_with_nobody_signed_out(tmp_path, url):
    old, new = secrets.token_hex(32), secrets.token_hex(32)
    tokens = {}
    for key in (old, new):
        (tmp_path / "token.key").write_text(key)
        tokens[key] = token(tmp_path, "ann")

    for keys in ([old], [new, old], [old, new], [new]):
        (tmp_path / "token.key").write_text("\n".join(keys))
        async with member_at(tmp_path, url) as (_, users):
            for key, bearer in tokens.items():
                if key in keys:
                    assert (await users.nobody(bearer).create()).match_id
                else:
                    with refused("TOKEN_INVALID"):
                        await users.nobody(bearer).create()


async def test_a_lost_token_key_is_given_up_by_a_command(tmp_path, database_url, operator):
    async with member_at(tmp_path, database_url) as (_, users):
        match_id, bearer = await table_on(users), token(tmp_path, "ann")
    lost, _ = ids_in(tmp_path)
    (tmp_path / "token.key").unlink()

    result = await operator("keys", "forget", lost, typed="y\n")

    assert "Every token that the key" in result.stderr
    async with member_at(tmp_path, database_url) as (_, users):
        with refused("TOKEN_INVALID"):
            await users.nobody(bearer).create()
        assert await users("ann").move(match_id, "attack 7C") == 4


@pytest.mark.parametrize("command", ["keys forget", "sealing close"])
async def test_a_key_that_a_live_node_has_cannot_be_given_up(tmp_path, url, command):
    async with member_at(tmp_path, url) as (node, users):
        match_id = await table_on(users)
        for key_id in ids_in(tmp_path):
            result = await operate(tmp_path / "empty", url, *command.split(), key_id, "--yes")
            assert result.exit_code == 1
            assert f"the node {node.deployment.node_id} on " in result.output
        assert await users("ann").move(match_id, "attack 7C") == 4


async def test_a_lost_signing_key_costs_only_what_it_sealed(
    tmp_path, database_url, operator, listener
):
    async with platform_at(tmp_path, database_url, webhook_hosts="127.0.0.1") as (_, users):
        over, stuck = await table_on(users), await table_on(users, labels={"stake": "5"})
        await users("ann").move(over, "resign")
        record = await users("ann").export(over)
        await users("shop", "platform").CreateWebhook(url=listener.url)
    _, lost = ids_in(tmp_path)
    assert "is not lost" in (await operator("keys", "forget", lost)).output
    (tmp_path / "signing.keys").unlink()

    for command in (["audit"], ["rebuild"], ["audit", "--before", "2020-01-01"]):
        status, found = await totals(operator, *command)
        assert (status, found["sealed"], found["damaged"]) == (1, 1, 0)
    status = (await operator("sealing", "status")).output
    assert f"Under way, sealed with the key {lost}, which is not here: 1" in status
    assert lost in (await operator("keys", "forget", "0" * 16)).output
    for typed in (None, "n\n"):
        asked = await operator("keys", "forget", lost, typed=typed)
        assert (asked.exit_code, asked.stdout.strip("n\n ")) == (1, "")
        assert (
            "will have no record: 1\nWebhooks that will have to be created again: 1" in asked.stderr
        )
    assert not (tmp_path / "signing.keys").exists()

    assert (await operator("keys", "forget", lost, "--yes")).stdout == f"{stuck}\n"

    async with platform_at(tmp_path, database_url, webhook_hosts="127.0.0.1") as (_, users):
        ann, shop = users("ann"), users("shop", "platform")
        assert await ann.export(over) == record
        assert await ann.move(await table_on(users), "attack 7C") == 4
        (aborted,) = (event for event in await feed_of(shop) if event.type == "kozyr.match.aborted")
        assert (aborted.match.match_id, aborted.match.labels) == (stuck, {"stake": "5"})
        listed = (await shop.ListMatches(statuses=[STATUS_ABORTED])).matches
        assert [match.match_id for match in listed] == [stuck]
        with refused("MATCH_KEY_LOST", "DATA_LOSS"):
            await ann.look(stuck)

        async def complaint():
            return (await shop.ListWebhooks()).webhooks[0].last_error

        assert "lost with a key" in await eventually(complaint)
        assert not listener.requests
    for command in ("audit", "rebuild"):
        status, found = await totals(operator, command)
        assert (status, found["matches"], found["closed"]) == (0, 2, 1)


async def test_a_node_that_was_thought_gone_cannot_end_a_closed_match_again(tmp_path, url):
    long_ago = ManualTime(1_700_000_000_000)
    async with member_at(tmp_path, url, time=long_ago) as (node, users):
        match_id, (_, key_id) = await table_on(users), ids_in(tmp_path)
        closing = await operate(tmp_path / "none", url, "keys", "forget", key_id, "--yes")
        assert closing.stdout == f"{match_id}\n"
        await until(lambda: node.deployment.misfit)
        with refused("SHUTTING_DOWN"):
            await users("ann").move(match_id, "resign")


async def test_rebuild_does_not_write_beside_a_server_on_sqlite(tmp_path):
    async with node_at(tmp_path):
        result = await operate(tmp_path, None, "rebuild")
    assert (result.exit_code, "Stop it first" in result.output) == (1, True)
    assert (await operate(tmp_path, None, "rebuild")).exit_code == 0
