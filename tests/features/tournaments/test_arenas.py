"""Arenas on running nodes."""

import json

import pytest

from kozyr.features.tournaments.director import Director
from kozyr.match.times import SECOND, milliseconds
from kozyr.runtime.clocks.outages import Outage
from kozyr.v1.lobby_service_pb2 import InboxItem
from kozyr.v1.tournament_pb2 import Entrant, Tournament
from tests.support.calls import refused
from tests.support.platform_calls import feed_of, on_sqlite, stats_of
from tests.support.tournaments import ARENA, KNOCKOUT

pytestmark = pytest.mark.two_nodes


async def told(organiser, kind):
    return [e for e in await feed_of(organiser.shop) if e.type == f"kozyr.tournament.{kind}"]


async def test_players_come_and_go_and_the_feed_gives_the_places_once(organiser, ann):
    await organiser.begin(ARENA, "ann", "boris", "vera")
    assert list(await organiser.tables()) == ["ann boris"]
    inbox = ann.WatchInbox()
    (item,) = (await inbox.read()).items
    inbox.cancel()
    assert (item.kind, item.tournament_id) == (InboxItem.KIND_INVITATION, organiser.id)

    await organiser.lose("boris", after_moves=5)
    await organiser.enter("gleb")
    await organiser.pass_time()
    assert sorted(await organiser.tables()) == ["ann gleb", "vera boris"]
    await organiser.lose("gleb", after_moves=5)
    await ann.LeaveTournament(tournament_id=organiser.id)
    await organiser.sit(late := await organiser.table_of("vera"))
    await organiser.pass_time(600)
    await organiser.users("vera").Play(match_id=late, move={"resign": {}})
    await organiser.pass_time()

    assert await organiser.standings() == {"ann": 1, "boris": 2, "gleb": 2}
    (final,) = await told(organiser, "finished")
    assert final.standings == (await organiser.get()).standings
    assert final.standings[0].points == 4
    with refused("TOURNAMENT_CLOSED"):
        await organiser.enter("ann")


@on_sqlite
async def test_a_match_that_ends_after_the_arena_does_not_count(organiser, clock):
    await organiser.begin(ARENA, "ann", "boris", join_within={"seconds": 3600})
    clock.advance(591 * SECOND, wake=False)
    await organiser.lose("boris", after_moves=5)
    await organiser.pass_time()
    assert await organiser.standings("points") == {"ann": 0, "boris": 0}


@on_sqlite
async def test_resigning_to_a_friend_earns_them_nothing(organiser, shop, ann):
    await shop.SetFriends(player_id="ann", friend_ids=["boris"])
    await organiser.begin(ARENA, "ann", "boris")
    await shop.SetFriends(player_id="ann")
    await organiser.lose("boris", after_moves=5)
    await organiser.pass_time()
    assert await organiser.standings("points") == {"ann": 0, "boris": 0}


@on_sqlite
async def test_giving_up_at_once_earns_nothing_and_costs_a_rest(organiser, ann):
    await organiser.begin(ARENA, "ann", "boris")
    await organiser.lose("boris")
    await organiser.pass_time(59)
    assert (await organiser.tables(), await organiser.standings("points")) == (
        {},
        {"ann": 0, "boris": 0},
    )
    await organiser.pass_time()
    assert len(await organiser.tables()) == 1
    assert (await stats_of(ann)).rated == 1


@on_sqlite
async def test_who_misses_a_table_is_withdrawn_until_they_come_back(organiser, ann):
    await organiser.begin(ARENA, "ann", "boris")
    await ann.JoinMatch(match_id=await organiser.table_of("ann"))
    await organiser.pass_time(61)
    assert [await organiser.state_of(each) for each in ("ann", "boris")] == ["IN", "WITHDRAWN"]
    await organiser.enter("boris")
    await organiser.pass_time(60)
    assert list(await organiser.tables()) == ["ann boris"]


@on_sqlite
@pytest.mark.parametrize("declines", [True, False])
async def test_dodging_an_opponent_costs_a_rest_and_earns_no_place(organiser, boris, declines):
    await organiser.begin(ARENA, "ann", "boris")
    if declines:
        await boris.LeaveMatch(match_id=await organiser.table_of("boris"))
        await organiser.pass_time()
    await boris.LeaveTournament(tournament_id=organiser.id)
    assert await organiser.tables() == {}
    await organiser.enter("boris", "vera")
    await organiser.pass_time()
    assert list(await organiser.tables()) == ["ann vera"]
    assert set((await organiser.standings()).values()) == {0}


@on_sqlite
async def test_a_watcher_hears_of_a_disqualification_before_any_match(organiser, shop):
    await organiser.begin(ARENA, "ann")
    watch = shop.WatchTournament(tournament_id=organiser.id)
    await watch.read()
    await shop.LeaveTournament(tournament_id=organiser.id, player_id="ann", disqualify=True)
    assert [each.state for each in (await watch.read()).standings] == [Entrant.STATE_DISQUALIFIED]
    watch.cancel()


