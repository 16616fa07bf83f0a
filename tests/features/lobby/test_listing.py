import pytest

from kozyr.match.times import timestamp
from tests.support.calls import refused
from tests.support.servers import ManualTime


@pytest.fixture
def clock():
    return ManualTime()


async def found(user, **filters):
    return [match.match_id for match in (await user.ListMatches(**filters)).matches]


async def test_filters(users, ann, boris, shop, clock):
    async def later(creating):
        clock.advance(1000)
        return (await creating).match_id

    together = await later(ann.create(labels={"club": "north", "round": "1"}))
    for player in (ann, boris):
        await player.JoinMatch(match_id=together)
    await boris.move(together, "resign")
    left = await later(shop.create("kozel", labels={"club": "north"}))
    await ann.JoinMatch(match_id=left)
    await ann.LeaveMatch(match_id=left)
    middle = timestamp(clock.now())
    secret = await later(boris.create(invite_only=True, seats=[{"player_id": "eva"}]))

    assert await found(shop) == [secret, left, together]
    assert await found(shop, game="kozel") == [left]
    assert await found(shop, statuses=["STATUS_WAITING"]) == [secret, left]
    assert await found(shop, endings=["ENDING_RESIGNED"]) == [together]
    assert await found(shop, player_ids=["ann"]) == [together]
    assert await found(shop, player_ids=["ann", "boris"]) == [together]
    assert await found(shop, player_ids=["ann", "eva"]) == []
    assert await found(shop, labels={"club": "north"}) == [left, together]
    assert await found(shop, labels={"club": "north", "round": "1"}) == [together]
    assert await found(boris, labels={"club": "north"}) == [together]
    assert await found(shop, min_create_time=middle) == [secret, left]
    assert await found(shop, max_create_time=middle) == [together]
    assert await found(users("shop", "platform", tenant="other")) == []

    auditor = users("tax", "auditor")
    sees = {user.name: secret in await found(user) for user in (ann, boris, users("eva"), auditor)}
    assert sees == {"ann": False, "boris": True, "eva": True, "tax": False}
    await boris.AbortMatch(match_id=secret)
    assert secret in await found(auditor)


async def test_pages_miss_nothing_and_repeat_nothing_while_matches_are_added(ann, clock):
    made = {(await ann.create()).match_id for _ in range(7)}  # all in the same millisecond
    seen, token = [], ""
    for expected in (3, 3, 1):
        page = await ann.ListMatches(page_size=3, page_token=token)
        assert len(page.matches) == expected
        seen += [match.match_id for match in page.matches]
        token = page.next_page_token
        clock.advance(1)
        await ann.create()
    assert (sorted(seen), token) == (sorted(made), "")

    token = (await ann.ListMatches(page_size=1)).next_page_token
    for bad in ({"page_token": token, "game": "durak"}, {"page_token": "é"}, {"page_size": -1}):
        with refused("INVALID_FIELD"):
            await ann.ListMatches(**bad)


async def test_entries_come_in_pages(table, ann):
    await ann.move(table, "resign")
    first = await ann.ListEntries(match_id=table, page_size=3)
    second = await ann.ListEntries(match_id=table, page_token=first.next_page_token)
    assert [entry.version for entry in (*first.entries, *second.entries)] == [1, 2, 3, 4]
    assert [bool(entry.signature) for entry in first.entries] == [False, False, True]
    assert not second.next_page_token


async def test_a_match_is_found_by_the_start_of_its_id_by_those_who_may_see_it(users, ann, shop):
    await ann.create()
    secret = (await ann.create(invite_only=True)).match_id
    for prefix in (secret[:8], secret[:9].upper(), secret):
        assert await found(shop, match_id_prefix=prefix) == [secret]
        assert await found(ann, match_id_prefix=prefix, player_ids=[]) == [secret]
    for stranger in (users("eva"), users("mall", "platform", tenant="other")):
        assert await found(stranger, match_id_prefix=secret[:8]) == []
    assert await found(shop, match_id_prefix=secret[:8], game="kozel") == []
    assert await found(shop, match_id_prefix=secret[7::-1]) == []
    for bad in (secret[:7], "not hex!", secret + "0"):
        with refused("INVALID_FIELD"):
            await found(shop, match_id_prefix=bad)
