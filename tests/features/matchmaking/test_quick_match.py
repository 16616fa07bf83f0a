import asyncio
from collections import Counter

from kozyr.match.times import SECOND
from tests.support.calls import refused
from tests.support.platform_calls import beat, found, names_in, on_sqlite, platform_at, queued


async def test_two_players_meet_and_join_with_their_own_seeds(ann, boris, vera, users):
    others = [
        await queued(vera, rules={"durak": {"deck": 24}}),
        await queued(users("gleb"), seat_count=3),
        await queued(users("olga"), clock={"move_time": {"seconds": 5}}),
        await queued(users("ivan", tenant="other")),
    ]
    hers, his = await queued(ann), await queued(boris, rules={"durak": {"deck": 36}}, seat_count=2)

    match = await found(hers)
    assert (await found(his)).match_id == match.match_id
    assert names_in(match) == ["ann", "boris"]
    assert (await hers.code()).name == "OK"
    for player in (ann, boris):
        joined = await player.JoinMatch(match_id=match.match_id, seed=bytes(32))
    assert joined.match.rated
    assert joined.match.settings.clock.move_time.seconds == 30
    for stream in others:
        assert stream.cancel()


@on_sqlite
async def test_far_ratings_meet_only_after_a_wait(ann, boris, vera, clock):
    for _ in range(6):
        await beat(ann, boris)
    hers, his = await queued(ann), await queued(boris)
    (await queued(vera, seat_count=3)).cancel()  # a whole round has passed
    assert not (await ann.ListWaitingMatches()).matches
    clock.advance(20 * SECOND)
    assert (await found(hers)).match_id == (await found(his)).match_id


async def test_bots_fill_in_after_the_time_that_was_set(ann, clock):
    stream = await queued(ann, seat_count=3, bots_after={"seconds": 8}, bot_level="BOT_LEVEL_EASY")
    assert not (await ann.ListWaitingMatches()).matches
    clock.advance(8 * SECOND)
    match = await found(stream)
    assert names_in(match) == ["ann", "bot-1-easy", "bot-2-easy"]
    assert not (await ann.JoinMatch(match_id=match.match_id)).match.rated


async def test_a_player_who_gave_up_is_not_matched(ann, boris, vera):
    (await queued(ann)).cancel()
    await ann.GetPlayer()  # on the same connection, so the server has seen her go
    his, hers = await queued(boris), await queued(vera)
    assert names_in(await found(his)) == names_in(await found(hers)) == ["boris", "vera"]


async def test_a_retry_keeps_its_place_and_gets_the_same_match(ann, boris, clock):
    began = clock.now()
    (await queued(ann, request_id="a")).cancel()
    clock.advance(SECOND)
    again = ann.QuickMatch(request_id="a", rules={"durak": {}})
    assert (await again.read()).queued.queue_time.ToMilliseconds() == began
    match = await found(await queued(boris))

    assert (await found(again)).match_id == match.match_id
    assert (await found(await queued(ann, request_id="a"))).match_id == match.match_id
    with refused("REQUEST_ID_REUSED"):
        await queued(ann, request_id="a", seat_count=3)


async def test_a_second_ticket_replaces_the_first(ann, boris):
    first, second = await queued(ann), await queued(ann)
    with refused("TICKET_REPLACED", "ABORTED"):
        await found(first)
    assert names_in(await found(await queued(boris))) == ["ann", "boris"]
    assert names_in(await found(second)) == ["ann", "boris"]


@on_sqlite
async def test_impossible_wishes_are_refused(ann):
    for reason, fields in [
        ("INVALID_SETTINGS", {"rules": {}}),
        ("INVALID_SETTINGS", {"seat_count": 40}),
        ("INVALID_SETTINGS", {"clock": {}}),
        ("INVALID_FIELD", {"bots_after": {"seconds": -1}}),
        ("INVALID_FIELD", {"bots_after": {"seconds": 3601}}),
        ("INVALID_FIELD", {"bot_level": 77}),
        ("INVALID_FIELD", {"request_id": "\0"}),
    ]:
        with refused(reason):
            await queued(ann, **fields)


async def test_slow_matches_against_bots_count_as_open_matches(tmp_path):
    async with platform_at(tmp_path, limits={"max_open_matches": 1}) as (_, users):
        wish = {"bots_after": {}, "clock": {"move_time": {"seconds": 86400}}}
        await found(await queued(users("ann"), **wish))
        with refused("LIMIT_REACHED"):
            await queued(users("ann"), **wish)


async def test_a_crowd_on_two_nodes_is_seated_once_each(tmp_path, postgres):
    url = postgres.new_database()
    async with platform_at(tmp_path, url) as first, platform_at(tmp_path, url) as second:

        async def seek(number):
            return await found(await queued((first, second)[number % 2].users(f"p{number}")))

        matches = await asyncio.gather(*map(seek, range(30)))
        listed = (await first.users("shop", "platform").ListMatches()).matches
    assert all(f"p{number}" in names_in(match) for number, match in enumerate(matches))
    assert Counter(match.match_id for match in matches) == {m.match_id: 2 for m in listed}
