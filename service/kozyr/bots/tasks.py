"""What a worker process does for the server."""

import time
from random import Random

from kozyr.bots.levels import prepare, think
from kozyr.bots.own import load, own_move
from kozyr.bots.review.decisions import Decision
from kozyr.bots.search import cpu_time
from kozyr.core.moves import Move
from kozyr.core.sight import Sight


def searched_move(sight: Sight, level: str, seconds: float, stop_at: float) -> tuple[Move, bool]:
    """And whether there was time left for a search. All processes share `time.monotonic`."""
    prepare(sight.game, level)
    had_time = time.monotonic() < stop_at
    return think(sight, level, cpu_time(seconds, stop_at), Random()), had_time


def load_own_bot(name: str) -> None:
    load(name)  # the bot itself must not travel back to the server


def own_bots_move(sight: Sight, name: str) -> tuple[Move, bool]:
    """As `searched_move`. Such a bot has no budget, so any answer has had its time."""
    return own_move(sight, name, Random()), True


def judged_move(decision: Decision) -> bytes:
    """A serialised `MoveReview`."""
    from kozyr.bots.review.judging import judge  # NumPy loads only where it is needed

    return judge(decision).SerializeToString()
