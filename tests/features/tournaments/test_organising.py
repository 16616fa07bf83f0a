"""Who may create a tournament, its schedule, its entries and its limits."""

import pytest

from kozyr.features.tournaments import handlers
from kozyr.match.times import DAY, SECOND, milliseconds, timestamp
from kozyr.store.restores import Restore, save_restore
from kozyr.v1.tournament_pb2 import Tournament
from tests.support.calls import refused
from tests.support.platform_calls import feed_of, on_sqlite
from tests.support.stakes import Cashier
from tests.support.tournaments import ARENA, KNOCKOUT, TERMS

WEEKLY = {"time_zone": "Asia/Tokyo", "weekday": 3, "hour": 19, "minute": 30}
STAKED = {"entry_required": True, "signed_play": False}


@pytest.fixture
def cashier(shop, clock):
    return Cashier(shop, clock)


async def listed(user, **filters):
    found, token = [], ""
    while True:
        page = await user.ListTournaments(page_size=2, page_token=token, **filters)
        found += page.tournaments
        if not (token := page.next_page_token):
            return found


async def test_a_creation_is_safe_to_repeat(shop, clock):
    terms = TERMS | ARENA | {"start_time": timestamp(clock.now())}
    first = await shop.CreateTournament(request_id="cup", terms=terms)
    clock.advance(10, wake=False)
    assert await shop.CreateTournament(request_id="cup", terms=terms) == first
    with refused("REQUEST_ID_REUSED"):
        await shop.CreateTournament(request_id="cup", terms=terms | {"name": "Another"})


@on_sqlite
async def test_bad_terms_are_refused_with_their_field(organiser):
    for terms, field in [
        ({"name": ""}, "terms.name"),
        ({"name": "a\u202eb"}, "terms.name"),
        ({"form": {}}, "terms.arena"),
        ({"form": {"arena": {}}}, "terms.arena.duration"),
        ({"form": {"knockout": {"advancing": 2}}}, "terms.knockout.advancing"),
        ({"in_seconds": 400 * 86400}, "terms.start_time"),
        ({"weekly": WEEKLY | {"time_zone": "../../etc/passwd"}}, "terms.weekly.time_zone"),
        ({"weekly": WEEKLY | {"weekday": 0}}, "terms.weekly"),
        ({"max_players": 2001}, "terms.max_players"),
        ({"join_within": {"seconds": 1}}, "terms.join_within"),
        ({"public_labels": {"kozyr/tournament": "x"}}, "terms.public_labels"),
    ]:
        with refused("INVALID_FIELD") as caught:
            await organiser.create(**terms)
        assert caught.value.details().startswith(field)
    for unknown in ("", "\0", "0" * 32):
        with refused("TOURNAMENT_NOT_FOUND"):
            await organiser.shop.JoinTournament(tournament_id=unknown, player_id="ann")


async def test_players_create_their_own_only_where_allowed(organiser, ann, boris, set_policy, shop):
    with refused("RESERVED_TO_PLATFORM"):
        await organiser.create(by=ann)
    await set_policy(allow_player_tournaments=True)
    for terms in ({"entry_required": True}, {"weekly": WEEKLY}, {"public_labels": {"stake": "9"}}):
        with refused("WRONG_ROLE"):
            await organiser.create(by=ann, **terms)
    made = [await organiser.create(by=ann, in_seconds=60) for _ in range(3)]
    assert all(each.terms.unrated for each in made)
    with refused("LIMIT_REACHED"):
        await organiser.create(by=ann)
    await ann.BlockPlayer(blocked_player_id="boris")
    with refused("PLAYER_BLOCKED"):
        await organiser.enter("boris")
    with refused("NOT_HOST"):
        await boris.CancelTournament(tournament_id=organiser.id)
    await ann.CancelTournament(tournament_id=organiser.id)

    await ann.ErasePlayer()
    after = [*await listed(shop), *await listed(shop, over=True)]
    assert [(each.terms.name, each.creator.subject == "ann") for each in after] == [("", False)] * 3
    assert not any(event.tournament.terms.name for event in await feed_of(shop))


@on_sqlite
async def test_players_cannot_crowd_the_platform_out(
    organiser, ann, boris, set_policy, monkeypatch
):
    monkeypatch.setattr(handlers, "MOST_OF_ALL_PLAYERS", 1)
    await set_policy(allow_player_tournaments=True)
    await organiser.create(by=ann)
    with refused("LIMIT_REACHED"):
        await organiser.create(by=boris)
    await organiser.create(max_players=2)
    await organiser.enter("ann", "boris", "boris")
    with refused("TOURNAMENT_FULL"):
        await organiser.enter("vera")


