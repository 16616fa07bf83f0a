"""Quick match when players share a table, stay away, cancel, or play for stakes."""

import pytest

from kozyr.match.times import SECOND
from tests.support.calls import refused
from tests.support.platform_calls import (
    beat,
    found,
    ids_in,
    invite,
    names_in,
    queued,
    resign,
    seated,
    state_of,
    stats_of,
    until_over,
)

pytestmark = pytest.mark.two_nodes

POOLS = {
    "gold": {
        "labels": {"rake": "2"},
        "public_labels": {"stake": "100"},
        "invite_only": True,
        "own_ratings": True,
    },
    "copper": {},
}


async def paired(ann, boris, **wish):
    hers, his = await queued(ann, **wish), await queued(boris, **wish)
    match_id = (await found(hers)).match_id
    assert (await found(his)).match_id == match_id
    return match_id


async def place_of(player):
    stream = player.QuickMatch(rules={"durak": {}})
    time = (await stream.read()).queued.queue_time.ToMilliseconds()
    await player.CancelQuickMatch()
    return time


async def test_players_at_one_table_are_not_paired_until_it_is_over(ann, boris, vera, users):
    shared = await seated(ann, ann, boris, clock={"move_time": {"seconds": 30}})
    hers, his = await queued(ann), await queued(boris)
    await queued(vera)
    assert names_in(await found(hers)) == ["ann", "vera"]

    again = await queued(ann)
    await resign(ann, shared)
    assert (await found(again)).match_id == (await found(his)).match_id


@pytest.mark.parametrize("how", ["stays away", "declines", "lets it lapse"])
async def test_one_who_was_let_down_keeps_their_place(ann, boris, clock, how):
    began = clock.now()
    match_id = await paired(ann, boris)
    await ann.JoinMatch(match_id=match_id)
    clock.advance(31 * SECOND if how == "lets it lapse" else SECOND)
    if how == "declines":
        await boris.LeaveMatch(match_id=match_id)
    if how != "stays away":
        await until_over(ann, match_id)

    assert (await place_of(ann), await place_of(boris)) == (began, clock.now())


async def test_a_cancel_in_time_ends_the_stream_on_any_node(ann, boris, vera, shop):
    hers = await queued(ann, request_id="q")
    for _ in range(2):
        assert not (await shop.CancelQuickMatch(player_id="ann")).HasField("match")
    with refused("TICKET_CANCELLED", "ABORTED"):
        await found(hers)
    with refused("TICKET_CANCELLED"):
        await queued(ann, request_id="q")
    assert names_in(await state_of(shop, await paired(boris, vera))) == ["boris", "vera"]


async def test_a_cancel_that_overtakes_its_call_still_holds(ann):
    await ann.CancelQuickMatch(quick_match_request_id="slow")
    with refused("TICKET_CANCELLED"):
        await queued(ann, request_id="slow")


async def test_a_late_cancel_gives_the_match_to_decline(ann, boris):
    match_id = await paired(ann, boris)
    assert (await ann.CancelQuickMatch()).match.match_id == match_id
    await ann.LeaveMatch(match_id=match_id)
    assert (await until_over(boris, match_id)).result.player_ids == ["ann"]
    assert not (await ann.CancelQuickMatch()).HasField("match")


async def test_pools_never_mix_and_give_their_matches_labels(
    ann, boris, vera, shop, users, set_policy
):
    with refused("POOL_NOT_FOUND", "NOT_FOUND"):
        await queued(ann, pool="gold")
    await set_policy(pools=POOLS)
    others = [await queued(vera), await queued(users("gleb"), pool="copper")]

    match_id = await paired(ann, boris, pool="gold")

    seen = await state_of(ann, match_id)
    assert (seen.settings.public_labels, seen.labels) == ({"stake": "100"}, {})
    assert (await state_of(shop, match_id)).labels == {"rake": "2", "kozyr/pool": "gold"}
    assert ids_in(await ann.ListMatches(public_labels={"stake": "100"})) == [match_id]
    assert not ids_in(await ann.ListMatches(public_labels={"stake": "5"}))
    with refused("MATCH_PRIVATE"):
        await vera.GetMatch(match_id=match_id)
    assert all(stream.cancel() for stream in others)


