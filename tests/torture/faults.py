"""What is done to the cluster. Each fault mends what it broke before it returns."""

import asyncio
import math
import random
import signal
import time
from asyncio import sleep, to_thread
from collections.abc import Callable
from contextlib import ExitStack, contextmanager, nullcontext
from typing import NamedTuple

from kozyr.v1.audit_service_pb2 import ListIncidentsRequest
from tests.support.cluster import page
from tests.support.proxy import SEALED_APPEND
from tests.support.small_disk import CAN_MOUNT
from tests.torture.callers import MOVE_MARK
from tests.torture.greed import be_greedy
from tests.torture.history import Freeze, Span
from tests.torture.rig import NODES, WRONG_KEYS
from tests.torture.stalling import stall_a_reader
from tests.torture.terms import forfeiting_terms

A_MOVE = MOVE_MARK.encode()
OVERLAP = 0.7  # the chance that a fault comes together with the one before, where it can
FROZEN_TABLES, TURN_SECONDS = 4, 3
FIRST_MOVE = 4  # its version, at a table for two


class Fault(NamedTuple):
    name: str
    part: str | None  # faults of different parts may overlap; None overlaps with nothing
    inject: Callable


class Injection(NamedTuple):
    fault: Fault
    node: int
    dice: random.Random


async def kill_node(rig, load, node, dice):
    await to_thread(rig.stop_node, node, signal.SIGKILL)
    with _node_failure(load, node):
        await sleep(dice.uniform(0, 2))
    await to_thread(rig.start_node, node)


async def start_with_wrong_keys(rig, load, node, dice):
    await to_thread(rig.stop_node, node, signal.SIGTERM)
    await to_thread(rig.start_with_wrong_keys, node, dice.choice(WRONG_KEYS))
    await to_thread(rig.start_node, node)


async def kill_all_nodes(rig, load, node, dice):
    for each in range(NODES):
        await to_thread(rig.stop_node, each, signal.SIGKILL)
    with _blackout(load):
        await sleep(dice.uniform(1, 4))
    await asyncio.gather(*(to_thread(rig.start_node, each) for each in range(NODES)))


async def skew_clock(rig, load, node, dice):
    rig.clocks[node].set(rig.nodes[node], dice.choice([-1, 1]) * dice.uniform(5, 120))
    await sleep(dice.uniform(1, 4))
    rig.clocks[node].set(rig.nodes[node], 0)


async def drop_client_packets(rig, load, node, dice):
    with rig.doors[node].dropping_packets():
        await sleep(dice.uniform(1, 6))


async def drop_database_packets(rig, load, node, dice):
    """Of one node, or of all."""
    everywhere = dice.random() < 0.5
    with ExitStack() as stack:
        for each in range(NODES) if everywhere else [node]:
            stack.enter_context(rig.link_to_primary(each).dropping_packets())
        if everywhere:
            stack.enter_context(_blackout(load))
        await sleep(dice.uniform(1, 8))


async def fill_disk(rig, load, node, dice):
    """Each node turns unready once a write of its own fails, and must then stay so."""

    async def is_ready(server):
        return (await page(server.http_address, "/readyz")).is_success

    with rig.primary.disk.full():
        for server in rig.nodes:
            while await is_ready(server):  # noqa: ASYNC110
                await sleep(0.1)
        with _blackout(load):
            for _ in range(dice.randrange(4, 14)):
                await sleep(0.25)
                if any([await is_ready(server) for server in rig.nodes]):
                    rig.surprises.append("a node turned ready while the disk was full")


async def restart_pgbouncer(rig, load, node, dice):
    await to_thread(rig.primary.pooler.stop)
    await sleep(dice.uniform(0, 2))
    await to_thread(rig.primary.pooler.start)


async def greedy_caller(rig, load, node, dice):
    await be_greedy(rig, load, node)


@contextmanager
def _blackout(load):
    began = time.time()
    yield
    load.network.history.blackouts.append(Span(began, time.time()))


async def pause_node(rig, load, node, dice):
    """A long pause outlasts the node's claims, its peers' patience and its clients' timeouts."""
    await _freeze(rig, load, node, dice.uniform(1, 8))


async def freeze_past_a_turn(rig, load, node, dice):
    """A turn is shorter than the time that a client takes to give up a silent node."""
    history, terms = load.network.history, forfeiting_terms(TURN_SECONDS)
    match_ids = await asyncio.gather(
        *(
            load.add_match_on(node, terms, random.Random(dice.random()))
            for _ in range(FROZEN_TABLES)
        )
    )
    await until(lambda: all((each, FIRST_MOVE) in history.first_shown for each in match_ids))
    await sleep(dice.uniform(0, 2))
    frozen = await _freeze(rig, load, node, dice.uniform(2, 4) * TURN_SECONDS)
    incidents = {}
    for match_id in match_ids:
        listed = await load.platform(dice).insist(ListIncidentsRequest(match_id=match_id))
        incidents[match_id] = list(listed.incidents)
    history.freezes.append(Freeze(frozen.began, frozen.ended, incidents))


