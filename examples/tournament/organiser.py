"""A knockout tournament. Run `python organiser.py NAME PLAYER...`, with the players best first.

It needs a server in KOZYR_SERVER and a backend's token in KOZYR_TOKEN. It stores nothing: stop
it at any time and start it again, and it finds its matches by their labels and goes on.
"""

import asyncio
import os
import sys
from datetime import UTC, datetime, timedelta

from kozyr.client import AsyncClient
from kozyr.v1.match_pb2 import ROLE_PLATFORM, Match

SERVER = os.environ.get("KOZYR_SERVER", "127.0.0.1:50051")
BREAK = timedelta(seconds=float(os.environ.get("BREAK_SECONDS", "60")))  # before each match
LATENESS = timedelta(seconds=float(os.environ.get("LATENESS_SECONDS", "120")))
CLOCK = {"move_time": {"seconds": 30}, "grace": {"seconds": 1}, "timeouts_before_forfeit": 3}


class Tournament:
    def __init__(self, kozyr: AsyncClient, name: str, size: int) -> None:
        self._kozyr = kozyr
        self._name = name
        self._size = size

    async def winner_of(self, players: list[str]) -> str | None:
        """The halves run side by side. The two best players can meet only in the final."""
        if len(players) == 1:
            return players[0]
        halves = [
            [p for rank, p in enumerate(players) if (rank % 4 in (0, 3)) == top]
            for top in (True, False)
        ]
        one, other = await asyncio.gather(*map(self.winner_of, halves))
        if one is None or other is None:
            return one or other
        return await self._duel(one, other, stage=f"Last {2 * self._size // len(players)}")

    async def _duel(self, one: str, other: str, stage: str) -> str | None:
        """Nobody goes on if neither player checks in."""
        game = 1
        while True:
            table = self._kozyr.table((await self._match(one, other, stage, game)).match_id)
            async for _ in table.watch():
                pass
            match, pairing = table.match, f"{stage}, {one} v {other}"
            if not match.HasField("start_time"):
                winner = next((seat.player_id for seat in match.seats if seat.taken), None)
                print(f"{pairing}: {winner or 'nobody'} goes on by walkover", flush=True)
                return winner
            first = [side.player_ids[0] for side in match.result.sides if side.place == 1]
            if len(first) == 1:
                print(f"{pairing}: {first[0]} wins", flush=True)
                return first[0]
            print(f"{pairing}: a draw, so they play again", flush=True)
            game += 1

    async def _match(self, one: str, other: str, stage: str, game: int) -> Match:
        shown = {"tournament": self._name, "stage": stage, "game": str(game)}
        search = self._kozyr.matches.all_matches(public_labels=shown, player_ids=[one, other])
        async for match in search:
            if match.creator.role == ROLE_PLATFORM:  # a player could copy the labels
                return match
        settings = {
            "rules": {"durak": {"deck": 24}},
            "seats": [{"player_id": one}, {"player_id": other}],
            "invite_only": True,
            "open_to_spectators": True,
            "public_labels": shown,
            "start_at": datetime.now(UTC) + BREAK,
            "start_within": LATENESS,
            "clock": CLOCK,
        }
        return await self._kozyr.create(settings)


async def main(name: str, *players: str) -> None:
    async with AsyncClient(SERVER, os.environ["KOZYR_TOKEN"]) as kozyr:
        champion = await Tournament(kozyr, name, len(players)).winner_of(list(players))
    print(f"The champion is {champion or 'nobody'}.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