async def test_ratings_are_kept_by_pool_and_season(ann, boris, shop, set_policy):
    async def ann_wins(pool):
        match_id = await paired(ann, boris, pool=pool)
        for player in (ann, boris):
            await player.JoinMatch(match_id=match_id)
        await resign(boris, match_id)
        await stats_of(ann)  # it is counted under the policy of now
        return match_id

    async def played(**ladder):
        board = (await ann.ListLeaderboard(game="durak", **ladder)).entries
        stats = (await ann.GetPlayer(**ladder)).player.stats
        for line in board:
            line.stats.rank = line.rank
        assert [line.stats for line in board[:1]] == list(stats)
        return sum(own.played for own in stats)

    await set_policy(pools=POOLS, season="spring")
    in_gold = await ann_wins("gold")
    for _ in range(2):
        await ann_wins("copper")
    await set_policy(pools=POOLS, season="summer")
    await ann_wins("")

    assert (await played(), await played(pool="gold"), await played(season="")) == (1, 0, 0)
    assert (await played(season="spring"), await played(season="spring", pool="gold")) == (2, 1)
    await shop.VoidMatch(match_id=in_gold, reason="Collusion")
    assert not (await ann.ListLeaderboard(game="durak", season="spring", pool="gold")).entries


async def test_an_impossible_policy_is_refused(shop):
    for reason, policy in [
        ("INVALID_FIELD", {"pools": {"": {}}}),
        ("FIELD_TOO_LARGE", {"pools": {"x" * 65: {}}}),
        ("FIELD_TOO_LARGE", {"pools": {str(number): {} for number in range(101)}}),
        ("FIELD_TOO_LARGE", {"pools": {"a": {"labels": dict.fromkeys("abcdefghijklmnop", "")}}}),
        ("INVALID_FIELD", {"pools": {"a": {"public_labels": {"a": "\0"}}}}),
        ("INVALID_FIELD", {"season": "a\nb"}),
        ("INVALID_FIELD", {"signals": 9}),
    ]:
        with refused(reason):
            await shop.SetTenantPolicy(policy=policy)


@pytest.mark.parametrize("shared", ["offer", "invitation", "no clock", "slow clock"])
async def test_what_may_last_for_days_keeps_nobody_apart(ann, boris, shared):
    if shared == "offer":
        await ann.Rematch(match_id=await beat(ann, boris, unrated=True))
    elif shared == "invitation":
        await invite(ann, "boris")
    else:
        slow = {"move_time": {"seconds": 3 * 86400}} if shared == "slow clock" else None
        await seated(ann, ann, boris, clock=slow)
    assert names_in(await state_of(ann, await paired(ann, boris))) == ["ann", "boris"]


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        ({}, "POOL_NOT_FOUND"),
        ({"pools": {"gold": {"public_labels": {"stake": "200"}}}}, "POOL_CHANGED"),
        ({"pools": POOLS, "reserve_join": True}, "RESERVED_TO_PLATFORM"),
    ],
)
async def test_a_ticket_ends_with_the_policy_that_allowed_it(ann, set_policy, policy, reason):
    await set_policy(pools=POOLS)
    waiting = await queued(ann, pool="gold", bots_after={"seconds": 20})
    await set_policy(**policy)
    with refused(reason):
        await found(waiting)


async def test_a_ticket_of_the_platforms_outlasts_a_reservation(shop, set_policy):
    hers = await queued(shop, player_id="ann")
    await set_policy(reserve_join=True)
    await queued(shop, player_id="boris")
    assert names_in(await found(hers)) == ["ann", "boris"]


async def test_a_match_of_a_pool_that_has_gone_does_not_start(ann, boris, set_policy):
    await set_policy(pools=POOLS)
    match_id = await paired(ann, boris, pool="gold")
    await ann.JoinMatch(match_id=match_id)
    await set_policy()
    with refused("MATCH_OVER"):
        await boris.JoinMatch(match_id=match_id)
    assert (await state_of(ann, match_id)).result.reason == 'There is no pool "gold"'
