import asyncio
import json
import secrets
import subprocess
import sys
from contextlib import suppress

import asyncpg
import grpc
import pytest
from cloudevents.core.formats.json import JSONFormat
from google.protobuf.json_format import ParseDict
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from kozyr.api.streams import quiet_stream
from kozyr.audit.verify import verify
from kozyr.features.feed import handlers as feed_handlers
from kozyr.features.feed import tables as feed_tables
from kozyr.features.feed.events import TYPES
from kozyr.match.times import SECOND
from kozyr.store.locks import Lock, take_lock
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import ROLE_PLATFORM, ROLE_PLAYER
from tests.support.calls import Users, position, refused
from tests.support.cluster import cluster_at, until
from tests.support.platform_calls import (
    beat,
    feed_of,
    kinds,
    on_sqlite,
    platform_at,
    resign,
    seated,
)
from tests.support.servers import eventually, kozyr


async def test_the_feed_tells_a_match_from_its_creation_to_its_voiding(ann, boris, shop):
    match_id = (await shop.create(options={"deck": 24}, labels={"stake": "5"})).match_id
    await ann.JoinMatch(match_id=match_id)
    await ann.LeaveMatch(match_id=match_id)
    for player in (boris, ann):
        await player.JoinMatch(match_id=match_id)
    seen, _ = await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
    await shop.VoidMatch(match_id=match_id, reason="Collusion")
    await ann.AbortMatch(match_id=(await ann.create()).match_id)

    events = await feed_of(shop)

    assert kinds(events) == [
        *("created", "seat_taken", "seat_left", "seat_taken", "seat_taken", "started"),
        *("deal_scored", "finished", "voided", "created", "aborted"),
    ]
    assert {event.type for event in events} <= set(TYPES)
    assert [event.cursor for event in events] == [str(n) for n in range(1, 12)]
    assert [(events[n].actor.role, events[n].actor.subject) for n in (0, 9)] == [
        (ROLE_PLATFORM, "shop"),
        (ROLE_PLAYER, "ann"),
    ]
    assert all(event.match.labels == {"stake": "5"} for event in events[:9])
    assert events[7].match.result == seen[-1].match.result
    assert verify(await shop.export(match_id), receipts=[events[7].receipt]).verified
    assert await feed_of(shop, after="8") == events[8:]


@on_sqlite
async def test_the_feed_of_a_live_match_does_not_depend_on_its_cards(users):
    async def told(tenant, *hands):
        shop, *players = (
            users(name, role, tenant=tenant)
            for name, role in (("shop", "platform"), ("ann", "player"), ("boris", "player"))
        )
        await seated(shop, *players, script=[position(*hands)])
        events = await feed_of(shop)
        for event in events:
            event.tenant = event.match.match_id = ""
            event.ClearField("receipt")  # a salted hash
            event.ClearField("event_id")  # a hash of the rest, with the match's id
        return events

    assert await told("a", "7C 7D", "8C 6D") == await told("b", "AH KH", "QS JS")


@on_sqlite
async def test_a_cursor_must_be_one_that_the_feed_has_reached(ann, shop):
    await ann.create()
    assert await feed_of(shop, after="1") == []
    with refused("CURSOR_NOT_FOUND", "OUT_OF_RANGE"):
        await feed_of(shop, after="2")
    for cursor in ("-1", "x", "٣", "9" * 19):
        with refused("INVALID_FIELD"):
            await feed_of(shop, after=cursor)


@on_sqlite
async def test_a_quiet_stream_is_kept_alive_and_ends_with_its_token(users, monkeypatch):
    monkeypatch.setattr(quiet_stream, "KEEP_ALIVE_SECONDS", 0.05)
    assert not (await users("shop", "platform").Subscribe().read()).events
    with refused("TOKEN_EXPIRED"):
        [batch async for batch in users("shop", "platform", ttl=2).Subscribe()]


async def test_the_stored_feed_cannot_be_changed(tmp_path, database_url):
    async with platform_at(tmp_path, database_url) as (node, users):
        await users("ann").create()
        await feed_of(users("shop", "platform"))
        for change in ("UPDATE feed SET position = 2", "DELETE FROM feed"):
            with pytest.raises(DBAPIError, match="append-only"):
                await node.matches.store.write(lambda c, sql=change: c.execute(text(sql)))


async def test_a_row_that_commits_late_is_not_skipped_on_any_node(tmp_path, postgres):
    url, late = postgres.new_database(), FeedEvent(type="kozyr.player.erased")
    async with cluster_at(tmp_path, url) as (first, second):
        stream, slow = second.users("shop", "platform").Subscribe(), await asyncpg.connect(url)
        async with slow.transaction():
            insert = "INSERT INTO outbox (tenant, payload) VALUES ('default', $1)"
            await slow.execute(insert, late.SerializeToString())
            await first.users("ann").create()
            assert kinds((await stream.read()).events) == ["created"]
        await slow.close()
        assert [(e.cursor, e.type) for e in (await stream.read()).events] == [("2", late.type)]


