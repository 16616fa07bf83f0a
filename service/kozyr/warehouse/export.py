"""Filling the tables from a server. The feed says which matches have ended since the last run."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from datetime import date

from kozyr.client import AsyncClient, Reason, Refused
from kozyr.games.wire import game_named_in
from kozyr.match.times import milliseconds
from kozyr.store.archive.places import Place
from kozyr.v1.audit_service_pb2 import MatchLog
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Match
from kozyr.warehouse.flattening import rows_of
from kozyr.warehouse.folder import NOTE, Bookmark, Ending, Folder, WarehouseError
from kozyr.warehouse.logs import MATCHES_IN_A_CALL, Logs
from kozyr.warehouse.voids import follow_voids

ENDINGS, VOIDED = ("kozyr.match.finished", "kozyr.match.aborted"), "kozyr.match.voided"
WITHHELD = Reason.MATCH_PRIVATE, Reason.MATCH_EXPIRED

# Is given a match's ending, whether it was added, and why it cannot be read if that is so.
Tell = Callable[[Ending, bool, str], None]


async def export_tables(
    client: AsyncClient, archive: Place | None, folder: Folder, ended_before: int | None, tell: Tell
) -> None:
    logs, head = Logs(client, archive), None
    if folder.bookmark.cursor:
        head, voided_since = await _look_ahead(client, folder)
        if voided_since is not None:
            await follow_voids(folder, logs, voided_since)
        await _add_repaired(folder, logs, tell)
    last, endings = folder.bookmark, []
    async with aclosing(_events_after(client, last.cursor)) as events:
        async for event in events:
            is_ending = event.type in ENDINGS
            is_too_late = ended_before is not None and milliseconds(event.time) >= ended_before
            if (head is not None and int(event.cursor) > head) or (is_ending and is_too_late):
                break  # a later run goes on from here
            if is_ending and _is_selected(event.match, folder):
                endings.append(event)
            if len(endings) == MATCHES_IN_A_CALL:
                await _add(folder, logs, endings, tell)
                endings = []
            last = _bookmark_at(event)
    await _add(folder, logs, endings, tell)
    folder.bookmark = last


async def _add(folder: Folder, logs: Logs, events: Sequence[FeedEvent], tell: Tell) -> None:
    told = await logs.ask([event.match.match_id for event in events]) if events else {}
    for event in events:
        ending = Ending(event.match.match_id, int(event.cursor), str(_day_of(event.match)))
        is_added, fault = await _add_match(folder, logs, ending, told.get(ending.match_id))
        if fault:
            folder.unreadable.append(ending)
        folder.bookmark = _bookmark_at(event)
        tell(ending, is_added, fault)


async def _add_repaired(folder: Folder, logs: Logs, tell: Tell) -> None:
    """Each gets files of its own, which a repeat after a crash would just write again."""
    for ending in list(folder.unreadable):
        log = (await logs.ask([ending.match_id])).get(ending.match_id)
        is_added, fault = await _add_match(folder, logs, ending, log)
        if not fault:
            folder.unreadable.remove(ending)
            folder.save()
            tell(ending, is_added, "")


async def _add_match(
    folder: Folder, logs: Logs, ending: Ending, log: MatchLog | None
) -> tuple[bool, str]:
    try:
        if log:
            folder.add(ending.day, list(rows_of(await logs.versions(log), ending.cursor, log)))
    except Refused as refused:
        if refused.reason not in (*WITHHELD, Reason.MATCH_DAMAGED, Reason.MATCH_KEY_LOST):
            raise
        return False, "" if refused.reason in WITHHELD else str(refused)
    return log is not None, ""


async def _look_ahead(client: AsyncClient, folder: Folder) -> tuple[int, date | None]:
    """The feed's last cursor, and the day of the oldest match that has newly been voided."""
    last, days = folder.bookmark, []
    head, mismatch = (
        last.cursor,
        WarehouseError(
            f"{folder.path} holds an export of another tenant or server, or the database has "
            f"been restored since. Give another folder, or delete {NOTE} to export anew."
        ),
    )
    events = client.feed.subscribe(
        after_cursor=str(head), after_event_id=last.event_id, stop_at_end=True
    )
    try:
        async for event in events:
            head = int(event.cursor)
            if event.tenant != last.tenant:
                raise mismatch
            if event.type == VOIDED and folder.selection.game in (None, _game_of(event.match)):
                days.append(_day_of(event.match))
    except Refused as refused:
        if refused.reason == Reason.CURSOR_EXPIRED:
            gap = f"The feed has expired past the last run in {folder.path}, which leaves a gap."
            raise WarehouseError(f"{gap} Go on in another folder.") from None
        raise mismatch if refused.reason == Reason.CURSOR_NOT_FOUND else refused from None
    finally:
        await events.aclose()
    return head, min(days, default=None)


def _events_after(client: AsyncClient, cursor: int) -> AsyncGenerator[FeedEvent]:
    return client.feed.subscribe(after_cursor=str(cursor or ""), stop_at_end=True)


def _bookmark_at(event: FeedEvent) -> Bookmark:
    return Bookmark(int(event.cursor), event.event_id, event.tenant)


def _day_of(match: Match) -> date:
    return match.end_time.ToDatetime().date()


def _game_of(match: Match) -> str:
    return game_named_in(match.settings.rules)


def _is_selected(match: Match, folder: Folder) -> bool:
    game, ended_since = folder.selection
    is_late_enough = ended_since is None or milliseconds(match.end_time) >= ended_since
    return is_late_enough and game in (None, _game_of(match))
