"""An arena on two nodes, one of which is killed: python -m benchmarks.arena [PLAYERS]"""

import asyncio
import math
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from statistics import median, quantiles

from benchmarks.report import number, publish
from kozyr.client import AsyncClient, Refused, legal_moves
from kozyr.match.times import milliseconds
from kozyr.node.process import ServerProcess
from kozyr.v1.lobby_service_pb2 import InboxItem
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_pb2 import STATUS_FINISHED, Match
from kozyr.v1.tournament_pb2 import Tournament, TournamentTerms
from tests.support.postgres import PostgresServer
from tests.support.servers import token

SECONDS, KILL_AFTER, THINK_SECONDS = 180, 60, 1
PLAYERS_ON_A_CONNECTION = 50


async def play(gateway: AsyncClient, player: str, waits: list[float]) -> None:
    seen, free_since = set(), None
    async for news in gateway.lobby.watch_inbox(player_id=player):
        for item in news.items:
            if item.kind == InboxItem.KIND_INVITATION and item.match.match_id not in seen:
                seen.add(item.match.match_id)
                if free_since is not None:
                    waits.append(time.time() - free_since)
                with suppress(Refused):
                    table = await gateway.join(item.match.match_id, player_id=player)
                    async for update in table.turns():
                        await asyncio.sleep(random.uniform(0.5, 1.5) * THINK_SECONDS)
                        await table.try_play(random.choice(legal_moves(update.legal)))
                    free_since = milliseconds(table.match.end_time) / 1000


async def recount(shop: AsyncClient, matches: list[Match], ends_at: int) -> Counter[str]:
    """From the logs, with none of the server's scoring. Nobody here gives up or has a friend."""
    points = Counter[str]()
    for match in (each for each in matches if each.status == STATUS_FINISHED):
        entries = [entry async for entry in shop.audit.all_entries(match_id=match.match_id)]
        last = EntryBody.FromString(entries[-1].body)
        sides = last.events[-1].ended.sides
        for side in sides if last.time_ms <= ends_at else ():
            points[side.player_ids[0]] += (
                1 if sides[0].place == sides[1].place else 2 * (side.place == 1)
            )
    return points


def paired_twice(matches: list[Match]) -> int:
    free_at, count = Counter[str](), 0
    for match in sorted(matches, key=lambda each: milliseconds(each.create_time)):
        for seat in match.seats:
            count += milliseconds(match.create_time) < free_at[seat.player_id]
            free_at[seat.player_id] = milliseconds(match.end_time) or sys.maxsize
    return count


async def run(nodes: list[ServerProcess], players: list[str]) -> list[list[str]]:
    async with AsyncExitStack() as stack:

        async def connect(name: str, first: int) -> AsyncClient:
            addresses = f"{nodes[first].address},{nodes[1 - first].address}"
            bearer = token(nodes[0].data_dir, name, "platform")
            return await stack.enter_async_context(
                AsyncClient(addresses, bearer, session=True, patience=math.inf)
            )

        shop, waits = await connect("shop", 1), list[float]()
        gateways = [
            await connect(f"gateway-{n}", n % 2)
            for n in range(math.ceil(len(players) / PLAYERS_ON_A_CONNECTION))
        ]
        terms = TournamentTerms(name="Benchmark")
        terms.rules.durak.deck, terms.arena.duration.seconds = 24, SECONDS
        terms.start_time.seconds = int(time.time()) + 5 + len(players) // 50
        key = (await shop.tournaments.create_tournament(terms=terms)).tournament.tournament_id
        playing = []
        for at, player in enumerate(players):
            await shop.tournaments.join_tournament(tournament_id=key, player_id=player)
            playing.append(asyncio.create_task(play(gateways[at % len(gateways)], player, waits)))
        await asyncio.sleep(terms.start_time.seconds + KILL_AFTER - time.time())
        nodes[0].process.send_signal(signal.SIGKILL)
        *_, last = [
            news.tournament async for news in shop.tournaments.watch_tournament(tournament_id=key)
        ]
        for task in playing:
            task.cancel()
        failures = [
            each
            for each in await asyncio.gather(*playing, return_exceptions=True)
            if isinstance(each, Exception)
        ]

        standings = {
            e.player_ids[0]: e.points
            async for e in shop.tournaments.all_standings(tournament_id=key, page_size=500)
        }
        matches = [each async for each in shop.matches.all_matches(page_size=200)]
        points = await recount(shop, matches, terms.start_time.seconds * 1000 + SECONDS * 1000)
    wrong = sum(points[player] != standings[player] for player in players)
    if failures or wrong or paired_twice(matches) or last.status != Tournament.STATUS_FINISHED:
        raise SystemExit(f"{wrong} wrong, {paired_twice(matches)} paired twice, {failures[:3]}")
    return [
        ["players, and tables", f"{len(players):,}, {len(matches):,}"],
        ["points, all equal to the recount", f"{points.total():,}"],
        ["the wait for the next table: median, s", number(median(waits))],
        ["and its 95th percentile, s", number(quantiles(waits, n=20)[-1])],
    ]


def main() -> None:
    players = [f"player-{n}" for n in range(int(sys.argv[1]) if sys.argv[1:] else 1000)]
    with PostgresServer() as postgres, tempfile.TemporaryDirectory() as folder:
        flags = Path(folder), "--database-url", postgres.new_database()
        with ServerProcess(*flags) as first, ServerProcess(*flags) as second:
            publish("arena", ["", "one run"], asyncio.run(run([first, second], players)))


if __name__ == "__main__":
    main()
