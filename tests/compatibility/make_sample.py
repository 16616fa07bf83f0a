"""Store this release for the later ones: python -m tests.compatibility.make_sample NAME"""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from kozyr.features.feed.tables import RESTORED
from kozyr.games import GAMES
from tests.compatibility.since_0_3_0 import describe_what_0_3_0_added, use_what_0_3_0_added
from tests.support.archives import Keeper
from tests.support.calls import Users, position, refused
from tests.support.postgres import PostgresServer
from tests.support.servers import ManualTime, eventually, node_at, token

STORED = Path(__file__).with_name("stored")
CENTURY = 100 * 365 * 24 * 3600
SHORT = {"durak": {"deck": 24}, "kozel": {"penalty_limit": 4}}


async def play_some(users):
    ann, boris, shop = users("ann"), users("boris"), users("shop", "platform")

    async def played(game, until=None, rules=None, **settings):
        match_id = (await shop.create(game, SHORT[game] | (rules or {}), **settings)).match_id
        for player in (ann, boris):
            seed = player.name.encode().ljust(32)
            await player.JoinMatch(match_id=match_id, seed=seed, request_id="join")
        await asyncio.gather(*(player.play_out(match_id, until=until) for player in (ann, boris)))
        return match_id

    await ann.SetDisplayName(display_name="Аня")
    for game in GAMES:
        await played(game, labels={"club": "north"})
        await played(
            game, until=12, invite_only=True, seats=[{"player_id": "ann"}, {"player_id": "boris"}]
        )
    await played("durak", until=9, clock={"move_time": {"seconds": 30}, "bank": {"seconds": 60}})
    await played("kozel", until=9, max_seats=3, seats=[{"bot": "BOT_LEVEL_EASY"}])
    await shop.VoidMatch(
        match_id=await played("durak", script=[position("9C", "TC", trump="9S")]), reason="a test"
    )
    kept = await use_what_0_2_0_added(users, played)
    await shop.AbortMatch(match_id=await played("kozel", until=6), reason="closing time")
    return kept


async def use_what_0_2_0_added(users, played):
    """Gives the ids and the code by which it is found again."""
    ann, boris, shop = users("ann"), users("boris"), users("shop", "platform")
    await shop.SetTenantPolicy(policy={"signals": "SIGNALS_TEXT", "forbid_player_labels": True})
    reviewed = await played("durak", rules={"transfer": True, "no_draws": True}, unrated=True)
    await review_of(ann, reviewed)
    with_expert = await played(
        "kozel", until=9, rules={"shokha": True}, max_seats=3, seats=[{"bot": "BOT_LEVEL_EXPERT"}]
    )

    async def expert_has_moved():
        return 0 not in (await ann.look(with_expert)).waiting_on

    await eventually(expert_has_moved)
    await shop.EjectPlayer(match_id=await played("durak", until=6), player_id="boris", reason="bot")

    disputed = await played("kozel", until=4, rules={"molodka": True}, public_labels={"cup": "1"})
    with refused("NOT_YOUR_TURN"):
        waited_for = (await ann.look(disputed)).waiting_on
        await (boris if 0 in waited_for else ann).move(disputed, "discard 6C", "kozel")
    await ann.SendSignal(match_id=disputed, text="Ходи уже")
    report = await boris.ReportPlayer(reported_player_id="ann", match_id=disputed, text="Rude")
    await boris.BlockPlayer(blocked_player_id="vera")
    await boris.move(disputed, "resign", "kozel")

    async def refusal_is_stored():
        return await refused_moves(shop, disputed)

    await eventually(refusal_is_stored)

    guest = (await users.nobody().SignInAsGuest()).credentials
    code = await users.nobody(guest.access_token).CreateRecoveryCode()
    return {
        "reviewed": reviewed,
        "disputed": disputed,
        "report": report.report_id,
        "recovery_code": code.recovery_code,
    }


