"""The Player, Lobby and Feed services."""

import asyncio
import inspect
from contextlib import AsyncExitStack, aclosing
from datetime import UTC, datetime, timedelta

import grpc
import pytest

from kozyr.client import AsyncClient, KozyrError, Reason, Refused
from kozyr.v1 import audit_service_pb2 as audit
from kozyr.v1 import feed_service_pb2 as feed
from kozyr.v1 import lobby_service_pb2 as lobby
from kozyr.v1 import match_service_pb2 as match
from kozyr.v1 import player_service_pb2 as player
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.signal_pb2 import EMOTE_HELLO, EMOTE_THANKS, EMOTE_WELL_PLAYED
from tests.support.client_play import DURAK
from tests.support.servers import eventually

# These are behind methods of the client or of a table.
OWN_METHODS = {"Watch", "Session", "ExportMatch", "SignInAsGuest", "RefreshToken", "RecoverGuest"}
OWN_METHODS.add("SignInWithTelegram")  # only a page inside Telegram has what it needs


class RecordedMethods(grpc.GenericRpcHandler):
    """It notes which method is called, and implements none."""

    def __init__(self):
        self.called = []

    def service(self, handler_call_details):
        self.called.append(handler_call_details.method)


async def test_every_call_of_the_api_is_in_the_client_under_its_own_name():
    faces = {match: "matches", audit: "audit", player: "players", lobby: "lobby", feed: "feed"}
    recorded = RecordedMethods()
    server = grpc.aio.server(handlers=[recorded])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(server.stop, None)
        client = await stack.enter_async_context(AsyncClient(f"127.0.0.1:{port}", "a-token"))
        for module, face_name in faces.items():
            (service,) = module.DESCRIPTOR.services_by_name.values()
            face, reached = getattr(client, face_name), {}
            for name in dir(face):
                if not name.startswith(("_", "all_")):
                    answer = getattr(face, name)()
                    with pytest.raises(KozyrError):
                        await (answer if inspect.isawaitable(answer) else anext(answer))
                    reached[name.title().replace("_", "")] = recorded.called.pop()
            assert reached == {
                name: f"/{service.full_name}/{name}"
                for name in set(service.methods_by_name) - OWN_METHODS
            }


async def test_a_guest_has_a_name_and_is_recovered_on_another_device(server):
    async with AsyncClient(server.address) as phone, AsyncClient(server.address) as laptop:
        guest = await phone.sign_in_as_guest("Аня")
        code = (await phone.players.create_recovery_code()).recovery_code

        assert (await laptop.recover_guest(code)).player_id == guest.player_id
        assert (await laptop.players.get_player()).player.display_name == "Аня"


async def test_a_quick_match_is_found_across_a_cut_and_counts_and_has_a_rematch(connect, proxy):
    ann, boris = (connect(name, at=proxy, tenant="quick") for name in ("ann", "boris"))
    proxy.lose_reply(b"QuickMatch")

    found = await asyncio.gather(*[each.lobby.quick_match(**DURAK) for each in (ann, boris)])

    (match_id,) = {each.match_id for each in found}
    assert proxy.sprung == 1
    assert [each.match_id async for each in ann.lobby.all_waiting_matches()] == [match_id]
    tables = [await each.join(match_id) for each in (ann, boris)]
    await tables[0].look()
    await tables[0].resign()
    await tables[1].verify()

    async def ranking():
        lines = ann.players.all_leaderboard(game="durak", page_size=1)
        return [line.player_id async for line in lines]

    assert await eventually(ranking) == ["boris", "ann"]
    assert [each.match.match_id async for each in ann.players.all_history()] == [match_id]
    rematch = (await ann.lobby.rematch(match_id=match_id)).match
    assert (await boris.lobby.get_rematch(match_id=match_id)).match.match_id == rematch.match_id


