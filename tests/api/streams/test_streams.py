"""P3, on Watch and on Session."""

import asyncio

from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import move, refused


class Replies:
    def __init__(self, user):
        self.call = user.Session()
        self._unread = []

    async def send(self, *commands):
        await self.call.write(SessionRequest(commands=commands))

    async def next(self, count=1):
        """As (tag, kind, content), without presence."""
        while len(self._unread) < count:
            for reply in (await self.call.read()).replies:
                if (kind := reply.WhichOneof("kind")) != "presence":
                    self._unread.append((reply.tag, kind, getattr(reply, kind)))
        taken, self._unread = self._unread[:count], self._unread[count:]
        return taken


async def test_a_stream_resumes_from_any_version(table, ann, boris):
    await ann.move(table, "attack 7C")
    streams = {after: boris.updates(table, after_version=after) for after in range(5)}
    firsts = {after: asyncio.ensure_future(anext(stream)) for after, stream in streams.items()}
    await boris.move(table, "beat 7C 8C")
    await ann.move(table, "resign")

    for after, stream in streams.items():
        first = await firsts[after]
        assert first.HasField("match")
        assert [first.version, *[u.version async for u in stream]] == list(range(after + 1, 7))
    assert [update async for update in ann.updates(table, after_version=6)] == []
    with refused("VERSION_NOT_FOUND"):
        await anext(ann.updates(table, after_version=7))


async def test_a_watcher_who_arrives_in_the_middle_of_fast_play_misses_nothing(users, ann):
    bots = [{"bot": "BOT_LEVEL_EASY"}] * 3
    match_id = (await ann.create(options={"deals": 6}, seats=bots)).match_id

    async def arrive_at(version):
        async for update in ann.updates(match_id):
            if update.version >= version:
                break
        return [update.version async for update in users("fan").updates(match_id, after_version=0)]

    for seen in await asyncio.gather(*map(arrive_at, (1, 30, 100, 280))):
        assert seen == list(range(1, (await ann.look(match_id)).version + 1))


async def test_a_spectator_who_joins_gets_their_own_cards_on_the_same_stream(ann, boris):
    match_id = (await ann.create()).match_id
    stream = boris.updates(match_id)
    assert not (await anext(stream)).HasField("seat")
    await ann.JoinMatch(match_id=match_id)
    await boris.JoinMatch(match_id=match_id)

    await anext(stream)
    dealt = await anext(stream)
    assert (dealt.seat, len(dealt.view.hand)) == (1, 6)


async def test_viewers_are_told_who_is_connected(table, users, ann, boris):
    async def presences(call):
        async for response in call:
            if response.HasField("presence"):
                yield list(response.presence.player_ids)

    told = presences(users("fan").Watch(match_id=table))
    assert await anext(told) == []
    old_phone = ann.Watch(match_id=table)
    assert await anext(told) == ["ann"]
    new_phone = ann.Watch(match_id=table)
    assert await anext(presences(new_phone)) == ["ann"]

    old_phone.cancel()  # Ann is still there
    his = boris.Watch(match_id=table)
    assert await anext(told) == ["ann", "boris"]
    new_phone.cancel()
    assert await anext(told) == ["boris"]
    his.cancel()


async def test_one_session_carries_a_platforms_players(table, shop):
    session = Replies(shop)
    for tag, player in ((1, "ann"), (2, "boris")):
        await session.send({"tag": tag, "watch": {"match_id": table, "player_id": player}})
    assert [(tag, update.seat) for tag, _, update in await session.next(2)] == [(1, 0), (2, 1)]

    def play(tag, player, text):
        return {"tag": tag, "play": {"match_id": table, "player_id": player, "move": move(text)}}

    await session.send(
        play(7, "ann", "attack 7C"), play(8, "ann", "pass"), play(9, "boris", "take")
    )
    replies = await session.next(7)
    assert [(tag, kind) for tag, kind, _ in replies if tag > 2] == [
        (7, "played"),
        (8, "refusal"),
        (9, "played"),
    ]
    assert [update.version for tag, _, update in replies if tag == 2] == [4, 5]
    assert [said.reason for _, kind, said in replies if kind == "refusal"] == ["NOT_YOUR_TURN"]

    await session.send({"tag": 1, "unwatch": {}}, play(10, "ann", "resign"))
    await session.call.done_writing()
    assert {(tag, kind) for tag, kind, _ in await session.next(4)} == {
        (1, "watch_ended"),
        (2, "update"),
        (2, "watch_ended"),
        (10, "played"),
    }
    assert (await session.call.code()).name == "OK"


async def test_a_bad_command_does_not_end_a_session_but_a_reused_tag_does(table, ann):
    session = Replies(ann)
    await session.send({"tag": 1}, {"tag": 2, "play": {}}, {"tag": 3, "watch": {"match_id": "x"}})
    reasons = [refusal.reason for _, _, refusal in await session.next(3)]
    assert reasons == ["INVALID_FIELD", "INVALID_FIELD", "MATCH_NOT_FOUND"]

    await session.send(*[{"tag": 4, "watch": {"match_id": table}}] * 2)
    with refused("INVALID_FIELD"):
        await session.next(2)


async def test_a_match_that_is_over_is_seen_through_any_eyes(table, users, ann):
    fan = users("fan")
    for viewpoint in ({"seat": 1}, {"open_cards": True}):
        for nosy in (fan, ann, users("shop", "platform"), users("tax", "auditor")):
            with refused("MATCH_NOT_OVER"):
                await nosy.look(table, perspective=viewpoint)
            with refused("MATCH_NOT_OVER"):
                await anext(nosy.updates(table, perspective=viewpoint))
    with refused("MATCH_NOT_OVER"):
        await ann.export(table)
    with refused("MATCH_NOT_OVER"):
        await ann.ListEntries(match_id=table)
    own = await ann.look(table)
    await ann.move(table, "resign")

    assert await fan.look(table, version=3, perspective={"seat": 0}) == own
    opened = [
        update
        async for update in fan.updates(table, after_version=2, perspective={"open_cards": True})
    ]
    assert opened[0].view.open_hands[0].cards == own.view.hand
    with refused("INVALID_FIELD"):
        await fan.look(table, perspective={"seat": 2})
