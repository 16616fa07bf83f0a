"""The example wallet and its users, as a process that the run can kill at any moment.

Its arguments are the nodes' addresses, their data folder, the ledger, the number of parties and
the seconds for which a user waits for the first turn.
"""

import asyncio
import math
import random
import secrets
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from ledger import Ledger, NotEnoughCoins
from wallet import POOLS, Wallet

from kozyr.client import AsyncClient, Refused, legal_moves
from tests.support.servers import token
from tests.torture.casino import DEPOSITS, PARTIES, TENANT

CLOCK = {"move_time": {"seconds": 4}, "on_timeout": "ON_TIMEOUT_FORFEIT"}
TERMS = {"rules": {"durak": {"deck": 24}}, "clock": CLOCK}
BUYING_SECONDS = 7  # by which an entry outlasts its user's patience
THINK_SECONDS = 0.05


class Party:
    """Three users, who play one another or go to a pool."""

    def __init__(self, wallet, apps, patience):
        self.wallet, self.apps, self.patience = wallet, apps, patience

    async def gamble(self):
        while True:
            with suppress(Refused):
                await self.evening()
            await asyncio.sleep(0.2)

    async def evening(self):
        players = random.sample(sorted(self.apps), random.choice([2, 2, 3]))
        kozyr = self.wallet.kozyr
        if random.random() < 0.4:
            pool = random.choice(sorted(POOLS))
            await asyncio.gather(*(self.visit(player, pool=pool) for player in players[:2]))
            return
        match_id = await self.wallet.open_table(secrets.token_hex(8), players, stake=25)
        await asyncio.gather(*(self.visit(player, match_id=match_id) for player in players))
        if random.random() < 0.3:
            await kozyr.matches.void_match(match_id=match_id, reason="Arranged")
        if random.random() < 0.6:
            offer = (await self.apps[players[0]].lobby.rematch(match_id=match_id)).match
            await asyncio.gather(*(self.visit(name, match_id=offer.match_id) for name in players))

    async def visit(self, player, pool="", match_id=""):
        app, whim = self.apps[player], random.random()
        with suppress(Refused, NotEnoughCoins, TimeoutError, ValueError):
            entry = await self.wallet.buy_entry(player, pool, match_id)
            if whim < 0.05:
                await self.wallet.buy_entry(player, pool, match_id)
            async with asyncio.timeout(self.patience) as waiting:
                if pool:
                    match_id = (await app.lobby.quick_match(pool=pool)).match_id
                if whim > 0.93:
                    await app.matches.leave_match(match_id=match_id)
                    return
                cancels = [app.lobby.cancel_entry(hold_id=entry.hold_id)] if whim > 0.88 else []
                table, *_ = await asyncio.gather(app.join(match_id), *cancels)
                async for update in table.turns():
                    waiting.reschedule(None)
                    await asyncio.sleep(THINK_SECONDS)
                    if random.random() < 0.08:
                        await table.resign()
                        return
                    await table.try_play(random.choice(legal_moves(update.legal)))


async def main(server, data_dir, ledger, parties, patience):
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:

        def client(subject, role):
            bearer = token(data_dir, subject, role, TENANT, ttl=24 * 3600)
            return stack.enter_async_context(AsyncClient(server, bearer, patience=math.inf))

        wallet = Wallet(await client("wallet", "backend"), ledger, TERMS, BUYING_SECONDS + patience)
        for player, coins in DEPOSITS.items():
            ledger.open_account(player, coins)
        await wallet.open_pools()
        group.create_task(wallet.follow())
        for party in PARTIES[:parties]:
            apps = {player: await client(player, "player") for player in party}
            group.create_task(Party(wallet, apps, patience).gamble())


if __name__ == "__main__":
    addresses, folder, path, count, seconds = sys.argv[1:]
    asyncio.run(main(addresses, Path(folder), Ledger(Path(path)), int(count), int(seconds)))
