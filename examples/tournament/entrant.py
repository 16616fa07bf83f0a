"""A player's app: it checks in to each match that it is invited to, and plays at random.

Run `python entrant.py`, with a server in KOZYR_SERVER and a player's token in KOZYR_TOKEN.
"""

import asyncio
import os
import random

from kozyr.client import AsyncClient, legal_moves
from kozyr.v1.lobby_service_pb2 import InboxItem


async def play(app: AsyncClient, match_id: str) -> None:
    table = await app.join(match_id)  # to join is to check in
    async for update in table.turns():
        await table.try_play(random.choice(legal_moves(update.legal)))


async def take_part(app: AsyncClient) -> None:
    known: set[str] = set()
    async with asyncio.TaskGroup() as tables:
        async for news in app.lobby.watch_inbox():
            for item in news.items:
                if item.kind != InboxItem.KIND_GONE and item.match.match_id not in known:
                    known.add(item.match.match_id)
                    tables.create_task(play(app, item.match.match_id))


async def main() -> None:
    server = os.environ.get("KOZYR_SERVER", "127.0.0.1:50051")
    async with AsyncClient(server, os.environ["KOZYR_TOKEN"]) as app:
        await take_part(app)


if __name__ == "__main__":
    asyncio.run(main())
