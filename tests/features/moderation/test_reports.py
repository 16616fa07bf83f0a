"""Players' reports, and the chat that is kept with them."""

import pytest

from kozyr.features.chat import tables as chat_tables
from kozyr.features.moderation import reports
from kozyr.match.times import DAY, SECOND
from tests.support.calls import refused
from tests.support.platform_calls import beat, feed_of, invite
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes

RUDE = "<b>Ты дурак</b>"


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
async def test_a_report_outlives_an_erasure(shop, report_id, erased):
    before = await shop.GetReport(report_id=report_id)
    await shop.ErasePlayer(player_id=erased)
    assert await shop.GetReport(report_id=report_id) == before


async def test_an_erasure_lifts_no_limit_and_hides_no_words(ann, boris, shop, table, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_A_DAY", 1)
    await ann.ReportPlayer(reported_player_id="vera")
    await ann.SendSignal(match_id=table, emote="EMOTE_LAUGH")
    await ann.ErasePlayer()
    with refused("LIMIT_REACHED"):
        await ann.ReportPlayer(reported_player_id="vera")
    made = await boris.ReportPlayer(reported_player_id="ann", match_id=table)
    assert len((await shop.GetReport(report_id=made.report_id)).signals) == 1


async def test_a_report_keeps_the_name_that_was_reported(ann, boris, shop):
    await ann.SetDisplayName(display_name=RUDE)
    made = await boris.ReportPlayer(reported_player_id="ann")
    await ann.SetDisplayName(display_name="Ann")
    assert (await shop.GetReport(report_id=made.report_id)).report.reported_display_name == RUDE


async def test_no_flood_and_no_leaving_gets_rid_of_what_was_said(
    ann, boris, vera, shop, set_policy, clock, members, monkeypatch
):
    monkeypatch.setattr(chat_tables, "LATEST", 2)
    await set_policy(signals="SIGNALS_TEXT")
    table = await invite(vera, "ann", "boris", "gleb")
    for player in (ann, boris):
        await player.JoinMatch(match_id=table)
    await ann.SendSignal(match_id=table, text=RUDE)
    for flooder in (vera, ann) * 3:
        await flooder.SendSignal(match_id=table, text=flooder.name)
    await ann.LeaveMatch(match_id=table)
    for player in ("ann", "boris"):
        await vera.RemovePlayer(match_id=table, player_id=player)

    made = await boris.ReportPlayer(reported_player_id="ann", match_id=table)

    for _ in ("at once", "once unreported chat has gone"):
        kept = (await shop.GetReport(report_id=made.report_id)).signals
        assert [signal.text for signal in kept] == [RUDE, "ann", "ann", "vera", "ann"]
        await members[0].node.matches.store.write(chat_tables.forget_old, clock.now() + 2 * DAY)


async def test_a_tenant_can_reserve_erasure(ann, shop, set_policy):
    await ann.SetDisplayName(display_name="Ann")
    await set_policy(reserve_erasure=True)
    with refused("RESERVED_TO_PLATFORM"):
        await ann.ErasePlayer()
    assert (await ann.GetPlayer()).player.display_name == "Ann"
    await shop.ErasePlayer(player_id="ann")
    assert not (await ann.GetPlayer()).player.display_name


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


async def test_a_report_does_not_tell_who_played_in_private(ann, boris, vera, set_policy):
    await set_policy(private_history=True)
    match_id = await beat(ann, boris)
    for guess in ("ann", "gleb"):
        with refused("MATCH_PRIVATE"):
            await vera.ReportPlayer(reported_player_id=guess, match_id=match_id)
