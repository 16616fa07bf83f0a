"""What is done to the cluster. Each fault mends what it broke before it returns."""

import asyncio
import random
import signal
from asyncio import sleep, to_thread
from collections.abc import Callable
from typing import NamedTuple

from tests.torture.callers import MOVE_MARK
from tests.torture.rig import NODES
from tests.torture.stalling import stall_a_reader

OVERLAP = 0.4  # the chance that a fault comes together with the one before, where it can


class Fault(NamedTuple):
    name: str
    part: str | None  # faults of different parts may overlap; None overlaps with nothing
    inject: Callable


class Blow(NamedTuple):
    fault: Fault
    node: int
    dice: random.Random


async def kill_node(rig, hall, node, dice):
    await to_thread(rig.stop_node, node, signal.SIGKILL)
    await sleep(dice.uniform(0, 2))
    await to_thread(rig.start_node, node)


async def pause_node(rig, hall, node, dice):
    """A long pause outlasts the node's claims, its peers' patience and its clients' timeouts."""
    process = rig.nodes[node].process
    process.send_signal(signal.SIGSTOP)
    try:
        await sleep(dice.uniform(1, 8))
    finally:
        process.send_signal(signal.SIGCONT)


async def cut_client_before_commit(rig, hall, node, dice):
    await _spring(rig.doors[node], rig.doors[node].lose_request)


async def cut_client_after_commit(rig, hall, node, dice):
    await _spring(rig.doors[node], rig.doors[node].lose_reply)


async def cut_database_before_commit(rig, hall, node, dice):
    link = rig.link_to_primary(node)
    await _spring(link, link.lose_request)


async def cut_database_after_commit(rig, hall, node, dice):
    link = rig.link_to_primary(node)
    await _spring(link, link.lose_reply)


async def _spring(proxy, set_trap):
    sprung = proxy.sprung
    set_trap(MOVE_MARK.encode())
    await until(lambda: proxy.sprung > sprung)


async def restart_postgres(rig, hall, node, dice):
    await to_thread(rig.primary.stop, dice.choice(["fast", "immediate"]))
    await sleep(dice.uniform(0, 2))
    await to_thread(rig.primary.start)


async def promote_standby(rig, hall, node, dice):
    """The standby goes first, so that the primary dies with commits that only it has."""
    await to_thread(rig.standby.stop)
    await sleep(dice.uniform(0.5, 1.5))
    await to_thread(rig.primary.stop)
    await to_thread(rig.fail_over)


async def promote_after_restart(rig, hall, node, dice):
    """A restart lets Postgres show commits that the standby lacks. No node may pass them on."""
    await to_thread(rig.standby.stop)
    await sleep(0.5)
    await to_thread(rig.primary.stop)
    await to_thread(rig.primary.start)
    await sleep(dice.uniform(1.5, 3))
    await to_thread(rig.primary.stop)
    await to_thread(rig.fail_over)


async def stop_nats(rig, hall, node, dice):
    await to_thread(rig.nats.stop)
    await sleep(dice.uniform(1, 6))
    await to_thread(rig.nats.start)


async def stall_reader(rig, hall, node, dice):
    await until(lambda: hall.brisk)
    await stall_a_reader(hall, node, dice)


FAULTS = [
    Fault(inject.__name__.replace("_", " "), part, inject)
    for part, injects in {
        "node": [kill_node, pause_node],
        "clients": [cut_client_before_commit, cut_client_after_commit],
        "database": [
            cut_database_before_commit,
            cut_database_after_commit,
            restart_postgres,
            promote_standby,
            promote_after_restart,
        ],
        "nats": [stop_nats],
        None: [stall_reader],
    }.items()
    for inject in injects
]


def schedule(seed, count):
    """Rounds of blows that fall together. Every kind comes once before any comes again."""
    dice, deck, rounds = random.Random(f"{seed} faults"), [], []
    for _ in range(count):
        deck = deck or dice.sample(FAULTS, len(FAULTS))
        blow = Blow(deck.pop(), dice.randrange(NODES), random.Random(dice.random()))
        parts = [other.fault.part for other in [*rounds[-1], blow]] if rounds else [None]
        if None not in parts and len(set(parts)) == len(parts) and dice.random() < OVERLAP:
            rounds[-1].append(blow)
        else:
            rounds.append([blow])
    return rounds


async def until(condition):
    """The run's own time limit bounds this."""
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
