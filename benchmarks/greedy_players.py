"""Ten players who try everything at once: python -m benchmarks.greedy_players ARGUMENTS

They are the server's address and data folder, a long match that is over, and `calls` or `matches`.
With `matches`, each player also keeps 500 matches open that play themselves. This prints a line
when the players are at full strength, and what became of their calls when its input ends.
"""

import asyncio
import json
import random
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import grpc

from kozyr.api.limits import Limits
from kozyr.v1.match_pb2 import STATUS_PLAYING
from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import Users, details_of

PLAYERS = 10
REPEATS = 1900  # in each message of a session
REFUSED_AT_ONCE = 8
WATCHES = Limits.max_player_streams - 6
SETTING_UP_SECONDS = 30
BOT = {"bot": "BOT_LEVEL_NORMAL"}
LONG = {"deals": 100}

Abuse = Callable[[], Awaitable[object]]


class Greedy:
    """It sends each kind of call again as soon as that is answered, and ignores `RetryInfo`."""

    def __init__(self, user: Any, finished: str, outcomes: Counter[str]) -> None:
        self._user, self._finished, self._outcomes = user, finished, outcomes
        self._repeat: dict[str, object] = {}
        self._hinted = self._watched = ""

    async def set_up(self) -> None:
        user = self._user
        over, self._hinted = await self._seated(), await self._seated(hints=True)
        self._repeat = {"match_id": over, "request_id": "again", "move": {"resign": {}}}
        await user.Play(**self._repeat)
        self._watched = (await user.create(options=LONG, seats=[BOT, BOT])).match_id

    def abuses(self) -> list[Abuse]:
        user, finished = self._user, self._finished
        return [
            self._send_repeats,
            self._watch_many,
            self._create_and_abort,
            self._replay,
            *[lambda: user.Play(match_id=finished, move={"resign": {}})] * REFUSED_AT_ONCE,
            lambda: user.GetMatch(match_id=finished, version=random.randrange(1, 4000)),
            lambda: user.ListEntries(match_id=finished, page_size=1000),
            lambda: user.export(finished),
            lambda: user.GetHint(match_id=self._hinted, level="BOT_LEVEL_HARD"),
            lambda: user.ListMatches(page_size=200),
            lambda: user.ListOpenTables(page_size=200),
            lambda: user.ListWaitingMatches(page_size=200),
            lambda: user.ListLeaderboard(game="durak", page_size=200),
        ]

    async def keep_doing(self, abuse: Abuse) -> None:
        while True:
            try:
                await abuse()
                self._outcomes["OK"] += 1
            except grpc.aio.AioRpcError as error:
                if "grpc-status-details-bin" not in error.trailing_metadata():
                    return  # the server has gone
                self._outcomes[details_of(error)[0].reason] += 1

    async def _seated(self, **settings: object) -> str:
        match = await self._user.create(options=LONG, seats=[{}, BOT], **settings)
        await self._user.JoinMatch(match_id=match.match_id)
        return str(match.match_id)

    async def open_busy_match(self) -> None:
        """A match that keeps the server busy by itself, with bots or with timeouts."""
        if random.random() < 0.5:
            await self._user.create(options=LONG, seats=[BOT, BOT])
        else:
            await self._seated(clock={"move_time": {"seconds": 1}})

    async def _create_and_abort(self) -> None:
        await self._user.AbortMatch(match_id=(await self._user.create()).match_id)

    async def _send_repeats(self) -> None:
        await self._session([{"play": self._repeat}] * REPEATS)

    async def _watch_many(self) -> None:
        """Its own match, and the newest of anybody's."""
        listed = await self._user.ListMatches(statuses=[STATUS_PLAYING], page_size=50)
        ids = [match.match_id for match in listed.matches]
        ids += [self._watched] * len(ids) or [self._watched]
        watches = [
            {"tag": tag, "watch": {"match_id": random.choice(ids)}} for tag in range(WATCHES)
        ]
        await self._session(watches, stay=True)

    async def _session(self, commands: list[Any], stay: bool = False) -> None:
        session = self._user.Session()
        await session.write(SessionRequest(commands=commands))
        if not stay:
            await session.done_writing()
        async for response in session:
            self._outcomes.update(reply.refusal.reason or "OK" for reply in response.replies)

    async def _replay(self) -> None:
        async for _ in self._user.updates(self._finished, after_version=0):
            pass


async def main(address: str, data_dir: str, finished: str, kind: str) -> None:
    outcomes: Counter[str] = Counter()
    connections = [Users(address, Path(data_dir)) for _ in range(PLAYERS)]
    players = [
        Greedy(users(f"greedy-{number}"), finished, outcomes)
        for number, users in enumerate(connections)
    ]
    await asyncio.gather(*(player.set_up() for player in players))
    tasks = []
    if kind == "matches":
        tasks = [
            asyncio.create_task(player.keep_doing(player.open_busy_match)) for player in players
        ]
        await asyncio.sleep(SETTING_UP_SECONDS)
    tasks += [
        asyncio.create_task(player.keep_doing(abuse))
        for player in players
        for abuse in player.abuses()
    ]
    print("ready", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    print(json.dumps(outcomes))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
