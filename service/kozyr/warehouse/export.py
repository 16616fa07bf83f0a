"""Filling the tables from a server. The feed says which matches have ended since the last run."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import NamedTuple

from kozyr.client import AsyncClient, Reason, Refused
from kozyr.games.wire import game_named_in
from kozyr.match.times import milliseconds
from kozyr.record.export import versions_of
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Match
from kozyr.v1.player_service_pb2 import PlayedMatch
from kozyr.warehouse.flattening import rows_of
from kozyr.warehouse.folder import NOTE, Bookmark, Folder, WarehouseError
from kozyr.warehouse.tables import Row

ENDINGS, VOIDED = ("kozyr.match.finished", "kozyr.match.aborted"), "kozyr.match.voided"
MATCHES_AT_A_TIME = 4


class Exported(NamedTuple):
    event: FeedEvent
    rows: list[Row]
    fault: str = ""  # why the match can never be read


async def export_tables(
    client: AsyncClient, folder: Folder, ended_before: int | None, tell: Callable[[Exported], None]
) -> None:
    earlier, head = folder.bookmark.cursor, await _drop_what_voids_have_changed(client, folder)
    fetching: deque[asyncio.Task[Exported]] = deque()

    async def write_oldest() -> None:
        exported = await fetching.popleft()
        for row in exported.rows:
            folder.add(row)
        if exported.fault or int(exported.event.cursor) > earlier:
            tell(exported)

    events = _events_after(client, folder.kept_up_to)
    async with asyncio.TaskGroup() as group, aclosing(events):
        async for event in events:
            cursor, is_ending = int(event.cursor), event.type in ENDINGS
            is_too_late = ended_before is not None and milliseconds(event.time) >= ended_before
            if cursor > head or (is_ending and is_too_late and cursor > earlier):
                break  # a later run goes on from here
            if is_ending and _is_selected(event.match, folder):
                fetching.append(group.create_task(_fetch(client, event)))
            if len(fetching) == MATCHES_AT_A_TIME:
                await write_oldest()
            folder.bookmark = Bookmark(cursor, event.event_id, event.tenant)
        while fetching:
            await write_oldest()


async def _drop_what_voids_have_changed(client: AsyncClient, folder: Folder) -> int:
    """A void changes the ratings of the matches after it too. Gives the last cursor that it saw."""
    head, voided = folder.bookmark.cursor, set()
    async with aclosing(_news(client, folder)) as events:
        async for event in events:
            head, match = int(event.cursor), event.match
            if event.type == VOIDED and _is_selected(match, folder):
                voided.add(match.match_id)
            elif event.type == VOIDED and folder.selection.game in (None, _game_of(match)):
                folder.kept_up_to = 0  # it ended before them all
    folder.drop_from_first_of(voided)
    return head


def _events_after(client: AsyncClient, cursor: int) -> AsyncGenerator[FeedEvent]:
    return client.feed.subscribe(after_cursor=str(max(cursor, 0)), stop_at_end=True)


def _game_of(match: Match) -> str:
    return game_named_in(match.settings.rules)


async def _news(client: AsyncClient, folder: Folder) -> AsyncGenerator[FeedEvent]:
    """The last event of the run before is read again, to see that this is the same feed."""
    last = folder.bookmark
    events = _events_after(client, last.cursor - 1)
    async with aclosing(events):
        try:
            again = await anext(events, FeedEvent()) if last.cursor else FeedEvent()
        except Refused as refused:
            if refused.reason != Reason.CURSOR_NOT_FOUND:
                raise
            again = FeedEvent()
        if (again.event_id, again.tenant) != (last.event_id, last.tenant):
            raise WarehouseError(
                f"{folder.path} holds an export of another tenant or server, or the database has "
                f"been restored since. Give another folder, or delete {NOTE} to export anew."
            )
        async for event in events:
            yield event


def _is_selected(match: Match, folder: Folder) -> bool:
    _, game, ended_since = folder.selection
    is_late_enough = ended_since is None or milliseconds(match.end_time) >= ended_since
    return is_late_enough and game in (None, _game_of(match))


async def _fetch(client: AsyncClient, event: FeedEvent) -> Exported:
    match_id = event.match.match_id
    try:
        entries = client.audit.all_entries(match_id=match_id, page_size=1000)
        versions = list(versions_of([entry async for entry in entries]))
    except Refused as refused:
        if refused.reason not in (Reason.MATCH_DAMAGED, Reason.MATCH_KEY_LOST):
            raise
        return Exported(event, [], str(refused))
    played: dict[str, PlayedMatch] = {}
    for chair in versions[-1].match.people if event.match.rated else ():
        ask = partial(client.players.list_history, player_id=chair.player, match_id=match_id)
        while (history := await ask()).rerating:  # noqa: ASYNC110
            await asyncio.sleep(1)
        if history.matches:
            played[chair.player] = history.matches[0]
    return Exported(event, list(rows_of(versions, int(event.cursor), played)))