async def test_lists_come_in_pages_by_their_start(organiser, ann, shop):
    made = [(await organiser.create(in_seconds=n)).tournament_id for n in (30, 10, 50, 20, 40)]
    await organiser.enter("ann")
    assert [each.tournament_id for each in await listed(ann)] == [
        made[at] for at in (1, 3, 0, 4, 2)
    ]
    assert [each.tournament_id for each in await listed(ann, player_id="ann")] == made[4:]
    for tournament_id in made:
        await shop.CancelTournament(tournament_id=tournament_id)
    assert [each.tournament_id for each in await listed(ann, over=True)] == [
        made[at] for at in (2, 4, 0, 3, 1)
    ]


@pytest.mark.two_nodes
async def test_a_weekly_series_goes_on_until_it_is_stopped(organiser, shop, clock):
    first = await organiser.create(weekly=WEEKLY)
    start = milliseconds(first.start_time)
    await organiser.pass_time((start - clock.now()) // SECOND + 1)
    _, second = await listed(shop)
    await shop.CancelTournament(tournament_id=second.tournament_id)
    _, third = await listed(shop)
    assert [milliseconds(each.start_time) - start for each in (second, third)] == [
        7 * DAY,
        14 * DAY,
    ]
    assert third.series_id == first.tournament_id
    await shop.CancelTournament(tournament_id=first.tournament_id, stop_series=True)
    assert await listed(shop) == []


@pytest.mark.two_nodes
async def test_every_entry_ends_once_and_the_places_name_the_holds(organiser, cashier, shop):
    await organiser.create(KNOCKOUT, in_seconds=120, **STAKED)
    with refused("ENTRY_REQUIRED"):
        await organiser.enter("ann")
    players = "ann", "boris", "vera", "gleb", "sleeper", "absent"
    holds = [
        await cashier.grant(each, seconds=3600, tournament_id=organiser.id) for each in players
    ]
    await organiser.enter(*players[:5])
    await organiser.users("vera").LeaveTournament(tournament_id=organiser.id)
    await shop.SuspendPlayer(player_id="gleb", reason="Fraud")
    await organiser.pass_time(60)
    await organiser.enter("ann", "boris")
    await organiser.pass_time(60)
    fates = ["used", "used", "declined", "player_suspended", "table_closed", "table_closed"]
    assert await cashier.fates(*holds) == fates
    with refused("TOURNAMENT_CLOSED"):
        await cashier.grant("late", tournament_id=organiser.id)

    await organiser.lose("ann")
    await organiser.pass_time()
    (final,) = [e for e in await feed_of(shop) if e.type == "kozyr.tournament.finished"]
    assert [(e.place, *e.hold_ids) for e in final.standings] == [(1, "boris-2"), (2, "ann-1")]
    assert not any(entrant.hold_ids for entrant in (await organiser.get()).standings)


@on_sqlite
async def test_a_tournament_with_entries_has_signed_play_by_default(organiser, cashier, shop):
    await organiser.create(entry_required=True)
    for player in ("ann", "boris"):
        await cashier.grant(player, tournament_id=organiser.id)
    with refused("SIGNED_PLAY_REQUIRED"):
        await organiser.enter("ann")
    await organiser.enter("ann", "boris", can_sign=True)
    await organiser.pass_time(10)
    assert (
        await shop.GetMatch(match_id=await organiser.table_of("ann"))
    ).match.settings.signed_play


@on_sqlite
async def test_a_restore_cancels_a_staked_tournament_at_once(
    organiser, cashier, member, clock, monkeypatch
):
    free = await organiser.create(in_seconds=3600)
    await organiser.create(in_seconds=3600, **STAKED)
    hold = await cashier.grant("ann", tournament_id=organiser.id)
    await organiser.enter("ann")
    await organiser.pass_time(10)
    await member.node.matches.store.write(save_restore, Restore(clock.now(), clock.now()))
    await organiser.pass_time()
    assert (await organiser.get()).tournament.cancel_cause == Tournament.CANCEL_CAUSE_RESTORED
    assert await cashier.fates(hold) == ["table_closed"]
    assert await listed(organiser.shop) == [free]


async def test_a_tournament_expires_with_the_tenant_s_matches(
    organiser, cashier, keeper, set_policy
):
    await organiser.create(**STAKED)
    for player in ("ann", "boris"):
        await cashier.grant(player, tournament_id=organiser.id)
    await organiser.enter("ann", "boris")
    for seconds in (10, 700):
        await organiser.pass_time(seconds)
    await set_policy(retention={"matches": {"seconds": 2 * 86400}})
    await keeper.days_pass(3)
    await keeper.run(None)
    with refused("TOURNAMENT_NOT_FOUND"):
        await organiser.get()
    for table in ("tournament_players", "tournament_tables", "granted_entries"):
        assert await keeper.count(table) == 0
