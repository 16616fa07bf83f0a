"""Two users play for coins, and the wallet keeps the books.

Run `python demo.py FOLDER`, with the folder of identity.py and a server in KOZYR_SERVER.
"""

import asyncio
import json
import math
import os
import random
import secrets
import sys
from pathlib import Path

from identity import token
from ledger import Ledger
from wallet import Wallet

from kozyr.client import AsyncClient, legal_moves

SERVER = os.environ.get("KOZYR_SERVER", "127.0.0.1:50051")


async def main(folder: Path) -> None:
    ledger = Ledger(folder / "wallet.db")
    for name in ("ann", "boris"):
        ledger.open_account(name, 1000)

    async def play(name: str, pool: str = "", match_id: str = "", resigns: bool = False) -> None:
        """What a user's app does. It asks your server for the entry, and Kozyr for the rest."""
        await wallet.buy_entry(name, pool, match_id)
        async with AsyncClient(SERVER, lambda: token(folder, name)) as app:
            if pool:
                match_id = (await app.lobby.quick_match(pool=pool)).match_id
            table = await app.join(match_id)
            async for update in table.turns():
                if resigns:
                    await table.resign()
                    return
                await table.try_play(random.choice(legal_moves(update.legal)))

    async def show(what: str) -> None:
        await wallet.follow(stop_at_end=True)
        balances = ledger.balances()
        print(f"{what}: {json.dumps({name: balances[name] for name in ('ann', 'boris')})}")

    backend = AsyncClient(SERVER, lambda: token(folder, "wallet", "backend"), patience=math.inf)
    async with backend as kozyr:
        wallet = Wallet(kozyr, ledger, {"rules": {"durak": {}}})
        await wallet.open_pools()

        first = await wallet.open_table(secrets.token_hex(8), ["ann", "boris"], stake=50)
        await asyncio.gather(play("ann", "", first), play("boris", "", first, resigns=True))
        await show("Boris resigns at a private table")

        again = (await kozyr.lobby.rematch(match_id=first)).match.match_id
        await asyncio.gather(play("ann", "", again), play("boris", "", again, resigns=True))
        await show("He resigns the rematch too")

        await kozyr.matches.void_match(match_id=again, reason="The result was arranged")
        await show("The rematch is voided")

        await asyncio.gather(play("ann", "bronze"), play("boris", "bronze"))
        await show("They meet in a pool, and play at random")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
