"""Knockouts on running nodes."""

import asyncio

import pytest

from kozyr.v1.tournament_pb2 import Tournament
from tests.support.calls import refused
from tests.support.platform_calls import beat, on_sqlite
from tests.support.tournaments import KNOCKOUT

pytestmark = pytest.mark.two_nodes


async def test_check_in_seeding_a_bye_a_walkover_and_the_streamed_bracket(organiser, users, shop):
    await beat(users("vera"), users("ann"), shop)
    await organiser.create(KNOCKOUT, in_seconds=120)
    await organiser.enter("ann", "boris", "vera", "sleeper")
    await organiser.pass_time(60)
    assert await organiser.status() == "CHECK_IN"
    await organiser.enter("ann", "boris", "vera")
    await organiser.pass_time(60)

    seeds = await organiser.standings("seed")
    assert (seeds["vera"], set(seeds)) == (1, {"ann", "boris", "vera"})
    assert [set(table.split()) for table in await organiser.tables()] == [{"ann", "boris"}]
    with refused("TOURNAMENT_CLOSED"):
        await organiser.enter("sleeper")
    stream = users("boris").WatchTournament(tournament_id=organiser.id)
    first = await stream.read()
    assert (first.own.match_id, len(first.tables)) == (first.tables[0].match_id, 1)

    await organiser.lose("ann")
    await organiser.pass_time()
    await users("boris").JoinMatch(match_id=(await organiser.tables())["vera boris"])
    await organiser.pass_time(61)

    assert await organiser.standings() == {"boris": 1, "vera": 2, "ann": 3}
    bracket = {table.number: table for table in first.tables}
    while (news := await stream.read()).tournament.status != Tournament.STATUS_FINISHED:
        bracket |= {table.number: table for table in news.tables}
    bracket |= {table.number: table for table in news.tables}
    assert list(bracket.values()) == list((await organiser.get()).tables)
    assert [side.absent for side in bracket[2].sides] == [True, False]


@on_sqlite
async def test_an_aborted_match_is_played_again_and_a_void_leaves_the_bracket(organiser, shop):
    await organiser.begin(KNOCKOUT, "ann", "boris", "vera")
    await shop.AbortMatch(match_id=await organiser.table_of("boris"))
    await organiser.pass_time()
    match_id = await organiser.lose("vera")
    await shop.VoidMatch(match_id=match_id, reason="Arranged")
    await organiser.pass_time()
    assert list(await organiser.tables()) == ["ann boris"]
    assert [table.replay for table in (await organiser.get()).tables] == [0, 1, 0]


@on_sqlite
async def test_a_suspension_gives_the_opponent_a_walkover(organiser, shop):
    await organiser.begin(KNOCKOUT, "ann", "boris")
    await shop.SuspendPlayer(player_id="ann", reason="Cheating")
    await organiser.pass_time()
    assert (await organiser.status(), await organiser.standings()) == (
        "FINISHED",
        {"boris": 1, "ann": 0},
    )


@on_sqlite
async def test_if_nobody_comes_to_the_final_nobody_is_first(organiser):
    await organiser.begin(KNOCKOUT, "ann", "boris")
    await organiser.pass_time(61)
    assert (await organiser.status(), await organiser.standings()) == (
        "FINISHED",
        {"ann": 2, "boris": 2},
    )


@on_sqlite
async def test_it_is_cancelled_if_only_one_checks_in(organiser):
    await organiser.begin(KNOCKOUT, "ann")
    assert (
        await organiser.get()
    ).tournament.cancel_cause == Tournament.CANCEL_CAUSE_TOO_FEW_PLAYERS


@on_sqlite
@pytest.mark.parametrize("rules", [{"durak": {"deck": 24}}, {"kozel": {"penalty_limit": 2}}])
async def test_tables_of_three_are_played_out_to_one_winner(organiser, users, rules):
    await organiser.begin(KNOCKOUT, "ann", "boris", "vera", "gleb", rules=rules, seat_count=3)
    while tables := await organiser.tables():
        for players, match_id in tables.items():
            await organiser.sit(match_id)
            await asyncio.gather(*(users(each).play_out(match_id) for each in players.split()))
        await organiser.pass_time()
    # The two who lose the final may tie.
    assert list((await organiser.standings()).values()) in ([1, 2, 3, 4], [1, 2, 2, 4])
