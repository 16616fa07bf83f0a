"""Making a match's review a move at a time, and keeping each deal of it once it is done."""

import asyncio
from collections.abc import Iterator

from kozyr.bots.pool import BotPool
from kozyr.bots.review.decisions import Decision, decisions, moves_in_each_deal
from kozyr.bots.review.summary import summed_up
from kozyr.features.reviews import tables
from kozyr.record.model import Record
from kozyr.runtime.matches.history import Pay
from kozyr.runtime.scheduling import costs
from kozyr.store.store import Store
from kozyr.v1.review_pb2 import MoveReview, Review

PATIENCE_SECONDS = 2  # for a free worker, after which the caller gets a sign of life


class Reviewing:
    """Callers who want the same match share one of these, and pay for its moves in turns."""

    def __init__(self, store: Store, pool: BotPool, match_id: str, record: Record) -> None:
        self._store, self._pool, self._key = store, pool, bytes.fromhex(match_id)
        self._counts, self._seats = moves_in_each_deal(record), len(record.players)
        self._decisions: Iterator[Decision] = decisions(record)
        self._next: Decision | None = None
        self._kept: dict[int, Review] = {}  # by deal
        self._judged: list[MoveReview] = []  # of the deal that is not kept yet
        self._lock = asyncio.Lock()

    @property
    def moves_total(self) -> int:
        return sum(self._counts)

    @property
    def moves_done(self) -> int:
        return sum(self._counts[deal] for deal in self._kept) + len(self._judged)

    @property
    def is_done(self) -> bool:
        return all(deal in self._kept for deal, count in enumerate(self._counts) if count)

    def review(self) -> Review:
        moves = [move for deal in sorted(self._kept) for move in self._kept[deal].moves]
        return summed_up(moves, self._seats)

    async def read_what_is_kept(self, pay: Pay) -> None:
        await pay(costs.CALL)
        rows = await self._store.read(tables.of_match, self._key)
        self._kept |= {deal: Review.FromString(payload) for deal, payload in rows.items()}
        self._judged = [move for move in self._judged if move.deal not in self._kept]

    async def advance(self, pay: Pay) -> None:
        """A step that is cancelled or fails is taken again by the next call."""
        await pay(costs.REVIEWED_MOVE)
        async with self._lock:
            if self._judged and len(self._judged) == self._counts[self._judged[0].deal]:
                await self._keep_deal(pay)
            elif not self.is_done:
                await self._judge_move()

    async def _judge_move(self) -> None:
        decision = self._next = self._next or next(self._decisions)
        if decision.deal not in self._kept:
            if (verdict := await self._pool.judge(decision, PATIENCE_SECONDS)) is None:
                return
            if decision.deal not in self._kept:  # another node may have been quicker
                self._judged.append(verdict)
        self._next = None

    async def _keep_deal(self, pay: Pay) -> None:
        deal, payload = self._judged[0].deal, Review(moves=self._judged).SerializeToString()
        await self._store.write(tables.keep, self._key, deal, payload)
        await self.read_what_is_kept(pay)
