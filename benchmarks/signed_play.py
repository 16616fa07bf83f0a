"""What signed play costs: python -m benchmarks.signed_play"""

import asyncio
import random
import time
from collections import defaultdict
from statistics import median

from benchmarks.report import publish, spread
from benchmarks.rig import Kozyr, cpu_seconds, kozyr_on
from kozyr.client import AsyncClient, AsyncTable, legal_moves
from kozyr.store.archive.blocks import log_of, pack
from kozyr.v1.log_pb2 import EntryBody
from tests.support.postgres import PostgresServer
from tests.support.servers import token

ROUNDS, MATCHES = 3, 70
IN_A_BLOCK = 14  # matches, as in the archive


async def play(table: AsyncTable) -> None:
    async for update in table.turns():
        await table.try_play(random.choice(legal_moves(update.legal)))


async def seated(shop: AsyncClient, is_signed: bool) -> tuple[list[AsyncTable], float]:
    """And the seconds from the last player's call to join until the first has their cards."""

    async def dealt(table: AsyncTable) -> None:
        await anext(update async for update in table.watch() if update.HasField("view"))

    clock = {"move_time": {"seconds": 60}}
    match = await shop.create({"rules": {"durak": {}}, "clock": clock, "signed_play": is_signed})
    first = await shop.join(match.match_id, player_id="ann")
    watching = asyncio.create_task(dealt(first))
    began = time.perf_counter()
    second = await shop.join(match.match_id, player_id="boris")
    await watching
    waited = time.perf_counter() - began
    return [shop.table(match.match_id, player_id="ann"), second], waited


async def measure(kozyr: Kozyr, is_signed: bool) -> dict[str, float]:
    bearer = token(kozyr.server.data_dir, "shop", "platform")
    async with AsyncClient(kozyr.address, bearer, session=True) as shop:
        matches = [await seated(shop, is_signed) for _ in range(MATCHES)]
        tables = [table for both, _ in matches for table in both]
        before = cpu_seconds(kozyr.pid)
        await asyncio.gather(*map(play, tables))
        used = cpu_seconds(kozyr.pid) - before
        ids = [table.match_id for table in tables[::2]]
        logs = [[entry async for entry in shop.audit.all_entries(match_id=each)] for each in ids]
    bodies = [entry.body for log in logs for entry in log]
    moves = sum(EntryBody.FromString(body).command.HasField("play") for body in bodies)
    sent = [request.ByteSize() for table in tables for request in table.evidence.sent.values()]
    packed = [log_of(match_id, log, b"") for match_id, log in zip(ids, logs, strict=True)]
    blocks = [pack(packed[at : at + IN_A_BLOCK]) for at in range(0, MATCHES, IN_A_BLOCK)]
    return {
        "the node's CPU for a move, µs": used / moves * 1e6,
        "a move's request, bytes": sum(sent) / len(sent),
        "entries in the log, bytes a move": sum(map(len, bodies)) / moves,
        "in the archive, bytes a move": sum(map(len, blocks)) / moves,
        "from the last join to the deal, ms": median(waited for _, waited in matches) * 1e3,
    }


def main() -> None:
    figures: dict[str, dict[bool, list[float]]] = defaultdict(lambda: defaultdict(list))
    with PostgresServer() as postgres, kozyr_on(postgres.new_database()) as kozyr:
        for is_signed in (False, True) * ROUNDS:
            for name, value in asyncio.run(measure(kozyr, is_signed)).items():
                figures[name][is_signed].append(value)
    rows = [[name, spread(runs[False]), spread(runs[True])] for name, runs in figures.items()]
    publish("signed play", ["", "without", "with signed play"], rows)


if __name__ == "__main__":
    main()
