import grpc
import pytest

from kozyr.features.chat import handlers
from kozyr.v1.signal_pb2 import EMOTE_HELLO, EMOTE_OOPS, EMOTE_THANKS
from tests.support.calls import refused
from tests.support.platform_calls import resign
from tests.support.servers import token
from tests.support.sessions import TRANSPORTS, session_at

pytestmark = pytest.mark.two_nodes

RUDE = "<b>Ты дурак</b>"


async def listening(viewer, match_id, signals=True):
    watch = viewer.Watch(match_id=match_id, signals=signals)
    await watch.read()
    return watch


async def heard(watch):
    while not (response := await watch.read()).HasField("signal"):
        pass
    return response.signal


async def until_present(viewer, match_id, name):
    async for response in viewer.Watch(match_id=match_id):
        if name in response.presence.player_ids:
            return


async def test_a_signal_reaches_the_watches_that_asked_and_not_the_log(ann, boris, vera, table):
    asked = [await listening(viewer, table) for viewer in (ann, vera, boris)]
    deaf = await listening(boris, table, signals=False)
    await until_present(ann, table, "boris")

    await ann.SendSignal(match_id=table, emote=EMOTE_HELLO)

    for watch in asked:
        signal = await heard(watch)
        assert (signal.player_id, signal.emote) == ("ann", EMOTE_HELLO)
    assert (await ann.look(table)).version == 3
    await resign(ann, table)
    while (response := await deaf.read()) is not grpc.aio.EOF:
        assert not response.HasField("signal")


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_session_sends_and_hears_signals(members, tmp_path, table, transport):
    async with session_at(members[0].node, transport, token(tmp_path, "ann")) as session:
        await session.send({"tag": 1, "watch": {"match_id": table, "signals": True}})
        await session.reply("update")
        await session.send({"tag": 2, "send_signal": {"match_id": table, "emote": EMOTE_OOPS}})
        replies = {}
        while not {"signal", "signal_sent"} <= replies.keys():
            reply = await session.next()
            replies[reply.WhichOneof("kind")] = reply
    assert (replies["signal"].tag, replies["signal"].signal.emote) == (1, EMOTE_OOPS)
    assert replies["signal_sent"].tag == 2


async def test_a_tenant_chooses_what_may_be_said(ann, vera, table, set_policy):
    with refused("SIGNAL_NOT_ALLOWED", "PERMISSION_DENIED"):
        await ann.SendSignal(match_id=table, text="Hi")
    await set_policy(signals="SIGNALS_NONE")
    with refused("SIGNAL_NOT_ALLOWED"):
        await ann.SendSignal(match_id=table, emote=EMOTE_HELLO)

    await set_policy(signals="SIGNALS_TEXT")
    watch = await listening(ann, table)
    for content in [{}, {"emote": 99}, *({"text": t} for t in ("", " \u200b", "a\nb"))]:
        with refused("INVALID_FIELD"):
            await ann.SendSignal(match_id=table, **content)
    with refused("FIELD_TOO_LARGE"):
        await ann.SendSignal(match_id=table, text="я" * 141)
    with refused("NOT_SEATED"):
        await vera.SendSignal(match_id=table, text="He has the ace")
    await ann.SendSignal(match_id=table, text=RUDE)
    assert (await heard(watch)).text == RUDE


async def test_signals_are_limited_in_rate_for_each_player(ann, boris, table):
    async def flood():
        for _ in range(100):
            await ann.SendSignal(match_id=table, emote=EMOTE_HELLO)

    with refused("RATE_LIMITED"):
        await flood()
    await boris.SendSignal(match_id=table, emote=EMOTE_HELLO)
    await ann.move(table, "attack 7C")


async def test_a_blocked_player_is_not_heard_by_the_blocker(ann, boris, users, table):
    await boris.BlockPlayer(blocked_player_id="ann")
    his, beside = await listening(boris, table), await listening(users("gleb"), table)
    await until_present(ann, table, "boris")
    await ann.SendSignal(match_id=table, emote=EMOTE_OOPS)
    assert (await heard(beside)).emote == EMOTE_OOPS
    await boris.SendSignal(match_id=table, emote=EMOTE_THANKS)
    assert (await heard(his)).emote == EMOTE_THANKS


