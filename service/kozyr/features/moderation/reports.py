"""Players' reports about each other."""

import re
import secrets
from collections.abc import Callable
from functools import partial
from hashlib import sha256

from sqlalchemy import Connection

from kozyr.api.auth.access import require_readable
from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.request_checks import other_player, player_meant, require_staff
from kozyr.api.routes import admitted
from kozyr.api.streams.watch import WatchContext
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.text import excerpt
from kozyr.features.accounts.tables import display_names
from kozyr.features.feed import Feed
from kozyr.features.feed.events import REPORTED
from kozyr.features.moderation import tables
from kozyr.features.moderation.tables import Report
from kozyr.match.commands.playing import no_seat_for
from kozyr.match.fields import ID_BYTES, check_request_id, check_text
from kozyr.match.model import LOBBY, PLAYER, Actor, Match
from kozyr.match.times import DAY, timestamp
from kozyr.match.views.summary import is_member
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import player_tag
from kozyr.runtime.scheduling import costs
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.match_list import has_had_tag
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.feed_pb2 import FeedEvent

REPORTS_KEPT = 30 * DAY

TEXT_BYTES = 1000
REPORTS_A_DAY = 20
REPORT_ID_BYTES = 12


class Reports:
    def __init__(self, watches: WatchContext, feed: Feed) -> None:
        # Other features keep their evidence for a new report until the time given, and show it.
        self.keep_evidence: list[Callable[[Connection, Report, int], None]] = []
        self.add_evidence: list[Callable[[Connection, Report, pb.GetReportResponse], None]] = []
        self._watches = watches
        self._matches = watches.matches
        self._store = watches.matches.store
        self._feed = feed

    async def report_player(
        self, caller: Caller, request: pb.ReportPlayerRequest
    ) -> pb.ReportPlayerResponse:
        tenant, player = caller.tenant, player_meant(caller, request.player_id)
        reported = other_player("reported_player_id", request.reported_player_id, player)
        check_request_id(request.request_id)
        check_text("text", re.sub("[\r\n\t]", " ", request.text), TEXT_BYTES)
        if request.match_id:
            match = (await self._matches.reads.latest(caller, request.match_id)).match
            if not await self._was_in(match, player):
                require_readable(match, Actor(PLAYER, player))
                await self._watches.require_may_read(match, Actor(PLAYER, player))
            if not await self._was_in(match, reported):
                raise no_seat_for(reported)
        identity = "\0".join((player, request.request_id or secrets.token_urlsafe()))
        report_id = sha256(identity.encode()).digest()[:REPORT_ID_BYTES].hex()
        now = self._matches.time.now()
        report = Report(tenant, report_id, now, player, reported, request.match_id, request.text)
        # The feed cannot be erased, so it does not even say who made the report.
        event = FeedEvent(type=REPORTED, report_id=report_id)
        await self._feed.write(Caller(tenant, LOBBY), partial(self._file, report=report), event)
        return pb.ReportPlayerResponse(report_id=report_id)

    async def get_report(
        self, caller: Caller, request: pb.GetReportRequest
    ) -> pb.GetReportResponse:
        require_staff(caller)
        check_text("report_id", request.report_id, 2 * REPORT_ID_BYTES, required=True)

        def read(connection: Connection) -> pb.GetReportResponse:
            if (report := tables.get_report(connection, caller.tenant, request.report_id)) is None:
                sentence = 'There is no report "{report}"'
                raise Refusal(Reason.REPORT_NOT_FOUND, sentence, report=excerpt(request.report_id))
            response = pb.GetReportResponse(report=_shown(report))
            for add in self.add_evidence:
                add(connection, report, response)
            return response

        return await self._store.read(read)

    @admitted(cost=costs.LIST)
    async def list_reports(
        self, caller: Caller, request: pb.ListReportsRequest
    ) -> pb.ListReportsResponse:
        require_staff(caller)
        check_text("reported_player_id", request.reported_player_id, ID_BYTES)
        size = page_size(request.page_size, default=50, most=200)
        raw = place_in(request, request.page_token, size=6 + REPORT_ID_BYTES)
        before = (int.from_bytes(raw[:6]), raw[6:].hex()) if raw else None
        found = await self._store.read(
            tables.newest_reports, caller.tenant, request.reported_player_id, size + 1, before
        )
        response = pb.ListReportsResponse(reports=map(_shown, found[:size]))
        if len(found) > size:
            last = found[size - 1]
            place = last.created_at.to_bytes(6) + bytes.fromhex(last.report_id)
            response.next_page_token = page_token(request, place)
        return response

    async def _was_in(self, match: Match, player: str) -> bool:
        """Neither leaving a table nor removing the witness gets rid of a report."""
        tag = player_tag(player)
        return is_member(match, player) or await self._store.read(
            has_had_tag, match.terms.match_id, tag
        )

    async def forget_old(self, now: int) -> None:
        await self._store.write(tables.forget_reports, now - REPORTS_KEPT)

    def _file(self, connection: Connection, report: Report) -> bool:
        take_lock(connection, Lock.REPORTS)
        tenant, now, reported = report.tenant, report.created_at, report.reported_id
        if (first := tables.get_report(connection, tenant, report.report_id)) is not None:
            if first._replace(created_at=now, reported_name=None) != report:
                sentence = "The request id was already used for a different report"
                raise Refusal(Reason.REQUEST_ID_REUSED, sentence)
            return False
        if (
            tables.count_reports_by(connection, tenant, report.player_id, now - DAY)
            >= REPORTS_A_DAY
        ):
            raise limit_reached("reports a day by one player", REPORTS_A_DAY, retry_after=3600)
        for keep in self.keep_evidence:
            keep(connection, report, now + REPORTS_KEPT)
        name = display_names(connection, tenant, [reported]).get(reported)
        tables.add_report(connection, report._replace(reported_name=name))
        return True


def _shown(report: Report) -> pb.Report:
    return pb.Report(
        report_id=report.report_id,
        create_time=timestamp(report.created_at),
        player_id=report.player_id,
        reported_player_id=report.reported_id,
        match_id=report.match_id,
        text=report.text,
        reported_display_name=report.reported_name or "",
    )
