"""A wake-up carries its entry, and is believed only if that is surely in this node's log."""

import asyncio
from base64 import b64decode, b64encode

import pytest

from kozyr.match.entries import advance
from kozyr.match.model import PLAYER, Actor, CommandEnvelope
from kozyr.runtime.cluster.wake_ups import carried, take_in
from kozyr.runtime.matches import history
from kozyr.v1.log_pb2 import Command
from tests.support.calls import move
from tests.support.cluster import heartbeat, table_on, until


async def in_step(pair):
    for _ in range(2):
        for member in pair:
            await asyncio.sleep(0.01)  # so that the heartbeat has a later time
            await heartbeat(member.node)


@pytest.fixture
async def watched(no_polling, pair):
    """A table on the first node, and Boris's updates from the second."""
    east, west = pair
    match_id = await table_on(east.users)
    updates = west.users("boris").updates(match_id)
    await anext(updates)
    await until(lambda: west.node.matches.cache.get(match_id).watchers)
    await until(lambda: east.node.presence.connected(match_id))
    await in_step(pair)
    return match_id, updates


def never_committed(node, match_id):
    """Ann's attack, as a node on another database would carry it."""
    matches, play = node.matches, Command.Play(move=move("attack 9H"))
    envelope = CommandEnvelope(Actor(PLAYER, "ann"), Command(play=play))
    match = matches.cache.get(match_id).match
    return carried(matches, advance(match, envelope, match.time, matches.signer))


async def version_after(node, match_id, entry):
    take_in(node.matches, match_id, entry)
    await node.matches.queues.drain()
    return node.matches.cache.get(match_id).match.version


async def test_two_nodes_take_turns_without_reading_the_log(pair, watched, monkeypatch):
    (east, west), (match_id, his) = pair, watched
    hers = east.users("ann").updates(match_id)
    await anext(hers)
    await until(lambda: len(west.node.presence.connected(match_id)) == 2)
    for member in pair:
        await member.node.matches.queues.drain()
    monkeypatch.setattr(history, "rows_after", None)

    await east.users("ann").move(match_id, "attack 7C")
    attacked = await anext(his)
    await west.users("boris").move(match_id, "take")

    seen_by_her = [(await anext(hers)).hash for _ in range(2)]
    assert seen_by_her == [attacked.hash, (await anext(his)).hash]


async def test_the_bus_gets_only_what_is_sealed(pair, watched):
    (east, _), (match_id, _) = pair, watched
    assert b"ann" not in b64decode(never_committed(east.node, match_id)[3])
    live = east.node.matches.cache.get(match_id)
    assert live.latest.signature
    assert carried(east.node.matches, live.latest) is None
    live.key = None
    assert never_committed(east.node, match_id) is None


async def test_only_a_sealed_row_from_a_node_on_the_same_database_is_believed(pair, watched):
    (east, west), (match_id, _) = pair, watched
    version, period, nonce, body = never_committed(east.node, match_id)
    forged = b64encode(b64decode(body)[::-1]).decode()

    assert await version_after(west.node, match_id, (version, "of a copy", nonce, body)) == 3
    assert await version_after(west.node, match_id, (version, period, nonce, forged)) == 3
    assert await version_after(west.node, match_id, (version + 1, period, nonce, body)) == 3
    assert await version_after(west.node, match_id, (version, period, nonce, body)) == 4


async def test_a_node_that_froze_before_a_failover_is_not_believed_after_it(
    pair, watched, monkeypatch
):
    east, west = pair
    period, uptime = east.node.matches.uptime.period_id, west.node.matches.uptime
    assert uptime.runs_alongside(period)
    await heartbeat(east.node)
    monkeypatch.setattr(east.node.matches.uptime, "_beat", lambda: asyncio.sleep(0))
    await east.node.matches.uptime.beat()

    west.node.matches.store.outages += 1
    assert not uptime.runs_alongside(period)
    await heartbeat(west.node)
    assert not uptime.runs_alongside(period)
