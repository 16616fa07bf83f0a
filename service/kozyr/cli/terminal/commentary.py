"""A live match in words, update by update."""

from contextlib import suppress

from rich.console import Console

from kozyr.audit.report import Report
from kozyr.cli.terminal.drawing import Drawing, seating_news, why_aborted
from kozyr.client import AsyncClient, Refused
from kozyr.core.text import printable
from kozyr.v1.match_pb2 import Update


def begins_deal(update: Update) -> bool:
    return any(event.game.HasField("dealt") for event in update.events)


class Commentary:
    def __init__(self, console: Console, client: AsyncClient) -> None:
        self._console = console
        self._client = client
        self._names: dict[str, str] = {}
        self._seats: list[str] = []
        self._drawing: Drawing | None = None

    async def tell(self, update: Update) -> None:
        if update.HasField("match"):
            await self._learn_seats(update)
        for news in filter(None, (seating_news(event, self._name) for event in update.events)):
            self._console.print(printable(news))
        if self._drawing is not None:
            events = list(update.events)
            dealt = next((i for i, e in enumerate(events) if e.game.HasField("dealt")), len(events))
            if story := self._drawing.story(events[:dealt]):
                self._console.print(story)
            if events[dealt:]:
                self._console.print(f"\nDeal {update.view.deal + 1}", style="bold")
                self._console.print(self._drawing.story(events[dealt:]))
        if update.match.HasField("result") and self._drawing is not None:
            self._console.print()
            self._console.print(self._drawing.result(update.match.result))
        elif update.match.HasField("result"):
            why = why_aborted(update.match.result, self._name)
            self._console.print(f"The match was aborted before its start{why}", style="bold")

    def draw_table(self, update: Update) -> None:
        if self._drawing is not None:
            self._console.print()
            self._console.print(self._drawing.table(update.view, update.waiting_on))

    def verdict(self, report: Report) -> None:
        self._console.print(
            "Verified: the server's signed record holds, and agrees with all that was seen here."
        )
        for note in report.notes:
            self._console.print(printable(note), style="dim")

    async def _learn_seats(self, update: Update) -> None:
        ids = [seat.player_id for seat in update.match.seats]
        if new := [each for each in ids if each and each not in self._names]:
            self._names |= {each: each for each in new}
            with suppress(Refused):  # their ids will do
                answer = await self._client.players.get_display_names(player_ids=new)
                self._names |= answer.display_names
        self._seats = [self._names.get(each, "") for each in ids]
        if update.HasField("view"):
            seat = update.seat if update.HasField("seat") else None
            self._drawing = Drawing(update.match.settings.rules, self._seats, seat)

    def _name(self, player_id: str) -> str:
        return self._names.get(player_id, player_id)
