"""Each seat's accuracy and turning points."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from kozyr.v1.review_pb2 import MoveReview, Review, SeatReview

TURNING_POINTS = 3
LOSS_THAT_HALVES_ACCURACY = 0.03  # on average, for each choice


def summed_up(moves: Sequence[MoveReview], seats: int) -> Review:
    return Review(moves=moves, seats=[_of_seat(moves, seat) for seat in range(seats)])


def _of_seat(moves: Sequence[MoveReview], seat: int) -> SeatReview:
    own = {
        index: move
        for index, move in enumerate(moves)
        if move.seat == seat and not (move.forced or move.by_server)
    }
    marks = Counter(move.mark for move in own.values())
    worst = sorted((index for index in own if own[index].mark), key=lambda index: -own[index].loss)
    return SeatReview(
        seat=seat,
        choices=len(own),
        accuracy=_accuracy([move.loss for move in own.values()]) if own else None,
        inaccuracies=marks[MoveReview.MARK_INACCURACY],
        mistakes=marks[MoveReview.MARK_MISTAKE],
        blunders=marks[MoveReview.MARK_BLUNDER],
        turning_points=sorted(worst[:TURNING_POINTS]),
    )


def _accuracy(losses: Sequence[float]) -> float:
    return round(100 * math.exp2(-fmean(losses) / LOSS_THAT_HALVES_ACCURACY), 1)
