"""Chat, and reports about it."""

import grpc
import pytest

from kozyr.api.services.player import reports
from kozyr.match.times import DAY, SECOND
from kozyr.v1.signal_pb2 import EMOTE_HELLO, EMOTE_OOPS, EMOTE_THANKS
from tests.support.calls import refused
from tests.support.platform_calls import feed_of, resign
from tests.support.servers import eventually, token
from tests.support.sessions import TRANSPORTS, session_at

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


async def test_a_report_keeps_the_signals_and_the_feed_only_its_id(boris, shop, report_id):
    kept = await shop.GetReport(report_id=report_id)
    assert (kept.report.player_id, kept.report.text) == ("boris", "She is rude")
    assert [signal.text for signal in kept.signals] == [RUDE]
    (event,) = [event for event in await feed_of(shop) if event.type == "kozyr.player.reported"]
    assert event.report_id == report_id
    assert not any(word in str(event) for word in ("ann", "boris", "rude"))
    with refused("REQUEST_ID_REUSED"):
        await boris.ReportPlayer(request_id="r", reported_player_id="vera")


async def test_a_report_and_its_signals_are_kept_for_30_days(shop, report_id, clock):
    async def listed():
        return [report.report_id for report in (await shop.ListReports()).reports]

    async def is_gone():
        clock.advance(61 * SECOND)
        return not await listed()

    clock.advance(29 * DAY)
    assert await listed() == [report_id]
    assert (await shop.GetReport(report_id=report_id)).signals
    clock.advance(DAY)
    await eventually(is_gone)
    with refused("REPORT_NOT_FOUND", "NOT_FOUND"):
        await shop.GetReport(report_id=report_id)


@pytest.mark.parametrize("erased", ["ann", "boris"])
async def test_an_erasure_takes_the_report_with_it(shop, report_id, erased):
    await shop.ErasePlayer(player_id=erased)
    with refused("REPORT_NOT_FOUND"):
        await shop.GetReport(report_id=report_id)


async def test_reports_are_checked_limited_and_paged(ann, shop, table, clock, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_A_DAY", 3)
    for reason, fields in [
        ("INVALID_FIELD", {"reported_player_id": "ann"}),
        ("FIELD_TOO_LARGE", {"reported_player_id": "boris", "text": "x" * 1001}),
        ("NOT_SEATED", {"reported_player_id": "vera", "match_id": table}),
    ]:
        with refused(reason):
            await ann.ReportPlayer(**fields)
    for name in "aba":
        clock.advance(1)
        await ann.ReportPlayer(reported_player_id=name)
    with refused("LIMIT_REACHED"):
        await ann.ReportPlayer(reported_player_id="c")

    first = await shop.ListReports(page_size=2)
    second = await shop.ListReports(page_token=first.next_page_token)
    assert [r.reported_player_id for r in (*first.reports, *second.reports)] == list("aba")
    assert len((await shop.ListReports(reported_player_id="b")).reports) == 1