async def _freeze(rig, load, node, seconds):
    process = rig.nodes[node].process
    process.send_signal(signal.SIGSTOP)
    try:
        with _node_failure(load, node) as frozen:
            await sleep(seconds)
    finally:
        process.send_signal(signal.SIGCONT)
    return frozen


@contextmanager
def _node_failure(load, node):
    yield (span := Span(time.time(), math.inf, node))
    span.ended = time.time()
    load.network.history.node_failures.append(span)


async def cut_client_before_commit(rig, load, node, dice):
    await _spring(rig.doors[node], rig.doors[node].lose_request)


async def cut_client_after_commit(rig, load, node, dice):
    await _spring(rig.doors[node], rig.doors[node].lose_reply)


async def cut_database_before_commit(rig, load, node, dice):
    link = rig.link_to_primary(node)
    await _spring(link, link.lose_request, SEALED_APPEND)


async def cut_database_after_commit(rig, load, node, dice):
    link = rig.link_to_primary(node)
    await _spring(link, link.lose_reply, SEALED_APPEND)


async def _spring(proxy, set_trap, marker=A_MOVE):
    sprung = proxy.sprung
    set_trap(marker)
    await until(lambda: proxy.sprung > sprung)


async def restart_postgres(rig, load, node, dice):
    await to_thread(rig.primary.stop, dice.choice(["fast", "immediate"]))
    with _blackout(load):
        await sleep(dice.uniform(0, 4))
    await to_thread(rig.primary.start)


async def promote_standby(rig, load, node, dice):
    """The standby goes first, so that the primary dies with commits that only it has."""
    await to_thread(rig.standby.stop)
    await sleep(dice.uniform(0.5, 1.5))
    await to_thread(rig.primary.stop)
    await to_thread(rig.fail_over)


async def promote_after_restart(rig, load, node, dice):
    """A restart lets Postgres show commits that the standby lacks. No node may pass them on."""
    await to_thread(rig.standby.stop)
    with _blackout(load) if rig.synchronous else nullcontext():
        await sleep(0.5)
        await to_thread(rig.primary.stop)
        await to_thread(rig.primary.start)
        await sleep(dice.uniform(1.5, 3))
        await to_thread(rig.primary.stop)
    await to_thread(rig.fail_over)


async def stop_nats(rig, load, node, dice):
    await to_thread(rig.nats.stop)
    await sleep(dice.uniform(1, 6))
    await to_thread(rig.nats.start)


async def kill_wallet(rig, load, node, dice):
    """Again and again, since the moments between its steps are short."""
    for _ in range(3):
        await rig.casino.until_more_are_paid(1)
        await sleep(dice.uniform(0, 0.5))
        rig.casino.kill()
        rig.casino.start()


async def kill_archiver(rig, load, node, dice):
    await rig.archiver.kill_at_work(dice)


async def stall_reader(rig, load, node, dice):
    await until(lambda: load.brisk)
    await stall_a_reader(load, node, dice)


FAULTS = [
    Fault(inject.__name__.replace("_", " "), part, inject)
    for part, injects in {
        "node": [kill_node, kill_all_nodes, pause_node, skew_clock, start_with_wrong_keys],
        "clients": [cut_client_before_commit, cut_client_after_commit, drop_client_packets],
        "database": [
            cut_database_before_commit,
            cut_database_after_commit,
            drop_database_packets,
            restart_pgbouncer,
            restart_postgres,
            promote_standby,
            promote_after_restart,
        ],
        "nats": [stop_nats],
        "wallet": [kill_wallet],
        "archiver": [kill_archiver],
        None: [freeze_past_a_turn, stall_reader, greedy_caller, *[fill_disk] * CAN_MOUNT],
    }.items()
    for inject in injects
]


def schedule(seed, count):
    """Rounds of injections that fall together. Every kind comes once before any comes again."""
    dice, deck, rounds = random.Random(f"{seed} faults"), [], []
    for _ in range(count):
        deck = deck or dice.sample(FAULTS, len(FAULTS))
        injection = Injection(deck.pop(), dice.randrange(NODES), random.Random(dice.random()))
        if rounds and _may_overlap([*rounds[-1], injection]) and dice.random() < OVERLAP:
            rounds[-1].append(injection)
        else:
            rounds.append([injection])
    return rounds


def _may_overlap(injections):
    """If no node outlives a promotion, none can say that nothing was lost, and matches are held."""
    parts, injects = (
        [injection.fault.part for injection in injections],
        {injection.fault.inject for injection in injections},
    )
    if kill_all_nodes in injects and injects & {promote_standby, promote_after_restart}:
        return False
    return None not in parts and len(set(parts)) == len(parts)


async def until(condition):
    """The run's own time limit bounds this."""
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
