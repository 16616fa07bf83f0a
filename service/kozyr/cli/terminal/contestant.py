"""A person in a tournament: checking in, waiting, and playing each table as it comes."""

import asyncio
from collections.abc import Sequence

from rich.console import Console

from kozyr.cli.terminal.human_player import HumanPlayer
from kozyr.cli.terminal.keyboard import is_interactive, means_quit, typed_line
from kozyr.cli.terminal.tournaments import OVER, own_state
from kozyr.client import AsyncClient, Refused
from kozyr.core.text import printable
from kozyr.v1.lobby_service_pb2 import InboxItem
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL
from kozyr.v1.tournament_pb2 import Entrant, Tournament
from kozyr.v1.tournament_service_pb2 import WatchTournamentResponse

WAITING = "Your tables come here by themselves. Type quit to stop waiting."


class Contestant:
    def __init__(
        self,
        console: Console,
        client: AsyncClient,
        tournament_id: str,
        player_id: str,
        partners: Sequence[str],
    ) -> None:
        self._console = console
        self._client = client
        self._tournament_id = tournament_id
        self._player_id = player_id
        self._partners = partners
        self._told = ""
        self._has_checked_in = False
        # News, the match id of a table, or None when the person quits.
        self._happenings = asyncio.Queue[WatchTournamentResponse | str | None]()

    async def join(self) -> Entrant:
        joined = await self._client.tournaments.join_tournament(
            tournament_id=self._tournament_id, player_id=self._player_id, partner_ids=self._partners
        )
        return joined.entrant

    async def play(self) -> bool:
        """Whether the person stayed to the end."""
        async with asyncio.TaskGroup() as sources:
            tasks = sources.create_task(self._watch()), sources.create_task(self._watch_inbox())
            stayed = await self._follow()
            for task in tasks:
                task.cancel()
        return stayed

    async def _watch(self) -> None:
        async for news in self._client.tournaments.watch_tournament(
            tournament_id=self._tournament_id, player_id=self._player_id, leaders=1
        ):
            self._happenings.put_nowait(news)

    async def _watch_inbox(self) -> None:
        """The standings name a table too, but before its match exists."""
        seen = set[str]()
        async for news in self._client.lobby.watch_inbox(player_id=self._player_id):
            for item in news.items:
                is_ours = item.tournament_id == self._tournament_id
                if is_ours and item.kind != InboxItem.KIND_GONE and item.match.match_id not in seen:
                    seen.add(item.match.match_id)
                    self._happenings.put_nowait(item.match.match_id)

    async def _listen(self) -> None:
        if is_interactive():  # a script's lines wait for their turns
            while (line := await typed_line()) is not None and not means_quit(line):
                self._console.print(WAITING, style="dim")
            self._happenings.put_nowait(None)

    async def _follow(self) -> bool:
        self._console.print(WAITING, style="dim")
        while (happening := await self._next_happening()) is not None:
            if isinstance(happening, str):
                if not await self._play_table(happening):
                    break
            elif happening.tournament.status in OVER:
                return True
            else:
                await self._hear(happening)
        return False

    async def _next_happening(self) -> WatchTournamentResponse | str | None:
        listener = asyncio.create_task(self._listen())
        try:
            return await self._happenings.get()
        finally:
            listener.cancel()  # a table listens for itself

    async def _hear(self, news: WatchTournamentResponse) -> None:
        own, is_check_in = news.own, news.tournament.status == Tournament.STATUS_CHECK_IN
        if is_check_in and news.HasField("own") and not self._has_checked_in:
            own, self._has_checked_in = await self.join(), True
            self._console.print("You have checked in.")
        if self._told != (state := own_state(own)):
            self._told = state
            self._console.print(state)

    async def _play_table(self, match_id: str) -> bool:
        """Whether the person goes on."""
        try:
            table = await self._client.join(match_id, player_id=self._player_id)
        except Refused as refused:  # an opponent may have declined it already
            self._console.print(printable(f"Match {match_id}: {refused}"), style="yellow")
            return True
        self._console.print(f"\nMatch {match_id}. Type help for help.", style="bold")
        if stayed := await HumanPlayer(self._console, self._client, table, BOT_LEVEL_NORMAL).play():
            self._console.print(f"\n{WAITING}", style="dim")
        return stayed