async def refused_moves(shop, match_id):
    incidents = (await shop.ListIncidents(match_id=match_id)).incidents
    return [[each.reason, each.move] for each in incidents if each.move]


async def review_of(user, match_id):
    return [answer async for answer in user.ReviewMatch(match_id=match_id)][-1].review


async def describe_what_0_2_0_added(users, kept):
    shop = users("shop", "platform")
    guest = await users.nobody().RecoverGuest(recovery_code=kept["recovery_code"])
    policy = (await shop.GetTenantPolicy()).policy
    review = await review_of(shop, kept["reviewed"])
    report = await shop.GetReport(report_id=kept["report"])
    return {
        "guest": guest.credentials.player_id,
        "refused moves": await refused_moves(shop, kept["disputed"]),
        "policy": [policy.signals, policy.forbid_player_labels],
        "review": [[move.version, move.chance, move.mark] for move in review.moves],
        "report": [report.report.text, *(signal.text for signal in report.signals)],
        "blocks": list((await users("boris").ListBlockedPlayers()).blocked_player_ids),
    }


async def describe(users, exports):
    """What a later release has to say of the same data."""
    shop, matches = users("shop", "platform"), {}
    for match in (await shop.ListMatches()).matches:
        update = await shop.look(match.match_id, player_id="ann")
        if update.events[0].HasField("deadline_extended"):  # by this very read, after the outage
            update = await shop.look(match.match_id, player_id="ann", version=update.version - 1)
        over = match.HasField("result")
        matches[match.match_id] = {
            "version": update.version,
            "hash": update.hash.hex(),
            "hand": list(update.view.hand),
            "over": over,
        }
        if over and exports:
            (exports / f"{match.match_id}.toml").write_text(await shop.export(match.match_id))
    board = (await shop.ListLeaderboard(game="kozel")).entries
    feed = [event async for batch in shop.Subscribe(stop_at_end=True) for event in batch.events]
    return {
        "matches": matches,
        "feed": [[e.cursor, e.type, e.match.match_id] for e in feed if e.type != RESTORED],
        "leaderboard": [standing.player_id for standing in board],
        "names": dict((await shop.GetDisplayNames(player_ids=["ann"])).display_names),
    }


async def fill(folder, url, exports):
    keeper = Keeper(folder, url, time := ManualTime())
    async with (
        node_at(folder, url, time, server={"bot_workers": 1}, archive=keeper.settings) as node,
        Users(node.grpc_address, folder) as users,
    ):
        newer = await use_what_0_3_0_added(users, node, keeper)
        kept = await play_some(users)

        async def settled():
            time.advance(100)
            described = await describe(users, exports)
            return described["feed"] and described["feed"][-1][1].endswith("aborted") and described

        described = await eventually(settled)
        added = {"kept": kept, "described": await describe_what_0_2_0_added(users, kept)}
        newer = {"kept": newer, "described": await describe_what_0_3_0_added(users, newer)}
        return {**described, "time": time.now(), "since_0.2.0": added, "since_0.3.0": newer}


def main(name):
    sample = STORED / name
    (sample / "exports").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, PostgresServer() as postgres:
        folder, url = Path(scratch), postgres.new_database(empty=True)
        expected = {
            "sqlite": asyncio.run(fill(folder, None, sample / "exports")),
            "postgres": asyncio.run(fill(folder, url, None)),
            "token": token(folder, "ann", ttl=CENTURY),
        }
        for file in ("kozyr.db", "token.key", "signing.keys"):
            shutil.copy(folder / file, sample)
        shutil.copytree(folder / "archive", sample / "archive")
        dump = postgres.run("pg_dump", "--no-owner", "-d", url).splitlines(keepends=True)
    # Older versions of psql do not know these commands.
    portable = (line for line in dump if not line.startswith(("\\restrict", "\\unrestrict")))
    (sample / "postgres.sql").write_text("".join(portable))
    (sample / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
