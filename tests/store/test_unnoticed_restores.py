"""After a restore that no node can notice, readers who send a hash or an event's id still do."""

import json
import shutil
from functools import partial

import pytest

from kozyr.client import AsyncClient, KozyrError
from kozyr.features.feed import tables as feed
from kozyr.store.engines.sqlite import Sqlite
from tests.support.calls import refused
from tests.support.cluster import table_on, until
from tests.support.platform_calls import feed_of, platform_at
from tests.support.proxy import Proxy
from tests.support.servers import token


@pytest.fixture
async def backed_up(tmp_path, listener, monkeypatch):
    """A match at version 3 and a webhook, in two folders. `serve("backup")` is the restore."""

    monkeypatch.setattr(Sqlite, "identity", lambda *_: "as in a snapshot of the whole disk")

    def serve(name):
        return platform_at(tmp_path / name, webhook_hosts="127.0.0.1")

    async with serve("live") as (_, users):
        match_id = await table_on(users)
        await users("shop", "platform").CreateWebhook(url=listener.url)
    shutil.copytree(tmp_path / "live", tmp_path / "backup")
    return serve, match_id


async def test_a_new_event_at_an_old_cursor_has_a_new_webhook_id(backed_up, listener):
    serve, match_id = backed_up
    for name, loser in (("live", "ann"), ("backup", "boris")):
        count = len(listener.requests)
        async with serve(name) as (_, users):
            await users(loser).move(match_id, "resign")
            await until(partial(lambda count: len(listener.requests) > count, count))

    lost, new = (json.loads(request.body) for request in listener.requests)
    assert lost["id"] == new["id"] == "5"
    assert lost["webhookid"] != new["webhookid"]
    assert [r.headers["webhook-id"] for r in listener.requests] == [
        lost["webhookid"],
        new["webhookid"],
    ]


async def test_an_event_that_was_numbered_before_ids_keeps_its_webhook_id(
    shop, listener, monkeypatch
):
    monkeypatch.setattr(feed, "EVENT_ID_DIGITS", 0)
    webhook = (await shop.CreateWebhook(url=listener.url)).webhook
    await shop.create()
    await until(lambda: listener.requests)
    assert listener.requests[0].headers["webhook-id"] == f"{webhook.webhook_id}-1"


async def test_a_subscriber_is_told_also_once_the_feed_has_passed_its_cursor(backed_up):
    serve, _ = backed_up
    async with serve("live") as (_, users):
        await users("ann").create()
        *_, kept, lost = await feed_of(users("shop", "platform"))

    async with serve("backup") as (_, users):
        await users("boris").create()

        def resume(event):
            place = {"after_cursor": event.cursor, "after_event_id": event.event_id}
            return users("shop", "platform").Subscribe(**place).read()

        assert [event.cursor for event in (await resume(kept)).events] == [lost.cursor]
        with refused("CURSOR_NOT_FOUND"):
            await resume(lost)


@pytest.mark.parametrize("moves", [0, 1, 2])
async def test_a_watcher_is_told_wherever_the_match_has_got_to(backed_up, moves):
    serve, match_id = backed_up
    async with serve("live") as (_, users):
        kept = await users("ann").look(match_id)
        await users("ann").move(match_id, "attack 7C")
        lost = await users("ann").look(match_id)

    async with serve("backup") as (_, users):
        for player, move in [("ann", "attack 7D"), ("boris", "take")][:moves]:
            await users(player).move(match_id, move)

        def resume(update):
            place = {"after_version": update.version, "after_hash": update.hash}
            return anext(users("ann").updates(match_id, **place))

        with refused("VERSION_NOT_FOUND"):
            await resume(lost)
        await users("boris").move(match_id, "resign")
        assert (await resume(kept)).version == 4


async def test_the_client_sends_the_hash_when_it_resumes(backed_up, tmp_path):
    serve, match_id = backed_up
    async with serve("live") as live, serve("backup") as restored:
        await live.users("ann").move(match_id, "attack 7C")
        await restored.users("ann").move(match_id, "attack 7D")
        await restored.users("boris").move(match_id, "take")
        with Proxy(live.node.grpc_address) as proxy:
            async with AsyncClient(proxy.address, token(tmp_path / "live", "ann")) as ann:
                watching = ann.table(match_id).watch()
                assert (await anext(watching)).version == 4

                proxy.target = tuple(restored.node.grpc_address)
                proxy.cut()

                with pytest.raises(KozyrError, match="no longer has the version 4"):
                    await anext(watching)
