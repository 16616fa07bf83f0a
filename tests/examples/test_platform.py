"""The example wallet pays as the guide to stakes says, however a match ends."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager, closing

import pytest
import wallet as example
from ledger import HOUSE, Ledger, NotEnoughCoins

from kozyr.client import AsyncClient, Refused
from kozyr.node.process import ServerProcess
from tests.docs.examples import ROOT, blocks
from tests.support.calls import position, refused
from tests.support.devices import Apps
from tests.support.platform_calls import feed_of, found, on_sqlite, queued, resign
from tests.support.restored import Site
from tests.support.servers import token
from tests.torture.coins import Past, books_in, coin_faults
from tests.torture.history import Log

EXAMPLE = ROOT / "examples/platform"
DEPOSITS = {"ann": 1000, "boris": 1000, "vera": 1000, "gleb": 1000, "pauper": 0}


class Shop:
    """The wallet on one run of a server."""

    def __init__(self, wallet, users, path):
        self.wallet, self.users, self.path = wallet, Apps(users), path
        self.platform = users("dealer", "platform")

    async def sit(self, match_id, *players):
        for player in players:
            await self.wallet.buy_entry(player, match_id=match_id)
            await self.users(player).JoinMatch(match_id=match_id)
        return match_id

    async def table(self, order, *players, stake=100):
        return await self.sit(await self.wallet.open_table(order, players, stake), *players)

    async def scripted(self, *hands, stake=10, **rules):
        """With cards that force the result."""
        terms = {"entry_required": True, "public_labels": {"stake": str(stake)}, "play_on": True}
        script = [position(*hands)]
        match = await self.platform.create(
            options=rules, script=script, max_seats=len(hands), **terms
        )
        return await self.sit(match.match_id, *list(DEPOSITS)[: len(hands)])

    async def play_out(self, match_id, *players):
        await asyncio.gather(*(self.users(player).play_out(match_id) for player in players))

    async def past(self):
        logs = {}
        for match in (await self.platform.ListMatches()).matches:
            if match.HasField("result"):
                logs[match.match_id] = Log(
                    (await self.platform.ListEntries(match_id=match.match_id)).entries
                )
        return Past(logs, await feed_of(self.platform))

    async def faults(self, *lost):
        """After the feed has been settled, and then all of it once more."""
        await self.wallet.follow(stop_at_end=True)
        for event in await feed_of(self.platform):
            await self.wallet.handle(event)
        return list(coin_faults(books_in(self.path, DEPOSITS), [*lost, await self.past()]))

    async def gains(self, *lost):
        assert await self.faults(*lost) == []
        balances = self.wallet.ledger.balances().items()
        return {name: gain for name, coins in balances if (gain := coins - DEPOSITS.get(name, 0))}


@pytest.fixture
def site(tmp_path, database_url, postgres, manual_clock):
    return Site(tmp_path, database_url, postgres, manual_clock)


@asynccontextmanager
async def shop_at(site):
    async with site.serving() as (node, users):
        bearer = token(site.folder, "wallet", "backend")
        async with AsyncClient(str(node.grpc_address), bearer) as kozyr:
            with closing((ledger := Ledger(site.root / "wallet.db")).database):
                for player, coins in DEPOSITS.items():
                    ledger.open_account(player, coins)
                wallet = example.Wallet(kozyr, ledger, {"rules": {"durak": {}}})
                await wallet.open_pools()
                yield Shop(wallet, users, site.root / "wallet.db")


@pytest.fixture
async def shop(site):
    async with shop_at(site) as running:
        yield running


@on_sqlite
async def test_no_stranger_takes_a_seat_that_was_declined(shop):
    match_id = await shop.wallet.open_table("order", ["ann", "boris"], 100)
    assert await shop.wallet.open_table("order", ["ann", "boris"], 100) == match_id
    await shop.sit(match_id, "ann")
    await shop.wallet.buy_entry("boris", match_id=match_id)

    await shop.users("boris").LeaveMatch(match_id=match_id)

    with refused("MATCH_OVER"):
        await shop.platform.JoinMatch(match_id=match_id, player_id="vera")
    with pytest.raises(Refused):
        await shop.wallet.buy_entry("vera", match_id=match_id)
    assert await shop.gains() == {}


@pytest.mark.parametrize("decision", ["abort", "release"])
async def test_a_restore_pays_no_pot_twice_and_returns_the_stakes_that_it_lost(site, decision):
    async with shop_at(site) as shop:
        paid = await shop.table("before", "ann", "boris")
        spent = await shop.wallet.buy_entry("vera", "gold")
        await site.back_up()
        await resign(shop.users("boris"), paid)
        await shop.users("vera").CancelEntry(hold_id=spent.hold_id)
        unfinished = await shop.table("after", "vera", "gleb")
        await shop.wallet.follow(stop_at_end=True)
        await shop.platform.AbortMatch(match_id=unfinished, reason="So that its log can be read")
        lost = await shop.past()

    site.restore()

    async with shop_at(site) as shop:
        with refused("ENTRY_REQUIRED"):  # her coins have been returned
            await queued(shop.users("vera"), pool="gold")
    assert (await site.operator("held", decision, "--yes")).exit_code == 0
    async with shop_at(site) as shop:
        await shop.users("ann").look(paid)
        if decision == "release":
            await resign(shop.users("ann"), paid)
        assert await shop.gains(lost) == {"ann": 100, "boris": -100}


@on_sqlite
async def test_a_player_without_coins_is_not_seated_in_a_pool(shop):
    with pytest.raises(NotEnoughCoins):
        await shop.wallet.buy_entry("pauper", "gold")
    with refused("ENTRY_REQUIRED"):
        await queued(shop.users("pauper"), pool="gold")
    with refused("INVALID_SETTINGS"):
        await queued(shop.users("pauper"), pool="gold", bots_after={}, bot_level="BOT_LEVEL_EASY")
    assert not (await shop.platform.ListMatches()).matches


@on_sqlite
async def test_a_pool_s_match_and_its_rematch_are_settled_and_a_void_undoes_one(shop):
    ann, boris = shop.users("ann"), shop.users("boris")
    for player in ("ann", "boris"):
        await shop.wallet.buy_entry(player, "gold")
    stream, _ = [await queued(player, pool="gold") for player in (ann, boris)]
    first = (await found(stream)).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=first)
    await resign(boris, first)
    assert await shop.gains() == {"ann": 100, "boris": -100}

    again = await shop.sit((await boris.Rematch(match_id=first)).match.match_id, "ann", "boris")
    await resign(boris, again)
    assert await shop.gains() == {"ann": 200, "boris": -200}

    await shop.platform.VoidMatch(match_id=first, reason="Collusion")
    assert await shop.gains() == {"ann": 100, "boris": -100}


@on_sqlite
async def test_both_the_quitter_and_the_fool_have_lost(shop):
    match_id = await shop.scripted("7C", "8C", "9D TD")
    await resign(shop.users("boris"), match_id)
    await shop.play_out(match_id, "ann", "vera")
    assert await shop.gains() == {"ann": 20, "boris": -10, "vera": -10}


@on_sqlite
async def test_one_who_quits_a_team_that_wins_gets_nothing(shop):
    match_id = await shop.scripted("AC", "6D 7D 8D", "AD", "7H 8H 9H", teams=True)
    await resign(shop.users("vera"), match_id)
    await shop.play_out(match_id, "ann", "boris", "gleb")
    assert await shop.gains() == {"ann": 30, "boris": -10, "vera": -10, "gleb": -10}


@on_sqlite
async def test_a_draw_and_an_abort_return_the_stakes(shop):
    drawn = await shop.scripted("7C", "8C")
    await shop.users("ann").move(drawn, "attack 7C")
    await shop.users("boris").move(drawn, "beat 7C 8C")
    aborted = await shop.table("order", "ann", "boris", "vera")
    await resign(shop.users("vera"), aborted)
    await shop.platform.AbortMatch(match_id=aborted, reason="Closing")
    assert await shop.gains() == {}


@on_sqlite
async def test_the_house_gets_what_does_not_divide(shop):
    match_id = await shop.table("order", "ann", "boris", "vera", stake=5)
    await shop.platform.EjectPlayer(match_id=match_id, player_id="vera", reason="Rude")
    assert await shop.gains() == {"ann": 2, "boris": 2, "vera": -5, HOUSE: 1}


@on_sqlite
async def test_the_house_stakes_for_a_bot(shop):
    terms = {"entry_required": True, "public_labels": {"stake": "10"}}
    match = await shop.platform.create(seats=[{}, {}, {"bot": "BOT_LEVEL_EASY"}], **terms)
    await resign(shop.users("ann"), await shop.sit(match.match_id, "ann", "boris"))
    await shop.wallet.follow(stop_at_end=True)
    balances = shop.wallet.ledger.balances()
    assert (balances["ann"], balances["boris"], balances[HOUSE]) == (990, 1005, 5)


@on_sqlite
async def test_a_void_undoes_what_a_lost_history_paid_on_another_hold(site):
    async with shop_at(site) as shop:
        match_id = await shop.sit(await shop.wallet.open_table("o", ["ann", "boris"], 50), "ann")
        await site.back_up()
        await resign(shop.users("boris"), await shop.sit(match_id, "boris"))
        assert await shop.gains() == {"ann": 50, "boris": -50}
        lost = await shop.past()
    site.restore()
    async with shop_at(site):
        pass
    await site.operator("held", "release", "--yes")
    async with shop_at(site) as shop:
        await resign(shop.users("ann"), await shop.sit(match_id, "boris"))
        await shop.platform.VoidMatch(match_id=match_id, reason="Played twice")
        assert await shop.gains(lost) == {}


@on_sqlite
async def test_a_hold_that_a_crash_left_without_an_entry_is_returned(shop):
    shop.wallet.ledger.hold("ann", 100)
    assert await shop.gains() == {}


@on_sqlite
async def test_a_label_on_a_player_s_own_match_is_no_stake(shop):
    match = await shop.users("ann").create(public_labels={"stake": "-1000"})
    with pytest.raises(ValueError, match="no stake"):
        await shop.wallet.buy_entry("ann", match_id=match.match_id)
    assert await shop.gains() == {}


def pay_the_first_seat(match, stakes):
    return {hold: sum(stakes.values()) * (hold == match.seats[0].hold_id) for hold in stakes}


def pay_again(ledger, match_id):
    with ledger.database:
        ledger._credit("boris", 1)


@on_sqlite
@pytest.mark.parametrize(
    ("owner", "name", "planted", "finding"),
    [
        (example, "payouts", pay_the_first_seat, "ann got 200"),
        (Ledger, "refund", lambda *_: None, "is still open"),
        (Ledger, "reverse", lambda *_: None, "boris got 200"),
        (Ledger, "reverse", pay_again, "there are +"),
    ],
)
async def test_the_torture_s_checker_finds_a_fault_that_is_planted_in_the_wallet(
    shop, monkeypatch, owner, name, planted, finding
):
    monkeypatch.setattr(owner, name, planted)
    for order in ("stands", "voided"):
        await resign(shop.users("ann"), match_id := await shop.table(order, "ann", "boris"))
    await shop.platform.VoidMatch(match_id=match_id, reason="Collusion")
    await shop.wallet.cancel((await shop.wallet.buy_entry("vera", "gold")).hold_id)

    assert any(finding in fault for fault in await shop.faults())


@on_sqlite
async def test_the_checker_finds_a_seat_without_a_hold_and_an_entry_that_ends_twice(shop):
    await resign(shop.users("ann"), await shop.table("order", "ann", "boris"))
    await shop.gains()
    books, (logs, feed) = books_in(shop.path, DEPOSITS), await shop.past()
    used = next(event for event in feed if event.type == "kozyr.entry.used")

    def faults(events):
        return " ".join(coin_faults(books, [Past(logs, events)]))

    assert "sat down, on holds of" in faults([event for event in feed if event != used])
    assert "ended 2 times" in faults([*feed, used])


def test_the_guide_quotes_the_wallet():
    source, quotes = (
        (EXAMPLE / "wallet.py").read_text(),
        blocks(ROOT / "docs/guides/stakes.md", "py"),
    )
    assert quotes
    for quote in quotes:
        assert quote.removeprefix("class Wallet:\n") in source


def run(script, folder, **env):
    command = [sys.executable, EXAMPLE / script, folder]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | env, timeout=150
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_demo_prints_what_the_guide_shows(tmp_path):
    run("identity.py", folder := tmp_path / "shop")
    flags = "--identity-providers", str(folder / "providers.toml"), "--bot-workers", "0"
    with ServerProcess(tmp_path / "server", *flags) as server:
        *forced, random = run("demo.py", folder, KOZYR_SERVER=server.address).stdout.splitlines()

    (shown,) = blocks(ROOT / "docs/guides/stakes.md", "text")
    assert forced == shown.splitlines()[:-1]
    balances = json.loads(random.partition(": ")[2])
    assert (balances["ann"], balances["boris"]) in [(1060, 940), (1050, 950), (1040, 960)]