async def test_the_feed_goes_on_past_a_process_that_froze_in_its_turn(tmp_path, postgres):
    url = postgres.new_database()
    frozen = create_async_engine(url.replace("postgresql", "postgresql+asyncpg"))
    async with platform_at(tmp_path, url) as (_, users):
        connection = await frozen.connect()
        await connection.run_sync(take_lock, Lock.FEED)
        await users("ann").create()

        async def told():
            with suppress(grpc.aio.AioRpcError):  # the wait for the turn may time out first
                return await feed_of(users("shop", "platform"))

        assert kinds(await eventually(told)) == ["created"]
        await connection.invalidate()
    await frozen.dispose()


async def test_a_two_seat_match_takes_under_3_kb_of_feed_and_history(tmp_path, postgres):
    url, count = postgres.new_database(), 500  # so that the indexes' first pages weigh little

    async def play(users):
        players = [users(f"guest-{secrets.token_hex(8)}") for _ in range(2)]
        match_id = await seated(
            users("shop", "platform"), *players, script=[position("7C", "8C 9D")]
        )
        await players[0].move(match_id, "attack 7C")
        await players[1].move(match_id, "take")

    async with platform_at(tmp_path, url) as (_, users):
        await asyncio.gather(*(play(users) for _ in range(count)))
        assert kinds(await feed_of(users("shop", "platform"))).count("deal_scored") == count
    sizes = "pg_relation_size('{0}') + pg_indexes_size('{0}')"
    query = f"SELECT {sizes.format('feed')} + {sizes.format('history')}"
    assert int(postgres.sql(query, url.rpartition("/")[2])) / count < 3000


async def awaited(shop, clock, count):
    """Let time pass until the feed has told of this many, and give their players and versions."""

    async def told():
        clock.advance(SECOND)
        events = [e for e in await feed_of(shop) if e.type == "kozyr.match.player_awaited"]
        return len(events) >= count and [(e.player_id, e.match.version) for e in events]

    return await eventually(told)


async def test_a_tenant_hears_once_of_each_wait_on_an_absent_player(ann, boris, shop, users, clock):
    script = [position("7C 7D", "8C 6D")]
    await seated(shop, users("early"), users("bird"), script=script)
    await feed_of(shop)
    await shop.SetTenantPolicy(policy={"notify_awaited_after": {"seconds": 2}})
    present = await seated(shop, users("vera"), users("gleb"), script=script)
    watch = users("vera").Watch(match_id=present)
    while not (await watch.read()).presence.player_ids:
        pass
    await resign(boris, await seated(shop, ann, boris, script=script))
    match_id = await seated(shop, ann, boris, script=script)

    assert await awaited(shop, clock, 1) == [("ann", 3)]
    await ann.move(match_id, "attack 7C")
    assert await awaited(shop, clock, 2) == [("ann", 3), ("boris", 4)]
    watch.cancel()
    assert await awaited(shop, clock, 3) == [("ann", 3), ("boris", 4), ("vera", 3)]


async def test_a_wait_is_told_once_by_the_nodes_that_are_left(tmp_path, postgres, clock):
    url = postgres.new_database()
    async with cluster_at(tmp_path, url, time=clock) as (first, second):
        async with platform_at(tmp_path, url, clock) as (_, users):
            shop = users("shop", "platform")
            await shop.SetTenantPolicy(policy={"notify_awaited_after": {"seconds": 1}})
            match_id = await seated(
                shop, users("ann"), users("boris"), script=[position("7C 7D", "8C 6D")]
            )
        await until(lambda: len(first.node.peers) == 1)
        shop = second.users("shop", "platform")
        await awaited(shop, clock, 1)
        await first.users("ann").move(match_id, "attack 7C")
        assert await awaited(shop, clock, 2) == [("ann", 3), ("boris", 4)]


async def test_kozyr_feed_prints_cloud_events(server):
    tenant = secrets.token_hex(4)
    flags = ["feed", "--server", server.address, "--data-dir", server.data_dir, "--tenant", tenant]
    async with Users(server.address, server.data_dir) as users:
        ann, boris = users("ann", tenant=tenant), users("boris", tenant=tenant)
        match_id = await beat(ann, boris, labels={"note": "\u202eпривет"})
        lines = (await asyncio.to_thread(kozyr, *flags)).stdout.splitlines()
        events = await feed_of(users("shop", "platform", tenant=tenant))

        for line, event in zip(lines, events, strict=True):
            parsed = JSONFormat().read(None, line)
            assert (parsed.get_id(), parsed.get_type()) == (event.cursor, event.type)
            assert (parsed.get_subject(), parsed.get_source()) == (match_id, f"/kozyr/{tenant}")
            assert ParseDict(parsed.get_data(), FeedEvent()) == event
            assert line.isascii()

        command = [sys.executable, "-m", "kozyr.cli", *flags, "--after", "4", "--follow"]
        follower = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
        try:
            assert (await follower.stdout.readline()).decode() == f"{lines[4]}\n"
            await ann.create()
            assert json.loads(await follower.stdout.readline())["id"] == "6"
        finally:
            follower.kill()
            await follower.wait()


async def test_a_subscription_stops_at_the_head_that_it_began_with(ann, shop, monkeypatch):
    await ann.create()
    read_page = feed_handlers.events_to_send

    def after_more_has_happened(connection, tenant, *place):
        feed_tables.append(connection, tenant, [FeedEvent(type="later")])
        return read_page(connection, tenant, *place)

    monkeypatch.setattr(feed_handlers, "events_to_send", after_more_has_happened)
    assert kinds(await feed_of(shop)) == ["created"]
