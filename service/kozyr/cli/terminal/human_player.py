"""A person at a table: updates come in, and typed lines go out as moves."""

import asyncio
from collections.abc import Awaitable, Callable

from rich.console import Console

from kozyr.cli.terminal.commentary import Commentary, begins_deal
from kozyr.cli.terminal.drawing import coloured
from kozyr.cli.terminal.keyboard import is_interactive, means_quit, typed_line
from kozyr.cli.terminal.menu import Menu, Unclear, spelled
from kozyr.client import AsyncClient, AsyncTable, Refused, is_over
from kozyr.core.text import counted, printable
from kozyr.games.wire import decode_move, decode_rules, encode_move
from kozyr.v1.match_pb2 import STATUS_WAITING, Update
from kozyr.v1.settings_pb2 import BotLevel

HELP = """\
  2             make the move with that number
  9s 10h        play those cards, with the verb first if it is not clear
  hint          ask what a bot would play
  table         show the table again
  resign        give up the match
  quit          leave, as Ctrl-C and Ctrl-D do
  bot, start    for the host, before the start: seat a bot, or start with those who came"""


class HumanPlayer:
    def __init__(
        self, console: Console, client: AsyncClient, table: AsyncTable, level: BotLevel.ValueType
    ) -> None:
        self._console = console
        self._table = table
        self._game = decode_rules(table.match.settings.rules)[0]
        self._commentary = Commentary(console, client)
        self._latest = Update()
        self._menu: Menu | None = None  # while there is a move to make
        self._at_prompt = False
        self._prompted = asyncio.Event()
        self._happenings = asyncio.Queue[Update | str | None]()
        match_id = table.match_id
        self._commands: dict[str, Callable[[], Awaitable[object]]] = {
            "help": self._help,
            "?": self._help,
            "hint": self._hint,
            "table": self._show,
            "resign": table.resign,
            "bot": lambda: client.matches.add_bot(match_id=match_id, level=level),
            "start": lambda: client.matches.start_match(match_id=match_id),
        }

    async def play(self) -> bool:
        """Whether the person stayed to the end."""
        try:
            async with asyncio.TaskGroup() as sources:
                tasks = sources.create_task(self._watch()), sources.create_task(self._listen())
                await self._follow()
                for task in tasks:
                    task.cancel()
        finally:
            self._leave_prompt()
        if is_over(self._latest):
            self._commentary.verdict(await self._table.verify())
        return is_over(self._latest)

    async def _watch(self) -> None:
        async for update in self._table.watch():
            self._happenings.put_nowait(update)

    async def _listen(self) -> None:
        while True:
            if not is_interactive():  # a script's lines wait for their turns
                await self._prompted.wait()
                self._prompted.clear()
            self._happenings.put_nowait(line := await typed_line())
            if line is None:
                return

    async def _follow(self) -> None:
        while not is_over(self._latest) and (happening := await self._happenings.get()) is not None:
            if isinstance(happening, Update):
                await self._advance(happening)
                continue
            if not is_interactive():
                self._console.print(printable(happening.strip()))
            self._at_prompt = False
            if means_quit(happening):
                return
            try:
                await self._obey(happening.strip())
            except (Unclear, Refused) as fault:
                self._console.print(coloured(printable(str(fault))), style="yellow")
                self._prompt()

    async def _advance(self, update: Update) -> None:
        new_cards = begins_deal(update) or not self._latest.version
        self._latest = update
        self._leave_prompt()
        await self._commentary.tell(update)
        self._menu = Menu(self._game, update) if update.HasField("legal") else None
        if update.status == STATUS_WAITING or self._menu or (new_cards and not is_over(update)):
            await self._show()

    async def _obey(self, line: str) -> None:
        if command := self._commands.get(line.lower()):
            await command()
        elif not line:
            self._prompt()
        elif self._menu is None:
            raise Unclear("It is not your turn. Type help for help.")
        else:
            move = encode_move(self._game, self._menu.meant(line))
            await self._table.play(move, self._latest.version)
            self._menu = None

    async def _show(self) -> None:
        update = self._latest
        if update.status == STATUS_WAITING:
            empty = sum(not seat.taken for seat in self._table.match.seats)
            awaited = counted(empty, "more player") if empty else "the start"
            self._console.print(f"Waiting for {awaited}.", style="dim")
            return
        self._commentary.draw_table(update)
        if self._menu is not None:
            self._console.print(f"\n{self._invitation(update)}", style="bold")
            self._console.print(self._menu.drawn(), soft_wrap=False)
        self._prompt()

    def _invitation(self, update: Update) -> str:
        if update.seat not in update.waiting_on:
            return "You may move, but need not:"
        if not update.HasField("turn"):
            return "Your move:"
        left = update.turn.deadline.ToSeconds() - update.server_time.ToSeconds()
        return f"Your move, within {counted(max(left, 0), 'second')}:"

    async def _help(self) -> None:
        self._console.print(HELP)
        self._prompt()

    async def _hint(self) -> None:
        move = decode_move(self._game, self._latest.seat, await self._table.hint())
        self._console.print(coloured(f"A bot would play: {spelled(move)}"))
        self._prompt()

    def _prompt(self) -> None:
        if self._menu is not None:
            self._console.print("> ", end="", style="bold")
            self._at_prompt = True
            self._prompted.set()

    def _leave_prompt(self) -> None:
        if self._at_prompt:
            self._console.print()
        self._at_prompt = False
