"""One match of the load, whichever way its messages travel."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from math import inf

from kozyr.cli.load.tally import Tally
from kozyr.v1.durak_pb2 import DurakLegal, DurakMove
from kozyr.v1.match_pb2 import STATUS_PLAYING, Update
from kozyr.v1.match_service_pb2 import PlayRequest

# Gives a seat's next request, to be filled in at once. It is sent as soon as the loop is free.
NewRequest = Callable[[int], PlayRequest]


class Failed(Exception):
    """The server refused something, or a stream broke."""


def write_random_move(out: DurakMove, legal: DurakLegal) -> None:
    """One card at a time, like the peers that Kozyr is compared with."""
    if legal.take:
        cover = legal.beat[0] if legal.beat else None
        if cover is not None and (index := random.randrange(len(cover.cards) + 1)):
            beat = out.beat
            beat.target, beat.card = cover.target, cover.cards[index - 1]
        else:
            out.take.SetInParent()
        return
    cards = [card for choice in legal.attack for card in choice.cards]
    if (index := random.randrange(len(cards) + legal.pass_turn)) < len(cards):
        out.attack.cards.append(cards[index])
    else:
        out.pass_turn.SetInParent()


def new_request_id() -> str:
    return f"{random.getrandbits(64):016x}"


class Play:
    def __init__(self, match_id: str, tally: Tally, interval: float | None) -> None:
        self.match_id = match_id
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.new_request: NewRequest
        self.resign_at = inf  # a version
        self._tally = tally
        self._interval = interval
        self._due = 0.0
        # For each seat, its opponent's moves: the version that each answers, and when it was due.
        self._on_their_way: list[deque[tuple[int, float]]] = [deque(), deque()]
        self._has_update = [False, False]
        self._seats_playing = 2

    def see(self, seat: int, update: Update) -> None:
        version, coming = update.version, self._on_their_way[seat]
        is_first, self._has_update[seat] = not self._has_update[seat], True
        if not is_first and update.events[0].HasField("deadline_extended"):
            return  # it is still the same turn
        if coming and coming[0][0] < version:
            self._tally.arrived(coming.popleft()[1])
        if update.HasField("legal"):
            self._schedule(seat, version, update.legal.durak)
        elif update.status > STATUS_PLAYING:
            self._seats_playing -= 1
            if not self._seats_playing and not self.over.done():
                self.over.set_result(None)

    def fail(self, cause: str) -> None:
        if not self.over.done():
            self.over.set_exception(Failed(cause))

    def _schedule(self, seat: int, version: int, legal: DurakLegal) -> None:
        if not self._tally.all_seated.done():
            self._tally.all_seated.add_done_callback(lambda _: self._schedule(seat, version, legal))
            return
        now = time.perf_counter()
        if self._interval is None:
            self._move(seat, version, legal, now)
            return
        # A late move keeps its due time, so that a slow server cannot hide its own delay.
        self._due = (
            self._due + self._interval if self._due else now + random.random() * self._interval
        )
        asyncio.get_running_loop().call_later(
            self._due - now, self._move, seat, version, legal, self._due
        )

    def _move(self, seat: int, version: int, legal: DurakLegal, due: float) -> None:
        if self.over.done():
            return
        self._on_their_way[1 - seat].append((version, min(due, time.perf_counter())))
        request = self.new_request(seat)
        request.match_id, request.request_id = self.match_id, new_request_id()
        request.seen_version = version
        if version >= self.resign_at:
            request.move.resign.SetInParent()
        else:
            write_random_move(request.move.durak, legal)
