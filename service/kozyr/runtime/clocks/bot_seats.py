"""Making the moves of seats that a bot plays."""

import asyncio
import logging

from kozyr.bots.pool import BotPool
from kozyr.concurrency.fair_queue import Sender
from kozyr.core.refusals import Refusal
from kozyr.core.seats import Seat
from kozyr.games.wire import encode_move
from kozyr.match.commands.clock import bot_to_move, stand_in_deadline
from kozyr.match.commands.seating import level_name
from kozyr.match.model import BOT, PLAYER, Actor, CommandEnvelope, Match
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.commands import still_at
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.store.engines.database import StoreError
from kozyr.v1 import games_pb2
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL, BotLevel

logger = logging.getLogger(__name__)


class BotSeats:
    def __init__(self, matches: Matches, pool: BotPool, pause: int) -> None:
        self._matches = matches
        self._pool = pool
        self._pause = pause
        self._thinking: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._closed = False
        matches.commands.on_commit.append(lambda version: self.wake(version.match))

    def wake(self, match: Match) -> None:
        seat = bot_to_move(match)
        if seat is not None and not self.is_thinking(match) and not self._closed:
            key = match.terms.match_id, match.version
            task = self._thinking[key] = asyncio.create_task(self._move(match, seat))
            task.add_done_callback(lambda _: self._thinking.pop(key))

    def is_thinking(self, match: Match) -> bool:
        return (match.terms.match_id, match.version) in self._thinking

    async def choose(
        self, payer: Caller, match: Match, seat: Seat, level: BotLevel.ValueType
    ) -> games_pb2.Move:
        """The bot is given only what the seat has seen."""
        game = match.terms.game
        sight = game.sight(match.terms.options, match.table, seat, match.deal_events)
        name, sender = level_name(level or BOT_LEVEL_NORMAL), Sender(payer.tenant, payer.key)
        return encode_move(game, await self._pool.choose(sight, name, sender))

    async def _move(self, match: Match, seat: Seat) -> None:
        match_id, payer = match.terms.match_id, _payer(match, seat)
        try:
            await self._matches.scheduler.turn(payer, costs.BOT_MOVE)
            move = await self.choose(payer, match, seat, match.chairs[seat].bot)
            # Every move takes the same time, since a quick one would tell of an easy hand.
            await self._matches.time.sleep_until(self._when_to_move(match))
            envelope = CommandEnvelope(BOT, Command(bot_move=Command.MoveFor(seat=seat, move=move)))
            await self._matches.commands.execute(payer, match_id, envelope, still_at(match))
        except (Refusal, StoreError):
            pass  # either a newer version has woken the bot again, or a deadline check will
        except Exception:
            logger.exception("A bot failed", extra={"match_id": match_id})

    def _when_to_move(self, match: Match) -> int:
        return (self._pause and stand_in_deadline(match)) or match.time + self._pause

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._thinking.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _payer(match: Match, seat: Seat) -> Caller:
    """A stand-in works for its absent player, and any other bot for the match's creator."""
    chair = match.chairs[seat]
    return Caller(
        match.terms.tenant, match.terms.creator if chair.bot else Actor(PLAYER, chair.player)
    )
