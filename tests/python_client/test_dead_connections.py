"""Nodes and connections that die without a word. No attempt here ends by its timeout."""

import asyncio
import signal
import time
from contextlib import aclosing

import pytest

from kozyr.client import AsyncClient, Unreachable
from kozyr.node.process import ServerProcess
from tests.support.client_play import DURAK
from tests.support.cluster import locked_log
from tests.support.servers import token

NO_TIMEOUT = 3600
LONGER_THAN_A_SILENCE = 7


async def test_a_watch_and_a_call_leave_a_frozen_node(postgres, tmp_path, session):
    flags = "--database-url", postgres.new_database(), "--bot-workers", "0"
    with ServerProcess(tmp_path, *flags) as east, ServerProcess(tmp_path, *flags) as west:
        addresses, bearer = f"{east.address},{west.address}", token(tmp_path, "ann")
        async with AsyncClient(addresses, bearer, session=session, timeout=NO_TIMEOUT) as ann:
            match_id = (await ann.create(DURAK)).match_id
            async with aclosing(ann.table(match_id).watch()) as updates:
                await anext(updates)
                east.process.send_signal(signal.SIGSTOP)
                try:
                    # Pings would take 20 seconds to begin.
                    async with asyncio.timeout(19):
                        update, added = await asyncio.gather(
                            anext(updates), ann.matches.add_bot(match_id=match_id)
                        )
                finally:
                    east.process.send_signal(signal.SIGCONT)
    assert update.version == added.match.version == 2


async def test_a_dead_connection_is_named_and_replaced(connect, proxy):
    ann = connect("ann", at=proxy, timeout=NO_TIMEOUT, patience=0)
    await ann.create(DURAK)
    with proxy.dropping_packets(), pytest.raises(Unreachable, match="has gone silent"):
        await ann.create(DURAK)
    await ann.create(DURAK)
    assert proxy.connections == 2


async def test_neither_a_quiet_watch_nor_the_programs_own_stall_is_taken_for_a_death(
    connect, proxy, session
):
    ann = connect("ann", at=proxy, session=session, patience=0)
    match_id = (await ann.create(DURAK)).match_id
    async with aclosing(ann.table(match_id).watch()) as updates:
        await anext(updates)
        await asyncio.sleep(LONGER_THAN_A_SILENCE)
        time.sleep(LONGER_THAN_A_SILENCE)  # noqa: ASYNC251
        await ann.matches.add_bot(match_id=match_id)
        assert (await anext(updates)).version == 2
    assert proxy.connections == 1


async def test_a_long_call_to_a_living_node_is_not_cut_off(postgres, tmp_path):
    url = postgres.new_database()
    with ServerProcess(tmp_path, "--database-url", url, "--database-timeout-seconds", "60") as node:
        bearer = token(tmp_path, "ann")
        async with AsyncClient(node.address, bearer, timeout=NO_TIMEOUT, patience=0) as ann:
            async with locked_log(url):
                creating = asyncio.create_task(ann.create(DURAK))
                await asyncio.sleep(LONGER_THAN_A_SILENCE)
                assert not creating.done()
            assert (await creating).version == 1