@on_sqlite
@pytest.mark.parametrize("has_a_table", [True, False])
async def test_there_is_no_way_back_from_a_disqualification(organiser, shop, ann, has_a_table):
    await organiser.begin(ARENA, "ann", *["boris"] * has_a_table)
    for _ in range(2):
        await shop.LeaveTournament(tournament_id=organiser.id, player_id="ann", disqualify=True)
    assert await organiser.tables() == {}
    await organiser.pass_time()
    for escape in (lambda: ann.LeaveTournament(tournament_id=organiser.id), ann.ErasePlayer):
        await escape()
        with refused("PLAYER_REMOVED"):
            await organiser.enter("ann")


@on_sqlite
async def test_a_cancellation_calls_off_the_tables_that_wait(organiser, shop, ann):
    await organiser.begin(ARENA, "ann", "boris", "vera", "gleb")
    await organiser.sit(await organiser.table_of("ann"))
    await shop.CancelTournament(tournament_id=organiser.id)
    assert list(await organiser.tables()) == ["ann boris"]
    with refused("INVALID_FIELD"):
        await ann.create(public_labels={"kozyr/tournament": organiser.id})


@pytest.mark.parametrize("is_counted_first", [True, False])
async def test_a_void_takes_the_points_back(organiser, shop, is_counted_first):
    await organiser.begin(ARENA, "ann", "boris")
    match_id = await organiser.lose("boris", after_moves=5)
    if is_counted_first:
        await organiser.pass_time()
        assert (await organiser.standings("points"))["ann"] == 2
    await shop.VoidMatch(match_id=match_id, reason="Arranged")
    await organiser.pass_time()
    assert await organiser.standings("points") == {"ann": 0, "boris": 0}
    assert len(await organiser.tables()) == 1


async def test_a_suspension_disqualifies_and_an_erasure_leaves_a_pseudonym(organiser, shop, vera):
    await organiser.begin(ARENA, "ann", "boris", "vera", "gleb")
    await organiser.lose("boris", after_moves=5)
    await organiser.lose("gleb", after_moves=5)
    await organiser.pass_time()
    exported = b"".join([part.chunk async for part in vera.ExportPlayer()]).splitlines()
    assert [
        line["points"] for line in map(json.loads, exported) if line["kind"] == "tournament"
    ] == [2]

    await shop.SuspendPlayer(player_id="ann", reason="Cheating")
    await vera.ErasePlayer()
    await shop.ReinstatePlayer(player_id="ann")
    await organiser.pass_time()

    (pseudonym, first), *others = (await organiser.standings()).items()
    assert (pseudonym.startswith("kozyr:erased-"), first) == (True, 1)
    assert others == [("boris", 2), ("gleb", 2), ("ann", 0)]
    with refused("PLAYER_REMOVED"):
        await organiser.enter("ann")


@on_sqlite
async def test_a_block_is_no_way_round_an_opponent(organiser, ann):
    await ann.BlockPlayer(blocked_player_id="boris")
    await organiser.begin(ARENA, "ann", "boris")
    await organiser.lose("ann")


@on_sqlite
@pytest.mark.parametrize(("game", "seats"), [("durak", 4), ("kozel", 6)])
async def test_partners_enter_together_and_sit_on_one_side(organiser, game, seats):
    await organiser.create(rules={game: {"teams": True}}, seat_count=seats)
    teams = [[f"{side}{n}" for n in range(seats // 2)] for side in "ab"]
    with refused("INVALID_FIELD"):
        await organiser.enter("a0")
    await organiser.enter("stranger", partner_ids=teams[0][1:])
    for team in teams:
        for player in team:
            entrant = await organiser.enter(player, partner_ids=[p for p in team if p != player])
        assert entrant.player_ids == team
    await organiser.pass_time(10)

    assert list(await organiser.tables()) == [
        " ".join(p for pair in zip(*teams, strict=True) for p in pair)
    ]
    assert await organiser.state_of("stranger") == "AWAITING_PARTNERS"
    await organiser.users("a1").LeaveTournament(tournament_id=organiser.id)
    assert await organiser.state_of("a0") == "WITHDRAWN"


async def test_a_table_whose_node_died_is_made_once_by_another(organiser, monkeypatch):
    async def dies(*arguments):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(Director, "_create", dies)
        await organiser.begin(ARENA, "ann", "boris")
    booked = await organiser.table_of("ann")
    assert await organiser.tables() == {}
    for _ in range(2):
        await organiser.pass_time(6)
        assert await organiser.tables() == {"ann boris": booked}


@on_sqlite
@pytest.mark.parametrize(("form", "field"), [(ARENA, "end_time"), (KNOCKOUT, "start_time")])
async def test_an_outage_extends_an_arena_and_a_check_in(organiser, member, clock, form, field):
    planned = getattr(await organiser.create(form), field)
    await organiser.pass_time(10)
    member.node.matches.uptime.outages._known.append(
        Outage(clock.now(), clock.now() + 900 * SECOND)
    )
    await organiser.pass_time(900)
    tournament = (await organiser.get()).tournament
    assert milliseconds(getattr(tournament, field)) == milliseconds(planned) + 900 * SECOND
    assert tournament.status in (Tournament.STATUS_RUNNING, Tournament.STATUS_CHECK_IN)
