"""What a tenant keeps no longer is deleted, and ratings survive that."""

import lzma

import pytest

from kozyr.features.ratings import rerating
from kozyr.features.ratings.folding import rebuild_standings
from kozyr.match.times import SECOND
from kozyr.store.log.tables import metadata
from tests.docs.examples import ROOT
from tests.support.calls import details_of, refused
from tests.support.platform_calls import beat, feed_of, ids_in, on_sqlite, resign, seated
from tests.support.servers import eventually
from tests.support.stakes import Cashier

pytestmark = pytest.mark.two_nodes


@pytest.fixture
def keep(set_policy):
    return lambda **days: set_policy(retention={k: {"seconds": v * 86400} for k, v in days.items()})


async def test_by_default_nothing_is_ever_deleted(ann, boris, shop, keeper):
    match_id = await beat(ann, boris)
    events = await feed_of(shop)
    await keeper.days_pass(20_000)
    assert await keeper.run() == {"archived": 1}
    assert await ann.export(match_id)
    assert await feed_of(shop) == events


@pytest.mark.parametrize("is_archived", [False, True])
async def test_a_match_expires_everywhere_and_its_request_id_makes_no_other(
    ann, boris, shop, users, keeper, keep, is_archived
):
    asked = {"request_id": "order", "settings": {"rules": {"durak": {}}}}
    old = (await shop.CreateMatch(**asked)).match.match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=old)
    await resign(ann, old)
    other = users("ann", tenant="other")
    elsewhere = await beat(other, users("boris", tenant="other"))
    await keeper.days_pass(4)
    recent = await beat(ann, boris)
    await feed_of(shop)
    if is_archived:
        await keeper.run()
    await keep(matches=3)

    assert (await keeper.run(None))["expired_matches"] == 1

    for call in (
        ann.GetMatch(match_id=old),
        shop.CreateMatch(**asked),
        shop.VoidMatch(match_id=old, reason="Late"),
    ):
        with refused("MATCH_EXPIRED", "NOT_FOUND"):
            await call
    assert ids_in(await shop.ListMatches()) == [recent]
    assert [item.match.match_id for item in (await ann.ListHistory()).matches] == [recent]
    assert (await ann.GetPlayer()).player.stats[0].played == 2
    for table in metadata.tables.values():
        if "match_id" in table.c and table.name not in ("archived_matches", "granted_entries"):
            assert (bytes.fromhex(old),) not in await keeper.sql(
                f"SELECT match_id FROM {table.name}"
            )
    assert not any(old.encode() in lzma.decompress(file.read_bytes()) for file in keeper.files())
    keeper.forget_matches()
    assert await ann.export(recent)
    assert await other.export(elsewhere)
    assert (await keeper.command("audit")).exit_code == 0


async def test_a_match_on_hold_stays_with_its_journal_until_it_is_let_go(
    ann, boris, shop, users, keeper, keep
):
    held, free = await seated(ann, ann, boris), await seated(ann, ann, boris)
    for match_id in (held, free):
        with refused("MALFORMED_MOVE"):
            await ann.Play(match_id=match_id)
        await resign(ann, match_id)
    await keeper.nodes[0].journal.write()
    with refused("WRONG_ROLE"):
        await ann.SetRetentionHold(match_id=held, hold=True)
    with refused("MATCH_NOT_FOUND"):
        await users("shop", "platform", tenant="other").SetRetentionHold(match_id=held, hold=True)
    for _ in range(2):
        await shop.SetRetentionHold(match_id=held, hold=True)
    await keeper.run()
    await keep(matches=2, journal=1)
    await keeper.days_pass(40)

    await keeper.run()
    await keeper.nodes[0].journal.forget_old()

    keeper.forget_matches()
    assert ids_in(await shop.ListMatches()) == (await shop.ListRetentionHolds()).match_ids == [held]
    with refused("MATCH_EXPIRED"):
        await shop.SetRetentionHold(match_id=free, hold=True)
    journal = await shop.ListIncidents(match_id=held)
    assert ([i.reason for i in journal.incidents if i.reason], journal.known_since.seconds) == (
        ["MALFORMED_MOVE"],
        0,
    )
    assert await ann.export(held)
    await shop.SetRetentionHold(match_id=held, hold=False)
    await keeper.run()
    assert (await keeper.count("matches"), keeper.files()) == (0, [])


async def test_the_journal_can_go_before_its_match(ann, boris, shop, users, keeper, keep):
    tables = [(ann, boris), (users("ann", tenant="other"), users("boris", tenant="other"))]
    own, other = [await seated(first, first, second) for first, second in tables]
    for (player, _), match_id in zip(tables, (own, other), strict=True):
        with refused("MALFORMED_MOVE"):
            await player.Play(match_id=match_id)
        await resign(player, match_id)
    await keeper.nodes[0].journal.write()
    await keep(journal=1)
    await keeper.days_pass(2)

    await keeper.run(None)

    assert await keeper.sql("SELECT match_id FROM match_incidents") == [(bytes.fromhex(other),)]
    assert (await shop.ListIncidents(match_id=own)).HasField("known_since")


