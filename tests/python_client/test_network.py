"""Cut connections, restarts, failover and expired tokens."""

import asyncio
from types import SimpleNamespace

import grpc
import pytest

from kozyr.client import AsyncClient, Reason, Refused, Unreachable
from kozyr.concurrency import token_buckets
from kozyr.node.process import ServerProcess
from kozyr.v1.log_pb2 import EntryBody
from tests.support.calls import move
from tests.support.client_play import AGAINST_A_BOT, DURAK, play_out, scripted_tables
from tests.support.proxy import Proxy
from tests.support.servers import node_at, token


async def test_a_move_whose_request_is_lost_is_sent_again(connect, proxy, session):
    ann, _ = await scripted_tables(connect("shop", "platform", at=proxy, session=session))
    proxy.lose_request(move("attack 7C").SerializeToString())

    assert await ann.play(move("attack 7C")) == 4
    assert (proxy.sprung, (await ann.look()).version) == (1, 4)


async def test_a_move_whose_reply_is_lost_takes_effect_once(connect, proxy, session):
    ann, _ = await scripted_tables(connect("shop", "platform", at=proxy, session=session))
    committed = asyncio.create_task(anext(connect("clara").table(ann.match_id).watch(3)))
    proxy.lose_reply(move("attack 7C").SerializeToString(), until=committed.done)

    assert await ann.play(move("attack 7C")) == 4
    assert (proxy.sprung, (await ann.look()).version) == (1, 4)


async def test_a_creation_whose_reply_is_lost_makes_one_match(connect, proxy):
    ann = connect("ann", at=proxy, tenant="lost-creation")
    proxy.lose_reply(b"a-label")

    match = await ann.create(DURAK, labels={"a-label": "x"})

    assert proxy.sprung == 1
    assert [each.match_id async for each in ann.matches.all_matches()] == [match.match_id]


async def test_an_attempt_that_times_out_is_made_again(connect, proxy, session, caplog):
    shop = connect("shop", "platform", at=proxy, session=session, timeout=0.5, patience=60)
    ann, _ = await scripted_tables(shop)
    caplog.set_level("INFO", "kozyr.client")
    # The connection stays open and silent until the client has given up on the attempt.
    proxy.lose_reply(
        move("attack 7C").SerializeToString(), until=lambda: "Trying again" in caplog.text
    )

    assert await ann.play(move("attack 7C")) == 4
    assert "Trying again" in caplog.text
    assert (proxy.sprung, (await ann.look()).version) == (1, 4)


async def test_every_version_is_seen_once_however_often_the_line_is_cut(connect, proxy, session):
    ann = connect("ann", at=proxy, session=session)
    table = await ann.join((await ann.create(AGAINST_A_BOT)).match_id)
    faults = [proxy.cut, proxy.lose_request, proxy.lose_reply] * 2

    async def break_something(update):
        if faults:
            faults.pop()()

    versions = await play_out(table, before_move=break_something)

    assert versions == list(range(2, table.match.version + 1))
    assert proxy.connections > 4
    await table.verify()
    bodies = [
        EntryBody.FromString(entry.body)
        async for entry in ann.audit.all_entries(match_id=table.match_id, page_size=7)
    ]
    assert len(bodies) == table.match.version
    assert {len(body.request_id) for body in bodies if body.actor.subject} == {16}


async def test_an_export_that_is_cut_starts_afresh(connect, proxy):
    ann, _ = await scripted_tables(connect("shop", "platform", at=proxy))
    await ann.resign()
    whole = await ann.export()
    proxy.lose_reply(ann.match_id.encode())

    assert await ann.export() == whole
    assert proxy.sprung == 1


async def test_play_goes_on_across_kill_9_and_a_restart(tmp_path):
    with ServerProcess(tmp_path, "--bot-pause-ms", "0", "--bot-workers", "0") as server:
        async with (
            AsyncClient(server.address) as ann,
            AsyncClient(server.address, session=True) as boris,
        ):
            for guest in (ann, boris):
                await guest.sign_in_as_guest()
            match = await ann.create(DURAK)
            tables = [await guest.join(match.match_id) for guest in (ann, boris)]
            restarts = []

            async def crash(update):
                if update.version > 6 and not restarts:
                    server.kill()
                    restarts.append(asyncio.create_task(asyncio.to_thread(server.start)))

            seen = await asyncio.gather(*[play_out(each, before_move=crash) for each in tables])

            assert await restarts[0]
            last = tables[0].match.version
            assert seen == [list(range(2, last + 1)), list(range(3, last + 1))]
            for table in tables:
                await table.verify()