@pytest.fixture
async def report_id(ann, boris, table, set_policy):
    await set_policy(signals="SIGNALS_TEXT")
    await ann.SendSignal(match_id=table, text=RUDE)
    report = {"reported_player_id": "ann", "match_id": table, "text": "She is rude"}
    first = await boris.ReportPlayer(request_id="r", **report)
    assert await boris.ReportPlayer(request_id="r", **report) == first
    return first.report_id


async def test_players_may_chat_for_five_minutes_after_the_end(ann, boris, table, clock):
    staying = boris.Watch(match_id=table, signals=True, signals_after_end=True)
    leaving = await listening(boris, table)
    await until_present(ann, table, "boris")
    await resign(ann, table)
    while await leaving.read() is not grpc.aio.EOF:
        pass

    clock.advance(299_000)
    await ann.SendSignal(match_id=table, emote=EMOTE_THANKS)
    late = boris.Watch(match_id=table, signals=True, signals_after_end=True)
    for watch in (staying, late):
        assert (await heard(watch)).emote == EMOTE_THANKS

    clock.advance(1001)
    with refused("MATCH_OVER"):
        await ann.SendSignal(match_id=table, emote=EMOTE_THANKS)
    for watch in (staying, late):
        while (response := await watch.read()) is not grpc.aio.EOF:
            assert not response.HasField("signal")


async def test_a_new_watch_gets_what_it_missed_and_may_hear(ann, boris, vera, table, set_policy):
    await set_policy(signals="SIGNALS_TEXT")
    await ann.SendSignal(match_id=table, emote=EMOTE_HELLO)
    await ann.SendSignal(match_id=table, text=RUDE)
    await boris.SendSignal(match_id=table, emote=EMOTE_OOPS)
    watch = await listening(boris, table)
    missed = [await heard(watch) for _ in range(3)]
    assert [each.text or each.emote for each in missed] == [EMOTE_HELLO, RUDE, EMOTE_OOPS]
    assert len({each.signal_id for each in missed}) == 3

    await vera.BlockPlayer(blocked_player_id="ann")
    assert await heard(await listening(vera, table)) == missed[2]
    await set_policy()
    watch = await listening(boris, table)
    assert [await heard(watch) for _ in range(2)] == [missed[0], missed[2]]


async def test_a_message_that_is_sent_again_arrives_once(ann, boris, members, table):
    watch = await listening(boris, table)
    await until_present(ann, table, "boris")
    for member in members * 7:  # more often than the rate allows
        await member.users("ann").SendSignal(match_id=table, emote=EMOTE_HELLO, request_id="once")
    with refused("REQUEST_ID_REUSED"):
        await ann.SendSignal(match_id=table, emote=EMOTE_OOPS, request_id="once")
    await ann.SendSignal(match_id=table, emote=EMOTE_THANKS)
    assert [(await heard(watch)).emote for _ in range(2)] == [EMOTE_HELLO, EMOTE_THANKS]


async def test_a_player_may_say_only_so_much_in_a_day(ann, boris, table, monkeypatch):
    monkeypatch.setattr(handlers, "MOST_IN_A_DAY", 1)
    for player in (ann, boris):
        await player.SendSignal(match_id=table, emote=EMOTE_HELLO)
    with refused("LIMIT_REACHED"):
        await ann.SendSignal(match_id=table, emote=EMOTE_HELLO)


async def test_what_was_said_before_an_erasure_is_never_sent_again(ann, boris, table):
    await ann.SendSignal(match_id=table, emote=EMOTE_OOPS)
    await ann.ErasePlayer()
    await ann.SendSignal(match_id=table, emote=EMOTE_HELLO)
    await ann.SetDisplayName(display_name="Ann")
    await resign(ann, table)
    told = [each.signal.emote async for each in boris.Watch(match_id=table, signals=True)]
    assert [emote for emote in told if emote] == [EMOTE_HELLO]