async def test_an_entry_is_used_by_a_match_or_released(connect, proxy):
    shop = connect("shop", "backend", at=proxy, tenant="stakes")
    ann, boris = (connect(name, tenant="stakes") for name in ("ann", "boris"))
    await shop.lobby.set_tenant_policy(policy={"pools": {"gold": DURAK | {"entry_required": True}}})
    with pytest.raises(Refused) as refused:
        await ann.lobby.quick_match(pool="gold")
    assert refused.value.reason == Reason.ENTRY_REQUIRED

    terms = {"pool": "gold", "expire_time": datetime.now(UTC) + timedelta(hours=1)}
    proxy.lose_reply(b"hold-ann")
    for name in ("ann", "boris"):
        await shop.lobby.grant_entry(hold_id=f"hold-{name}", player_id=name, **terms)
    assert proxy.sprung == 1
    found, _ = await asyncio.gather(*[each.lobby.quick_match(pool="gold") for each in (ann, boris)])
    tables = [await each.join(found.match_id) for each in (ann, boris)]
    await tables[0].look()
    await tables[0].resign()
    await tables[1].verify()

    events = [event async for event in shop.feed.subscribe(stop_at_end=True)]
    used = [event.entry for event in events if event.type == "kozyr.entry.used"]
    (ending,) = (event.match for event in events if event.type == "kozyr.match.finished")
    for holders in (used, ending.seats):
        held = sorted((each.player_id, each.hold_id) for each in holders)
        assert held == [("ann", "hold-ann"), ("boris", "hold-boris")]

    await shop.lobby.grant_entry(hold_id="spare", player_id="ann", **terms)
    with pytest.raises(Refused) as refused:
        await boris.lobby.cancel_entry(hold_id="spare")
    assert refused.value.reason == Reason.ENTRY_NOT_FOUND
    await shop.lobby.cancel_entry(hold_id="spare")
    listed = (await shop.lobby.list_granted_entries(hold_ids=["hold-ann", "spare"])).entries
    assert [each.state for each in listed] == [GrantedEntry.STATE_USED, GrantedEntry.STATE_RELEASED]


async def test_the_inbox_begins_again_after_a_cut(connect, proxy):
    ann, boris = connect("ann", at=proxy, tenant="inbox"), connect("boris", tenant="inbox")
    async with aclosing(ann.lobby.watch_inbox()) as inbox:
        assert (await anext(inbox)).complete
        match = await boris.create(DURAK | {"seats": [{"player_id": "ann"}, {}]})
        assert (await anext(inbox)).items[0].kind == lobby.InboxItem.KIND_INVITATION
        proxy.cut()
        again = await anext(inbox)
        assert (again.complete, again.items[0].match.match_id) == (True, match.match_id)
        await ann.table(match.match_id).leave()
        assert (await anext(inbox)).items[0].kind == lobby.InboxItem.KIND_GONE


async def test_a_table_chats(connect, session):
    ann, boris = (connect(name, session=session) for name in ("ann", "boris"))
    match, heard = await ann.create(DURAK | {"max_seats": 2}), asyncio.Queue()
    hers, his = [await each.join(match.match_id) for each in (ann, boris)]

    async with aclosing(his.watch(on_signal=heard.put_nowait)) as updates:
        await anext(updates)
        ending = asyncio.ensure_future(anext(updates))
        await hers.send_signal(EMOTE_HELLO)
        signal = await heard.get()
        with pytest.raises(Refused, match="Only emotes"):
            await hers.send_signal("Hi")
        with pytest.raises(Refused, match="No bot is playing"):
            await hers.reclaim()
        await hers.resign()
        await ending

    assert (signal.player_id, signal.emote) == ("ann", EMOTE_HELLO)


async def test_each_message_is_heard_once_through_cuts_and_after_the_end(connect, proxy, session):
    ann, boris = (connect(f"{name}-{session}", at=proxy, session=session) for name in "ab")
    match, heard = await ann.create(DURAK | {"max_seats": 2}), asyncio.Queue()
    hers, his = [await each.join(match.match_id) for each in (ann, boris)]
    proxy.lose_reply(match.match_id.encode())
    await hers.send_signal(EMOTE_HELLO)

    async def versions(**options):
        return [each.version async for each in his.watch(3, on_signal=heard.put_nowait, **options)]

    watching = asyncio.create_task(versions(signals_after_end=True))
    assert (await heard.get()).emote == EMOTE_HELLO
    await hers.resign()
    proxy.cut()
    for emote in (EMOTE_WELL_PLAYED, EMOTE_THANKS):
        await hers.send_signal(emote)
        assert (await heard.get()).emote == emote
    assert (await versions(), watching.done(), proxy.sprung) == ([4], False, 1)
    watching.cancel()
    await asyncio.wait([watching])


async def test_the_feed_gives_each_event_once_across_cuts(connect, proxy):
    shop = connect("shop", "platform", tenant="feed")
    events = connect("shop", "platform", at=proxy, tenant="feed").feed.subscribe()
    created, read = [], []
    for _ in range(3):
        created.append((await shop.create(DURAK)).match_id)
        read.append(await anext(events))
        proxy.cut()
    await events.aclose()

    assert [event.match.match_id for event in read] == created
    assert proxy.connections >= 3
    rest = shop.feed.subscribe(after_cursor=read[0].cursor, stop_at_end=True)
    assert [event async for event in rest] == read[1:]
    assert [each.match_id async for each in shop.lobby.all_open_tables()] == created[::-1]
