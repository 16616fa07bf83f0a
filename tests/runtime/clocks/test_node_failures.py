"""P9: a player whose node stalls or dies gets the turn back, and the timeline says why."""

import asyncio
import signal

import pytest
from sqlalchemy import create_engine

from kozyr.match.times import SECOND
from kozyr.node.process import ServerProcess
from kozyr.runtime.clocks.node_failures import (
    NEVER,
    NodeFailure,
    PlayerConnection,
    failures_in,
    times_cut_off,
)
from kozyr.runtime.clocks.outages import Outages
from kozyr.runtime.journal.reading import incidents_of
from kozyr.store.log import incidents as journal
from kozyr.store.log import tables
from kozyr.store.log.uptime import Period, save
from kozyr.v1.incident_pb2 import Incident
from kozyr.v1.match_pb2 import ENDING_FORFEITED
from tests.support.calls import Users, position
from tests.support.cluster import member_at
from tests.support.command_line import run
from tests.support.log_builder import LogBuilder
from tests.support.platform_calls import until_over
from tests.support.servers import eventually

OPENING = position("7C 7D 9H", "8C 6D AH")
FORFEIT = {"move_time": {"seconds": 6}, "on_timeout": "ON_TIMEOUT_FORFEIT"}


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["frozen", "dead"])
async def test_only_the_player_on_the_failed_node_gets_the_turn_back(tmp_path, url, fault):
    with ServerProcess(tmp_path, "--database-url", url, "--bot-workers", "0") as failing:
        async with (
            member_at(tmp_path, url) as (node, sound),
            Users(failing.address, tmp_path) as doomed,
        ):
            ann, boris, shop = sound("ann"), sound("boris"), sound("shop", "platform")
            tables = []
            for watcher in (doomed("ann"), ann):
                seats = [{"player_id": "ann"}, {"player_id": "boris"}]
                match = await shop.create(script=[OPENING], seats=seats, clock=FORFEIT)
                await ann.JoinMatch(match_id=match.match_id)
                await anext(watch := watcher.updates(match.match_id))
                tables.append((match.match_id, watch))
            (cut_off, _), (at_fault, _) = tables

            async def incidents(match_id=cut_off):
                return (await shop.ListIncidents(match_id=match_id)).incidents

            (connected,) = await eventually(incidents)
            await eventually(lambda: incidents(at_fault))
            await asyncio.sleep(1)  # both connections are older than the last heartbeat
            for match_id in (cut_off, at_fault):
                await boris.JoinMatch(match_id=match_id)
            failing.process.send_signal(fault)
            try:
                assert (await until_over(shop, at_fault)).result.ending == ENDING_FORFEITED
                assert (await shop.look(at_fault)).version == 4
                back = await anext(ann.updates(cut_off))
                assert back.events[0].HasField("deadline_extended")
                assert await ann.move(cut_off, "attack 7C")
            finally:
                failing.process.send_signal(signal.SIGCONT)

            failed = [i for i in await incidents() if i.kind == Incident.KIND_NODE_FAILED]
            assert ("ann", connected.node) in [(each.player_id, each.node) for each in failed]
            assert "ann" not in [
                i.player_id for i in await incidents(at_fault) if i.node == connected.node
            ]
            await shop.AbortMatch(match_id=cut_off, reason="To read it")
            where = "--server", node.grpc_address, "--data-dir", tmp_path
            timeline = await asyncio.to_thread(run, "report", "match", cut_off, *where)
            assert f"The node {connected.node} fails, which may keep ann" in timeline.output


@pytest.mark.parametrize(("back_at", "failed"), [(13, []), (20, [(13, 20)]), (None, [(13, 40)])])
def test_the_timeline_shows_a_failure_for_as_long_as_it_outlasts_an_outage(back_at, failed):
    match = LogBuilder().fill().match
    start, key = match.terms.created_at, bytes.fromhex(match.terms.match_id)
    spans = [("good", 0, 10), ("good", 13, 60), ("bad", 0, 10)]
    spans += [("bad", back_at, 60)] if back_at else []
    periods = [
        Period(f"{node}{began}", start + began * SECOND, start + ended * SECOND, node)
        for node, began, ended in spans
    ]
    outages, now = Outages(), start + 60 * SECOND
    outages.add_gaps(periods, start, now)
    rows = [
        journal.IncidentRow(key, start, serial, player, payload=connected.SerializeToString())
        for serial, (player, node) in enumerate([("ann", "bad"), ("boris", "good")])
        for connected in [Incident(kind=Incident.KIND_CONNECTED, node=node)]
    ]
    with create_engine("sqlite://").begin() as connection:
        tables.metadata.create_all(connection, [tables.uptime, tables.incidents])
        journal.add(connection, rows, most=10)
        for period in periods:
            save(connection, period)
        found = incidents_of(connection, match, None, outages, now, stall_limit=1500)

    assert [
        (
            each.player_id,
            *((t.ToMilliseconds() - start) / SECOND for t in (each.time, each.end_time)),
        )
        for *_, each in found
        if each.kind != Incident.KIND_CONNECTED
    ] == [("", 10, 13), *(("ann", *span) for span in failed)]


def seconds(kind, node, *times):
    return kind(node, *(time * SECOND for time in times))


def test_a_gap_or_a_silence_is_a_failure_and_a_stop_is_none():
    def period(node, began, ended, **more):
        return Period("", began * SECOND, ended * SECOND, node, **more)

    periods = [
        *(period("stalled", *span) for span in [(0, 10), (11, 20), (25, 100)]),
        period("dead", 0, 50),
        period("stopped", 0, 50, stopped=True),
        period(None, 0, 50),
    ]
    assert failures_in(periods, now=101 * SECOND, stall_limit=1500) == [
        seconds(NodeFailure, "stalled", 20, 25),
        NodeFailure("dead", 50 * SECOND, NEVER),
    ]


@pytest.mark.parametrize(
    ("connections", "node_back", "cut_off"),
    [
        pytest.param([("bad", 50)], 999, [(100, 130)], id="never comes back"),
        pytest.param([("bad", 50)], 104, [(100, 104)], id="the node comes back"),
        pytest.param([("bad", 50), ("good", 105)], 999, [(100, 105)], id="moves to another node"),
        pytest.param([("bad", 50), ("good", 60)], 999, [(100, 130)], id="was on both"),
        pytest.param([("good", 50)], 999, [], id="was elsewhere"),
        pytest.param([("good", 50, 102), ("good", 102)], 999, [], id="moves between sound nodes"),
        pytest.param([("bad", 50, 60)], 999, [], id="had walked away"),
        pytest.param([("good", 50, 99)], 999, [(100, 110)], id="may just have moved there"),
        pytest.param([("good", 50, 92)], 999, [(100, 110)], id="may have been slow to get there"),
        pytest.param(
            [("good", 50, 101), ("good", 106)],
            999,
            [(101, 106)],
            id="may have moved there after its last heartbeat",
        ),
        pytest.param(
            [("dead", 20), ("good", 50, 99)], 999, [(100, 110)], id="had been on a node that died"
        ),
        pytest.param([], 999, [(100, 110)], id="polls without a watch"),
    ],
)
def test_how_long_a_failure_at_100_counts_for_a_player(connections, node_back, cut_off):
    known = [seconds(PlayerConnection, *each) for each in connections]
    found = times_cut_off(seconds(NodeFailure, "bad", 100, node_back), known)
    assert found == [(since * SECOND, until * SECOND) for since, until in cut_off]
