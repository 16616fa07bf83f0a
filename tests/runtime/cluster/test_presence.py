import asyncio
import json

import pytest

from kozyr.concurrency.listeners import Listeners
from kozyr.runtime.cluster import peers
from kozyr.runtime.cluster.bus import MESSAGE_BYTES
from tests.support.cluster import member_at, table_on, until


@pytest.fixture
def quick_beats(monkeypatch):
    monkeypatch.setattr(peers, "BEAT_SECONDS", 0.2)


async def until_shown(stream, players):
    while not (response := await stream.read()).HasField("presence") or (
        response.presence.player_ids != players
    ):
        pass


def connected(member, match_id, players):
    return until(lambda: member.node.presence.connected(match_id) == players)


async def test_players_on_two_nodes_see_each_other_come_and_go(pair):
    east, west = pair
    match_id = await table_on(east.users)
    hers = east.users("ann").Watch(match_id=match_id)
    await until_shown(hers, ["ann"])

    his = west.users("boris").Watch(match_id=match_id)
    for stream in (hers, his):
        await until_shown(stream, ["ann", "boris"])
    his.cancel()

    await until_shown(hers, ["ann"])


async def test_a_node_that_has_never_seen_a_match_knows_its_players_but_no_spectator(pair):
    east, west = pair
    match_id = await table_on(east.users)
    fan = east.users("fan").Watch(match_id=match_id)
    await until_shown(fan, [])
    hers = east.users("ann").Watch(match_id=match_id)

    await connected(west, match_id, ["ann"])
    assert west.node.matches.cache.get(match_id) is None
    hers.cancel()
    await connected(west, match_id, [])


async def test_a_reconnect_to_another_node_that_overlaps_the_old_stream_stays_connected(pair):
    east, west = pair
    match_id = await table_on(east.users)
    old, new = (member.users("ann").Watch(match_id=match_id) for member in pair)
    await until(
        lambda: all(
            member.node.presence.matches_on(other.node.peers.node)
            for member, other in (pair, pair[::-1])
        )
    )

    old.cancel()

    await until(lambda: not west.node.presence.matches_on(east.node.peers.node))
    assert [member.node.presence.connected(match_id) for member in pair] == [["ann"], ["ann"]]
    new.cancel()


async def test_a_new_node_learns_of_more_players_than_fit_in_a_message(tmp_path, url):
    names = ["я" * 63 + str(seat) for seat in range(5)]
    async with member_at(tmp_path, url) as old:
        shop, players = old.users("shop", "platform"), [old.users(name) for name in names]
        tables = [(await shop.create(max_seats=6)).match_id for _ in range(6)]
        await asyncio.gather(*(p.JoinMatch(match_id=table) for p in players for table in tables))
        streams = [player.Watch(match_id=table) for player in players for table in tables]
        for table in tables:
            await connected(old, table, names)
        assert len(json.dumps(old.node.presence.everybody_here())) > MESSAGE_BYTES

        async with member_at(tmp_path, url) as new:
            for table in tables:
                await connected(new, table, names)
        assert not any(stream.done() for stream in streams)


async def test_a_lost_message_is_made_good_by_a_roll_call(quick_beats, pair, monkeypatch):
    east, west = pair
    left, came = await table_on(east.users), await table_on(east.users)
    hers = east.users("ann").Watch(match_id=left)
    await connected(west, left, ["ann"])

    with monkeypatch.context() as patch:
        patch.setattr(east.node.presence, "on_change", Listeners())
        hers.cancel()
        his = east.users("boris").Watch(match_id=came)
        await connected(east, left, [])
        await connected(east, came, ["boris"])
    east.node.peers.broadcasts += 1  # as if it had sent those changes

    await connected(west, left, [])
    await connected(west, came, ["boris"])
    his.cancel()


async def test_a_node_that_stops_says_goodbye(tmp_path, url, caplog):
    caplog.set_level("INFO", "kozyr")
    async with member_at(tmp_path, url) as staying:
        async with member_at(tmp_path, url) as going:
            await until(lambda: len(staying.node.peers) and going.node.peers.connected)

        await until(lambda: f"Node {going.node.peers.node} has stopped" in caplog.text)
        assert len(staying.node.peers) == 0
