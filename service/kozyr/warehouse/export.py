"""Filling the tables from a server. The feed says which matches have ended since the last run."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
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
    fetching: deque[asyncio.Task[Exported]] = deque()

    async def write_oldest() -> None:
        exported = await fetching.popleft()
        for row in exported.rows:
            folder.add(row)
        tell(exported)

    async with asyncio.TaskGroup() as group, aclosing(_news(client, folder)) as events:
        async for event in events:
            if event.type == VOIDED:
                folder.mark_voided(event.match.match_id)
            elif event.type in ENDINGS:
                if ended_before is not None and milliseconds(event.time) >= ended_before:
                    break  # a later run goes on from here
                if _is_selected(event.match, folder):
                    fetching.append(group.create_task(_fetch(client, event)))
            if len(fetching) == MATCHES_AT_A_TIME:
                await write_oldest()
            folder.bookmark = Bookmark(int(event.cursor), event.event_id, event.tenant)
        while fetching:
            await write_oldest()


async def _news(client: AsyncClient, folder: Folder) -> AsyncGenerator[FeedEvent]:
    """The last event of the run before is read again, to see that this is the same feed."""
    last = folder.bookmark
    events = client.feed.subscribe(after_cursor=str(max(last.cursor - 1, 0)), stop_at_end=True)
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
    return is_late_enough and game in (None, game_named_in(match.settings.rules))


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
        history = await client.players.list_history(player_id=chair.player, match_id=match_id)
        if history.matches:
            played[chair.player] = history.matches[0]
    return Exported(event, list(rows_of(versions, int(event.cursor), played)))
