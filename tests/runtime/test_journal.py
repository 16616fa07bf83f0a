"""The journal tells a player who played in time from one who never came."""

from contextlib import AsyncExitStack, suppress

import pytest
from grpc.aio import AioRpcError

from kozyr.match.times import DAY, milliseconds
from kozyr.runtime.journal import recorder
from kozyr.store.log.tables import incidents
from kozyr.v1.incident_pb2 import Incident
from tests.support.calls import Users, move, refused
from tests.support.cluster import member_at, table_on
from tests.support.servers import eventually, node_at, token
from tests.support.sessions import session_at


@pytest.fixture
def clock(manual_clock):
    return manual_clock


async def journal(user, match_id):
    found, page_token = [], ""
    while True:
        page = await user.ListIncidents(match_id=match_id, page_size=4, page_token=page_token)
        found += page.incidents
        if not (page_token := page.next_page_token):
            return found


def brief(found):
    kinds = (Incident.Kind.Name(each.kind).removeprefix("KIND_") for each in found)
    return [(kind, each.player_id, each.reason) for kind, each in zip(kinds, found, strict=True)]


async def fail_to_move(user, match_id, times):
    for _ in range(times):
        with suppress(AioRpcError):
            await user.move(match_id, "take")


async def test_connections_and_refusals_are_noted_and_cards_wait_for_the_end(
    table, ann, boris, vera, shop, users, clock
):
    watches = [user.Watch(match_id=table) for user in (ann, vera, shop)]
    for watch in watches:
        await watch.read()
    clock.advance(1000)
    with refused("CARD_NOT_HELD"):
        await ann.move(table, "attack AS")
    with refused("VERSION_NOT_FOUND"):
        await shop.move(table, "take", player_id="boris", seen_version=9)
    with refused("NOT_SEATED"):
        await vera.move(table, "take")
    watches[0].cancel()

    async def all_four():
        return len(found := await journal(users("auditor", "auditor"), table)) == 4 and found

    live = await eventually(all_four)
    assert brief(live) == [
        ("CONNECTED", "ann", ""),
        ("MOVE_REFUSED", "ann", ""),
        ("MOVE_REFUSED", "boris", "VERSION_NOT_FOUND"),
        ("DISCONNECTED", "ann", ""),
    ]
    assert not any(each.move or each.message for each in live)
    assert live[0].connection == live[3].connection != 0
    assert [milliseconds(each.time) - clock.now() for each in live] == [-1000, 0, 0, 0]

    await boris.move(table, "resign")
    with refused("MATCH_OVER"):
        await ann.move(table, "attack 7C")
    refusals = [(each.move, each.reason, each.message) for each in await journal(shop, table)]
    assert refusals[1] == ("attack AS", "CARD_NOT_HELD", "A♠ is not in your hand")
    assert refusals[4] == ("attack 7C", "MATCH_OVER", "")


async def test_it_is_for_the_staff_of_the_tenant_alone(table, ann, users):
    with refused("WRONG_ROLE"):
        await journal(ann, table)
    with refused("MATCH_NOT_FOUND"):
        await journal(users("rival", "platform", tenant="other"), table)
    await fail_to_move(users("ann", tenant="other"), table, 1)
    assert await journal(users("shop", "platform"), table) == []


@pytest.mark.parametrize("node_settings", [{"limits": {"max_player_rate": 1}}])
async def test_a_session_that_sends_too_fast_leaves_a_trace_at_its_own_match_alone(
    node, users, shop, tmp_path
):
    table, others = await table_on(users), (await shop.create()).match_id
    plays = [{"match_id": each, "move": move("take")} for each in [table, others, "1" * 32] * 20]
    async with session_at(node, "proto", token(tmp_path, "ann")) as session:
        await session.send(*({"tag": tag, "play": play} for tag, play in enumerate(plays, 1)))
        for _ in plays:
            await session.reply("refusal")
    found = brief(await journal(shop, table))
    assert len(found) == 20
    assert found[-1] == ("MOVE_REFUSED", "ann", "RATE_LIMITED")
    assert len(await node.matches.store.read(lambda c: c.execute(incidents.select()).all())) == 20


async def test_what_is_pushed_out_while_it_is_being_written_is_counted_once(
    table, ann, shop, member, monkeypatch
):
    monkeypatch.setattr(recorder, "MOST_FOR_A_PLAYER", 5)
    store, floods = member.node.matches.store, [8]
    write = store.write

    async def write_during_a_flood(query, *arguments):
        if query is recorder._add_those_of_players and floods:
            await fail_to_move(ann, table, floods.pop())
        return await write(query, *arguments)

    monkeypatch.setattr(store, "write", write_during_a_flood)
    await fail_to_move(ann, table, 4)
    await member.node.journal.write()
    assert [each.dropped for each in await journal(shop, table)] == [7, 0, 0, 0, 0, 0]


async def test_a_flood_drops_only_its_own_oldest_and_says_so(table, ann, boris, shop, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_FOR_A_PLAYER", 5)
    await fail_to_move(boris, table, 1)
    for total, more in ((12, 12), (15, 3), (35, 20)):
        await fail_to_move(ann, table, more)
        found = await journal(shop, table)
        assert [each.player_id for each in found] == ["boris", *["ann"] * 6]
        assert (found[1].kind, found[1].dropped) == (Incident.KIND_DROPPED, total - 5)


async def test_a_node_that_runs_out_of_room_says_so_too(table, ann, shop, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_WAITING", 0)
    await fail_to_move(ann, table, 3)
    found = await journal(shop, table)
    assert {(each.kind, each.player_id) for each in found} == {(Incident.KIND_DROPPED, "")}
    assert sum(each.dropped for each in found) == 3


async def test_old_incidents_are_forgotten_and_the_list_says_since_when(
    node, table, ann, shop, clock
):
    await fail_to_move(ann, table, 1)
    await ann.move(table, "resign")
    page = await shop.ListIncidents(match_id=table)
    assert (len(page.incidents), page.HasField("known_since")) == (1, False)
    clock.advance(31 * DAY)
    await node.journal.forget_old()
    page = await shop.ListIncidents(match_id=table)
    assert (len(page.incidents), milliseconds(page.known_since)) == (0, clock.now() - 30 * DAY)


async def test_a_stop_and_the_outage_after_it_outlast_the_node(tmp_path, database_url, clock):
    async with AsyncExitStack() as client, node_at(tmp_path, database_url, clock) as node:
        users = await client.enter_async_context(Users(node.grpc_address, tmp_path))
        table = await table_on(users)
        watch = users("ann").Watch(match_id=table)
        await watch.read()
        await eventually(lambda: journal(users("shop", "platform"), table))
        clock.advance(100)
        await node.matches.uptime.beat()
    clock.advance(60_000)
    async with member_at(tmp_path, database_url, time=clock) as (_, users):
        found = await journal(users("shop", "platform"), table)
    assert brief(found) == [
        ("CONNECTED", "ann", ""),
        ("OUTAGE", "", ""),
        ("DISCONNECTED", "ann", "SHUTTING_DOWN"),
    ]
    assert milliseconds(found[1].end_time) - milliseconds(found[1].time) == 60_000
