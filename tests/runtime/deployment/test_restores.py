"""A database that has gone back in time holds its matches, and says so in the feed."""

import json

import pytest

from kozyr.audit.verify import verify
from kozyr.match.times import SECOND, milliseconds
from kozyr.node.keyring import Keyring
from kozyr.store.last_writes import LastWrites
from kozyr.v1.match_pb2 import ENDING_ABORTED, ENDING_FORFEITED, ENDING_RESTORED
from tests.support.calls import details_of, refused
from tests.support.cluster import heartbeat, table_on, until
from tests.support.platform_calls import beat, feed_of, kinds, state_of, stats_of
from tests.support.restored import Site
from tests.support.servers import eventually

FORFEIT = {"move_time": {"seconds": 30}, "on_timeout": "ON_TIMEOUT_FORFEIT"}


@pytest.fixture
def site(tmp_path, database_url, postgres, manual_clock):
    return Site(tmp_path, database_url, postgres, manual_clock)


async def finished_after_a_backup(site, **settings):
    """The match, and the feed as its followers have it."""
    async with site.serving() as (_, users):
        shop, match_id = users("shop", "platform"), await table_on(users, **settings)
        await feed_of(shop)
        await site.back_up()
        await users("ann").move(match_id, "resign")
        return match_id, await feed_of(shop)


async def serve_for(site, node, seconds):
    site.clock.advance(seconds * SECOND, wake=False)
    await heartbeat(node)
    await node.deadlines.sweep()


@pytest.mark.parametrize("same_folder", [False, True])
async def test_matches_under_way_are_held_and_all_else_is_served(site, same_folder, caplog):
    match_id, _ = await finished_after_a_backup(site, clock=FORFEIT)
    site.restore(same_folder)

    for _ in ("start", "restart"):
        async with site.serving() as (node, users):
            ann, shop = users("ann"), users("shop", "platform")
            with refused("MATCH_HELD", "FAILED_PRECONDITION"):
                await ann.move(match_id, "attack 7C")
            await serve_for(site, node, 3600)
            read, watched = (
                await ann.GetMatch(match_id=match_id),
                await anext(ann.updates(match_id)),
            )
            for match, update in ((read.match, read.update), (watched.match, watched)):
                assert (match.held, update.version) == (True, 3)
                assert not {"turn", "legal"} & {field.name for field, _ in update.ListFields()}
            await beat(ann, users("boris"))
            assert [m.match_id for m in (await shop.ListMatches()).matches if m.held] == [match_id]
            assert kinds(await feed_of(shop)).count("restored") == 1
    assert "Matches held: 1. Run: kozyr held" in caplog.text


async def test_one_command_aborts_them_with_a_cause_of_their_own(site):
    match_id, _ = await finished_after_a_backup(site)
    site.restore()

    async with site.serving() as (node, users):
        ann, shop = users("ann"), users("shop", "platform")
        await serve_for(site, node, 3)
        fresh, watching = await table_on(users), ann.updates(match_id)
        assert (await anext(watching)).match.held
        assert "Matches held: 1." in (await site.operator("held")).output
        assert (await site.operator("held", "abort", typed="n\n")).exit_code == 1
        await heartbeat(node)
        assert (await state_of(shop, match_id)).held

        assert (await site.operator("held", "abort", typed="y\n")).exit_code == 0

        await serve_for(site, node, 1)
        assert (await anext(watching)).match.result.ending == ENDING_RESTORED
        last = (await feed_of(shop))[-1]
        assert (last.type, last.match.result.ending) == ("kozyr.match.aborted", ENDING_RESTORED)
        keys = [signer.public_key for signer in Keyring(site.folder).signers()]
        assert verify(await ann.export(match_id), keys=keys).verified
        assert await stats_of(ann) is None
        assert await ann.move(fresh, "attack 7C") == 4
    assert (await site.operator("held")).output == "No match is held.\n"
    assert (await site.operator("audit")).exit_code == 0


async def test_a_platform_can_abort_a_held_match_itself(site):
    match_id, _ = await finished_after_a_backup(site)
    site.restore()
    async with site.serving() as (_, users):
        ended = await users("shop", "platform").AbortMatch(match_id=match_id, reason="Restored")
        assert ended.match.result.ending == ENDING_ABORTED


async def test_released_matches_go_on_with_all_their_time(site):
    minute = {"seconds": 60}
    async with site.serving() as (_, users):
        timed = await table_on(users, clock=FORFEIT)
        idle = await table_on(users, abandon_after=minute)
        empty = (await users("ann").create(start_within=minute)).match_id
    await site.back_up()
    site.restore(same_folder=bool(site.url))

    async with site.serving() as (node, users):
        ann = users("ann")
        await serve_for(site, node, 3600)
        assert (await site.operator("held", "release", "--yes")).exit_code == 0
        await serve_for(site, node, 0)

        async def endings():
            return [(await state_of(ann, each)).result.ending for each in (timed, idle, empty)]

        assert milliseconds((await ann.look(timed)).turn.deadline) == site.clock.now() + 30 * SECOND
        await serve_for(site, node, 29)
        assert await endings() == [0, 0, 0]
        await serve_for(site, node, 30)
        assert await endings() == [ENDING_FORFEITED, 0, 0]
        await serve_for(site, node, 1)
        assert all(await endings())
    assert (await site.operator("audit")).exit_code == 0


