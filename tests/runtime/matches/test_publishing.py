"""No watcher or listener can fail a committed command, another watcher or the committer."""

import asyncio

import pytest

from kozyr.api.streams.send_queue import SendQueue
from tests.support.calls import refused
from tests.support.cluster import until


def fail(*_):
    raise KeyError("a fault")


@pytest.fixture
def sent_to(monkeypatch):
    """The queue of each reply that the node sends, in order."""
    queues, send = [], SendQueue.send
    monkeypatch.setattr(SendQueue, "send", lambda *given: queues.append(given[0]) or send(*given))
    return queues


async def test_a_newcomer_whose_arrival_cuts_off_the_only_watcher_is_served(
    table, node, ann, boris, monkeypatch, sent_to
):
    hers = ann.updates(table)
    await anext(hers)
    await until(lambda: node.matches.cache.get(table).watchers)
    (stalled,) = set(sent_to)
    monkeypatch.setattr(SendQueue, "stalled", property(lambda queue: queue is stalled))
    told = []
    node.matches.commands.on_commit.append(told.append)

    his = boris.updates(table)
    await anext(his)
    with refused("READER_TOO_SLOW"):
        await anext(hers)

    assert await boris.move(table, "resign") == 4
    assert [update.version async for update in his] == [4]
    assert [version.number for version in told] == [4]
    assert node.presence.audience(table) == 0


@pytest.mark.parametrize("broken", [["deliver"], ["deliver", "end"]])
async def test_a_watcher_that_fails_ends_alone(table, node, ann, boris, monkeypatch, broken):
    hers, his = ann.updates(table), boris.updates(table)
    for stream in (hers, his):
        await anext(stream)
    await until(lambda: len(node.matches.cache.get(table).watchers) == 2)
    first, _ = node.matches.cache.get(table).watchers
    with monkeypatch.context() as patch:
        for method in broken:
            patch.setattr(first, method, fail)
        assert await ann.move(table, "attack 7C") == 4

    assert (await anext(his)).version == 4
    assert first not in node.matches.cache.get(table).watchers
    if "end" not in broken:
        with refused("INTERNAL"):
            await anext(hers)


async def test_a_watcher_that_fails_on_presence_stops_no_other(
    table, ann, boris, monkeypatch, sent_to, caplog
):
    send = SendQueue.send

    def fail_on_her_presence(queue, tag, kind, message):
        (fail if kind == "presence" and queue is sent_to[0] else send)(queue, tag, kind, message)

    monkeypatch.setattr(SendQueue, "send", fail_on_her_presence)
    hers = ann.updates(table)
    await anext(hers)
    his = boris.updates(table)
    await anext(his)

    await ann.move(table, "resign")

    assert [update.version async for update in his] == [4]
    assert "KeyError" in caplog.text


async def test_a_listener_that_fails_stops_no_command_and_no_other_listener(
    table, node, ann, boris, caplog
):
    told = []
    node.matches.commands.on_commit[:0] = [fail]
    node.matches.commands.on_commit.append(told.append)

    assert await ann.move(table, "attack 7C") == 4
    assert await boris.move(table, "take") == 5
    assert [version.number for version in told] == [4, 5]
    assert "KeyError" in caplog.text


async def test_a_listener_that_fails_does_not_stop_the_group_commit(table, node, ann, boris):
    node.matches.store.commits.on_batch.append(fail)
    assert await ann.move(table, "attack 7C") == 4
    assert await asyncio.wait_for(boris.move(table, "take"), 20) == 5