async def test_a_follower_is_told_that_events_have_expired(
    ann, boris, shop, keeper, keep, listener, clock
):
    await beat(ann, boris)
    *_, last = old = await feed_of(shop)
    await keep(feed=1)
    await keeper.days_pass(2)
    assert await keeper.run(None) == {"expired_events": len(old)}

    for cursor in ("0", "1"):
        with refused("CURSOR_EXPIRED", "OUT_OF_RANGE") as caught:
            await feed_of(shop, cursor)
        assert details_of(caught.value)[0].metadata["last_cursor"] == last.cursor
    with refused("CURSOR_EXPIRED"):
        await shop.CreateWebhook(url=listener.url, after_cursor="0")
    assert (await shop.CreateWebhook(url=listener.url)).webhook.cursor == last.cursor
    await ann.create()
    (new,) = await feed_of(shop)
    assert (new.cursor, new.type) == (str(len(old) + 1), "kozyr.match.created")
    resumed = shop.Subscribe(after_cursor=last.cursor, after_event_id=last.event_id)
    assert list((await resumed.read()).events) == [new]
    assert (await ann.GetPlayer()).player.stats[0].played == 1


@on_sqlite
async def test_a_webhook_that_fell_behind_says_so_and_skips_nothing_unasked(
    ann, shop, keeper, keep, listener, clock
):
    listener.answer_with(410)
    hook = (await shop.CreateWebhook(url=listener.url)).webhook
    await ann.AbortMatch(match_id=(await ann.create()).match_id)

    async def error():
        return (await shop.ListWebhooks()).webhooks[0].last_error

    await eventually(error)
    await keep(feed=1)
    await keeper.days_pass(2)
    await keeper.run(None)
    await ann.create()
    await shop.RedeliverWebhook(webhook_id=hook.webhook_id)

    async def has_told():
        return "up to 2 have expired" in await error()

    await eventually(has_told)
    assert len(listener.requests) == 1


async def standings(keeper):
    for node in keeper.nodes:
        await rerating.catch_up(node.matches.store)
    return sorted(await keeper.sql("SELECT * FROM standings"))


@pytest.mark.parametrize("matches", [{}, {"matches": 3}])
async def test_ratings_survive_and_are_rebuilt_to_the_same_values(
    ann, boris, vera, shop, keeper, keep, matches
):
    async def is_rebuilt_alike():
        await feed_of(shop)
        live = await standings(keeper)
        await keeper.run()
        assert await standings(keeper) == live
        async with keeper.database() as database:
            await rebuild_standings(database)
        assert await standings(keeper) == live

    await keep(feed=1, **matches)
    played = []
    for day, (winner, loser) in enumerate([(ann, boris), (vera, ann), (boris, vera)] * 3):
        played += [
            await beat(winner, loser, shop),
            await beat(loser, ann if loser is not ann else vera, shop),
        ]
        if day in (1, 4, 5):  # one whose ending is in the feed, and two whose endings have expired
            await shop.VoidMatch(match_id=played[-1 if day == 1 else -5], reason="Collusion")
        await is_rebuilt_alike()
        await keeper.days_pass(0.7)
        await is_rebuilt_alike()
    await keeper.days_pass(10)
    await is_rebuilt_alike()

    assert await keeper.count("feed") == 0
    assert sum(row.played for row in await standings(keeper)) == 2 * (len(played) - 3)
    assert await keeper.count("history") == (0 if matches else 2 * len(played))


@on_sqlite
async def test_a_match_is_kept_from_its_void_on(ann, boris, shop, keeper, keep):
    match_id = await beat(ann, boris, shop)
    await keep(matches=3)
    await keeper.run()
    await keeper.days_pass(2)
    await shop.VoidMatch(match_id=match_id, reason="Collusion")
    await feed_of(shop)
    for expired in (0, 1):
        await keeper.days_pass(2)
        assert (await keeper.run())["expired_matches"] == expired


@on_sqlite
async def test_entries_go_with_their_match_or_their_events(ann, boris, shop, keeper, keep, clock):
    cashier = Cashier(shop, clock)
    match_id = await cashier.table()
    await cashier.grant("vera", match_id=match_id)
    for player in (ann, boris):
        await cashier.seat(player, match_id)
    await resign(ann, match_id)
    await feed_of(shop)
    await keep(feed=1, matches=3)
    for left in (2, 0):
        await keeper.days_pass(2)
        await keeper.run(None)
        assert await keeper.count("granted_entries") == left


async def test_a_guest_who_never_came_back_is_erased(users, boris, shop, keeper, keep, clock):
    gone, back, moved = [
        (await users.nobody().SignInAsGuest(display_name="G")).credentials for _ in range(3)
    ]
    await beat(users.nobody(gone.access_token), boris)
    await keep(guests=30)
    await keeper.days_pass(20)
    await users.nobody().RefreshToken(refresh_token=back.refresh_token)
    await beat(users(moved.player_id), boris)
    await keeper.days_pass(11)

    async def are_left():
        clock.advance(60 * SECOND)
        names = await shop.GetDisplayNames(
            player_ids=[each.player_id for each in (gone, back, moved)]
        )
        return len(names.display_names) < 3 and set(names.display_names)

    assert await eventually(are_left) == {back.player_id, moved.player_id}
    with refused("TOKEN_INVALID"):
        await users.nobody().RefreshToken(refresh_token=gone.refresh_token)


@on_sqlite
@pytest.mark.parametrize("days", [{"matches": 1}, {"feed": 0}, {"journal": 31}, {"guests": 40_000}])
async def test_a_limit_that_is_out_of_range_is_refused(shop, keep, days):
    with refused("INVALID_FIELD") as caught:
        await keep(**days)
    assert f"retention.{next(iter(days))} must be from" in caught.value.details()
    assert not (await shop.GetTenantPolicy()).policy.HasField("retention")


def test_the_manual_says_of_every_table_what_bounds_it():
    page = (ROOT / "docs/guides/archive.md").read_text().partition("## What each table keeps")[2]
    assert [name for name in metadata.tables if f"`{name}`" not in page] == []
