"""The database gives away no card of a match under way, and no webhook's secret."""

import base64

import pytest
from sqlalchemy import select, update
from standardwebhooks import Webhook

from kozyr.features.webhooks import tables
from kozyr.node.keyring import Keyring
from kozyr.store.engines.from_url import database_at
from kozyr.store.log.tables import metadata
from kozyr.v1.log_pb2 import EntryBody
from tests.support.calls import refused
from tests.support.cluster import heartbeat, until
from tests.support.platform_calls import platform_at
from tests.support.servers import eventually


def dump(connection):
    rows = (row for table in metadata.tables.values() for row in connection.execute(select(table)))
    return b"".join(v if isinstance(v, bytes) else str(v).encode() for row in rows for v in row)


@pytest.mark.parametrize("sealing", ["on", "off"])
async def test_a_dump_of_live_matches_has_no_seed_and_no_hand(
    node, ann, boris, shop, operator, tmp_path, sealing
):
    """With sealing off, the same search finds every one."""
    assert (await operator("sealing", sealing)).exit_code == 0
    await heartbeat(node)
    matches = [(await shop.create(game)).match_id for game in ("durak", "kozel")]
    for match_id in matches:
        await ann.JoinMatch(match_id=match_id, seed=b"a" * 32)
        await boris.JoinMatch(match_id=match_id, seed=b"b" * 32)
    with refused("MALFORMED_MOVE"):
        await ann.move(matches[0], "lead AS", "kozel")
    with pytest.raises(Exception, match=r"not your turn|cannot beat"):
        await ann.move(matches[0], "beat AS KS")
    await node.journal.write()
    stored = await node.matches.store.read(dump)
    stored += b"".join(file.read_bytes() for file in tmp_path.glob("kozyr.db*"))

    secrets = [b"a" * 32, b"b" * 32, b"beat AS KS"]
    for match_id in matches:
        await shop.AbortMatch(match_id=match_id, reason="To see the cards")
        entries = (await shop.ListEntries(match_id=match_id)).entries
        events = [event for entry in entries for event in EntryBody.FromString(entry.body).events]
        (deal,) = (event.game.dealt.deal for event in events if event.game.HasField("dealt"))
        secrets += [events[0].created.server_seed, bytes(deal.stock[:8])]
        secrets += [hand.SerializeToString() for hand in deal.hands]
    assert {secret in stored for secret in secrets} == {sealing == "off"}


async def test_a_webhook_secret_is_in_no_dump_and_still_signs(node, shop, listener):
    created = await shop.CreateWebhook(url=listener.url, request_id="once")
    assert (await shop.CreateWebhook(url=listener.url, request_id="once")).secret == created.secret
    assert raw(created.secret) not in await node.matches.store.read(dump)
    await shop.create()
    await until(lambda: listener.requests)
    assert Webhook(created.secret).verify(listener.requests[0].body, listener.requests[0].headers)


async def test_a_webhook_secret_is_sealed_after_an_upgrade_and_again_after_a_rotation(
    tmp_path, database_url, listener
):
    async with platform_at(tmp_path, database_url, webhook_hosts="127.0.0.1") as (node, users):
        created = await users("shop", "platform").CreateWebhook(url=listener.url)
    await sql_on(tmp_path, database_url, update(tables.webhooks).values(secret=raw(created.secret)))

    for _ in ("upgrade", "rotation"):
        async with platform_at(tmp_path, database_url, webhook_hosts="127.0.0.1") as (node, _):
            newest = bytes.fromhex(Keyring(tmp_path).signers()[-1].key_id)

            async def is_sealed(store=node.matches.store, newest=newest):
                ((*_, secret),) = await store.read(tables.all_secrets)
                return secret.startswith(newest)

            await eventually(is_sealed)
        Keyring(tmp_path).rotate()
    keys = tmp_path / "signing.keys"
    keys.write_text(keys.read_text().split()[1])  # the first key is needed no longer

    async with platform_at(tmp_path, database_url, webhook_hosts="127.0.0.1") as (_, users):
        await users("ann").create()
        await until(lambda: listener.requests)
    assert Webhook(created.secret).verify(listener.requests[0].body, listener.requests[0].headers)


def raw(secret):
    return base64.b64decode(secret.removeprefix("whsec_"))


async def sql_on(folder, url, statement):
    database = database_at(url, folder)
    await database.write(lambda connection: connection.execute(statement))
    await database.close()