async def test_a_release_is_refused_when_a_node_remembers_a_lost_move(site):
    await finished_after_a_backup(site)
    site.restore(same_folder=True)

    result = await site.operator("held", "release", "--yes")

    assert (result.exit_code, "has seen moves that the database lacks" in result.output) == (
        1,
        True,
    )
    assert "Matches held: 1." in (await site.operator("held")).output


def test_an_idle_node_does_not_erase_what_another_in_its_folder_remembers(tmp_path):
    file, start = tmp_path / "last-writes", LastWrites(entry=("aa", 1, "bb"))
    LastWrites(entry=("aa", 9, "cc")).save(file, since=start)
    LastWrites(entry=start.entry, heartbeat=("idle", 5)).save(file, since=start)
    assert LastWrites.load(file) == LastWrites(entry=["aa", 9, "cc"], heartbeat=["idle", 5])


async def test_a_suspension_says_that_it_could_not_eject_from_a_held_match(site):
    match_id, _ = await finished_after_a_backup(site)
    site.restore()
    async with site.serving() as (node, users):
        shop, call = users("shop", "platform"), {"player_id": "ann", "reason": "x", "eject": True}
        with refused("MATCH_HELD"):
            await shop.SuspendPlayer(**call)
        with refused("PLAYER_SUSPENDED"):
            await users("ann").create()
        await site.operator("held", "release", "--yes")
        await heartbeat(node)
        await shop.SuspendPlayer(**call)
        assert (await state_of(shop, match_id)).result.ending


async def test_the_feed_says_what_survived_and_never_uses_a_lost_cursor_again(site):
    began = site.clock.now()
    _, (*kept, lost) = await finished_after_a_backup(site)
    seen = {lost.cursor}

    for _ in range(2):  # the same backup is restored twice
        site.restore()
        async with site.serving() as (_, users):
            shop = users("shop", "platform")
            await beat(users("ann"), users("boris"))
            await beat(users("ann"), users("boris"))
            restored, *new = await feed_of(shop, after=kept[-1].cursor)
            assert (restored.type, restored.restore.last_cursor) == ("kozyr.feed.restored", "4")
            assert milliseconds(restored.restore.last_time) == began
            for cursor in seen:
                with refused("CURSOR_NOT_FOUND") as caught:
                    await feed_of(shop, after=cursor)
                assert details_of(caught.value)[0].metadata["last_cursor"] == "4"
            assert (await stats_of(users("ann"))).won == 2
        cursors = {event.cursor for event in (restored, *new)}
        assert not cursors & seen
        seen |= cursors
    assert (await site.operator("rebuild")).exit_code == 0


async def test_a_tenant_whose_whole_feed_was_lost_is_told_too(site):
    async with site.serving() as (_, users):
        await site.back_up()
        await users("ann").create()
    site.restore()
    async with site.serving() as (_, users):
        await users("boris").create()
        shop = users("shop", "platform")
        assert kinds(await feed_of(shop)) == ["restored", "created"]
        with refused("CURSOR_NOT_FOUND"):
            await feed_of(shop, after="1")


async def test_a_webhook_goes_on_across_the_jump(site, listener):
    async with site.serving() as (_, users):
        shop = users("shop", "platform")
        await users("ann").create()
        listener.answer_with(410)
        webhook_id = (
            await shop.CreateWebhook(url=listener.url, after_cursor="0")
        ).webhook.webhook_id

        async def is_paused():
            return (await shop.ListWebhooks()).webhooks[0].paused

        await eventually(is_paused)
    await site.back_up()
    site.restore()

    async with site.serving() as (_, users):
        shop = users("shop", "platform")
        await users("boris").create()
        assert (await shop.ListWebhooks()).webhooks[0].backlog == 3
        listener.answer_with(200)
        await shop.RedeliverWebhook(webhook_id=webhook_id)
        await until(lambda: len(listener.requests) == 4)
    told = [json.loads(request.body) for request in listener.requests[1:]]
    assert [event["type"].rpartition(".")[2] for event in told] == [
        "created",
        "restored",
        "created",
    ]
    assert all(event["subject"] for event in told)


async def test_restarts_hold_nothing(site):
    async with site.serving() as (_, users):
        match_id = await table_on(users)
    for file in site.folder.glob("last-writes-*"):
        file.write_text('{"history": ')
    async with site.serving() as (_, users):
        assert await users("ann").move(match_id, "attack 7C") == 4
        assert "restored" not in kinds(await feed_of(users("shop", "platform")))
