"""The verdict on one move. Its effort is counted in steps, so a busy machine judges as well."""

from random import Random
from typing import NamedTuple

import numpy as np

from kozyr.bots.expert.search import Estimate, Search
from kozyr.bots.review.decisions import Decision
from kozyr.bots.search import steps
from kozyr.core.moves import Move
from kozyr.core.simulation import Solved
from kozyr.games import GAMES
from kozyr.games.wire import encode_move
from kozyr.v1.review_pb2 import MoveReview

SOLVING_STEPS = 600
PLAYOUT_STEPS, PLAYOUT_STEPS_FOR_ONE_MOVE = 56, 8
STANDARD_ERRORS = 3
CRITICS_ERROR = 0.02  # in a difference of worth; more playouts do not shrink it
LEAST_LOSS = {
    MoveReview.MARK_BLUNDER: 0.2,
    MoveReview.MARK_MISTAKE: 0.1,
    MoveReview.MARK_INACCURACY: 0.04,
}


class _Comparison(NamedTuple):
    preferred: Move
    estimates: dict[Move, Estimate]
    solved: bool


def judge(decision: Decision) -> MoveReview:
    deal, number, version, by_server, sight, played = decision
    search = Search(sight)
    preferred, estimates, solved = _solved(search, played) or _searched(search, played)
    swing = search.simulator.usual_swing  # so that a mark means the same in every game
    gaps = (estimates[preferred].worth - estimates[played].worth) / swing
    if (loss := float(gaps.mean())) <= 0:
        preferred, loss = played, 0
    standard_error = gaps.std() / len(gaps) ** 0.5
    noise = 0 if solved else CRITICS_ERROR / swing + STANDARD_ERRORS * standard_error
    marks = (mark for mark, least in LEAST_LOSS.items() if loss >= least and loss > noise)

    def chance(move: Move) -> float:
        worth, draw = (float(results.mean()) for results in estimates[move])
        return round(min(search.simulator.chance(sight, worth, draw), 1), 4)

    return MoveReview(
        deal=deal,
        number=number,
        version=version,
        seat=played.seat,
        played=encode_move(GAMES[sight.game], played),
        preferred=encode_move(GAMES[sight.game], preferred),
        chance=chance(preferred),
        chance_after=chance(played),
        loss=round(loss, 4),
        noise=round(float(noise), 4),
        mark=next(marks, MoveReview.MARK_UNSPECIFIED),
        forced=list(search.preferences) == [played],
        solved=solved,
        by_server=by_server,
    )


def _solved(search: Search, played: Move) -> _Comparison | None:
    moves = list(dict.fromkeys([played, *search.preferences]))
    ends = search.solve(moves, steps(SOLVING_STEPS))
    if len(ends) < len(moves) and Solved(worth=1, draw=0) not in ends.values():
        return None
    exact = {move: Estimate(*np.array([end], np.float32).T) for move, end in ends.items()}
    return _Comparison(max(ends, key=lambda move: ends[move].worth), exact, solved=True)


def _searched(search: Search, played: Move) -> _Comparison:
    moves = list(dict.fromkeys([played, *search.candidates({})]))
    effort = PLAYOUT_STEPS if len(moves) > 1 else PLAYOUT_STEPS_FOR_ONE_MOVE
    estimates = search.estimate(moves, steps(effort), Random(0))
    return _Comparison(search.best_of(estimates) or played, estimates, solved=False)
