"""`hard`: try the candidate moves in many worlds that fit what the seat has seen."""

import math
import time
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any

from kozyr.core.moves import Move
from kozyr.core.sight import SearchProblem

# Called after each small step of work, it gives the share of the budget that is spent.
Budget = Callable[[], float]

SOLVING_SHARE = 0.7  # of the budget, the most that a game may spend on its list of candidates


def cpu_time(seconds: float, stop_at: float = math.inf) -> Budget:
    """A busy machine thinks as well as a quiet one, only for longer, though not past `stop_at`."""
    cpu_start, start = time.thread_time(), time.monotonic()
    if seconds <= 0 or stop_at <= start:
        return lambda: 1.0
    return lambda: max(
        (time.thread_time() - cpu_start) / seconds, (time.monotonic() - start) / (stop_at - start)
    )


def steps(limit: int) -> Budget:
    """With a seeded generator, this gives the same move on any machine."""
    taken = count(1)
    return lambda: next(taken) / limit


def search(problem: SearchProblem[Any], budget: Budget, random: Random) -> Move:
    """Sequential halving: each round has an equal share of the budget, and drops the worse half.

    All moves meet the same worlds, so the luck of the cards cancels out. The first candidate has a
    head start that grows as the noise does, and gives way only to a move that is truly better.
    """
    moves = list(problem.candidates(lambda: budget() < SOLVING_SHARE))
    likeliest, totals, worlds = moves[0], dict.fromkeys(moves, 0.0), 0
    spent = budget()
    while len(moves) > 1:
        round_end = spent + (1 - spent) / math.ceil(math.log2(len(moves)))
        while spent < round_end:
            world = problem.imagine(random)
            worlds += 1
            for move in moves:
                totals[move] += problem.worth(move, world)
                spent = budget()
        standings = totals | {likeliest: totals[likeliest] + problem.head_start * math.sqrt(worlds)}
        moves = sorted(moves, key=standings.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
    return moves[0]