async def test_a_client_fails_over_to_the_next_address_and_back(connect, server, session):
    with Proxy(server.address) as first, Proxy(server.address) as second:
        ann = connect("ann", at=f"{first.address}, {second.address}", session=session)
        table = await ann.join((await ann.create(AGAINST_A_BOT)).match_id)
        assert (first.connections, second.connections) == (1, 0)
        failing = [second, first]

        async def fail_one(update):
            if failing:
                first.down = second.down = False
                failing[-1].down = True
                failing.pop().cut()

        versions = await play_out(table, before_move=fail_one)

        assert versions == list(range(2, table.match.version + 1))
        assert first.connections >= 2
        assert second.connections >= 1


async def test_each_address_is_tried_even_without_patience(connect, proxy, server):
    proxy.down = True
    ann = connect("ann", at=f"{proxy.address},{server.address}", patience=0)
    assert (await ann.audit.list_signing_keys()).keys


async def test_patience_runs_out_with_an_error_that_names_the_address(connect, proxy, session):
    proxy.down = True
    table = connect("ann", at=proxy, patience=0.3, session=session).table("0" * 32)

    for attempt in (table.play(move("take"), 1), anext(table.watch())):
        with pytest.raises(Unreachable, match=f"No answer from {proxy.address}") as caught:
            await attempt
        assert caught.value.status is grpc.StatusCode.UNAVAILABLE


async def test_a_refusal_that_says_when_to_retry_is_waited_out(tmp_path, caplog, monkeypatch):
    def refusals():
        return caplog.text.count("too fast")

    caplog.set_level("INFO", "kozyr.client")
    # For the rate limit, time stands still but for a second at each refusal that the client hears.
    monkeypatch.setattr(token_buckets, "time", SimpleNamespace(monotonic=refusals))
    async with (
        node_at(tmp_path, limits={"max_player_rate": 10, "max_open_matches": 1}) as node,
        AsyncClient(str(node.grpc_address), token(tmp_path, "ann")) as ann,
    ):
        await asyncio.gather(*[ann.audit.list_signing_keys() for _ in range(26)])
        assert refusals() > 0

        await ann.create(DURAK)
        with pytest.raises(Refused) as caught:  # at once: the wait is longer than the patience
            await ann.create(DURAK)
    assert (caught.value.reason, caught.value.retry_after) == (Reason.LIMIT_REACHED, 60)


async def test_an_expired_token_is_replaced_once_for_all_calls(server):
    ttls = [-5, 3600]

    async def next_token():
        return token(server.data_dir, "ann", ttl=ttls.pop(0))

    async with AsyncClient(server.address, next_token) as ann:
        await asyncio.gather(*[ann.audit.list_signing_keys() for _ in range(5)])
    assert ttls == []


async def test_a_watch_outlives_its_token(connect, server, session):
    ann, _ = await scripted_tables(connect("shop", "platform"))
    loop, renewed, ttls = asyncio.get_running_loop(), asyncio.Event(), [3600, 2]

    def next_token():
        if len(ttls) == 1:
            loop.call_soon_threadsafe(renewed.set)
        return token(server.data_dir, "boris", ttl=ttls.pop())

    async with AsyncClient(server.address, next_token, session=session) as boris:
        watching = asyncio.create_task(anext(boris.table(ann.match_id).watch(3)))
        await renewed.wait()
        await ann.play(move("attack 7C"))
        assert (await watching).version == 4


async def test_a_guest_refreshes_by_itself_and_can_come_back(tmp_path, monkeypatch):
    async with node_at(tmp_path) as node, AsyncClient(str(node.grpc_address)) as guest:
        with monkeypatch.context() as patch:
            patch.setattr("kozyr.features.accounts.guests.GUEST_TOKEN_SECONDS", -5)
            first = await guest.sign_in_as_guest("Ann")

        assert (await guest.create(DURAK)).creator.subject == first.player_id
        assert guest.credentials.access_token != first.access_token

        secret = guest.credentials.refresh_token
        async with AsyncClient(str(node.grpc_address), refresh_token=secret) as again:
            assert (await again.create(DURAK)).creator.subject == first.player_id


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (lambda expired: expired, Reason.TOKEN_EXPIRED),
        (lambda expired: lambda: expired, Reason.TOKEN_EXPIRED),
        (lambda expired: "junk", Reason.TOKEN_INVALID),
        (lambda expired: "", Reason.TOKEN_MISSING),
    ],
)
async def test_a_token_that_cannot_be_mended_is_an_error(server, session, given, reason):
    signed = given(token(server.data_dir, "ann", ttl=-5))
    async with AsyncClient(server.address, signed, session=session) as ann:
        with pytest.raises(Refused) as caught:
            await ann.table("0" * 32).play(move("take"), 1)
    assert caught.value.reason == reason
