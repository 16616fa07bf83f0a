"""What a deal's penalties mean for the match."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from kozyr.core.card_sets import CardValueSum, Floats, Ints
from kozyr.core.sight import Sight
from kozyr.games.kozel.expert.deals import WEAKEST, KozelDeals
from kozyr.games.kozel.flow import POINTS_BY_RANK
from kozyr.games.kozel.model import OPTION_VALUES
from kozyr.games.kozel.rules import STRENGTH

Chances = NDArray[np.float64]

WORST_PENALTY = 6
# Roughly how often a side that does not win a deal gets 2, 4 and 6, by the number of sides.
PENALTY_SHARES = {2: (0.68, 0.30, 0.02), 3: (0.42, 0.48, 0.10), 4: (0.22, 0.56, 0.22)}
PENALTY_SHARES_IN_A_CROWD = (0.1, 0.5, 0.4)
DEALS_AHEAD = 100

points = CardValueSum([0] * WEAKEST + [POINTS_BY_RANK.get(rank, 0) for rank in STRENGTH])


@cache
def _lasting(sides: int) -> Chances:
    """By a side's margin and a number of deals, the chance that it stays under the limit."""
    shares, loses = PENALTY_SHARES.get(sides, PENALTY_SHARES_IN_A_CROWD), 1 - 1 / sides
    margins = np.arange(len(OPTION_VALUES["penalty_limit"]) + 2)
    lasting = [(margins > 0).astype(np.float64)]
    for _ in range(DEALS_AHEAD):
        last = lasting[-1]
        after = [share * last[np.maximum(margins - 2 * n, 0)] for n, share in enumerate(shares, 1)]
        lasting.append((1 - loses) * last + loses * sum(after))
    return np.column_stack(lasting)


def chances_not_to_lose(margins: Ints) -> Chances:
    """By side, between equal players. It takes the sides' penalties to be independent."""
    sides = margins.shape[-1]
    lasting = _lasting(sides)[np.maximum(margins, 0)]
    all_last = lasting[..., :-1].prod(axis=-2, keepdims=True)
    falls = 1 - lasting[..., 1:] / np.maximum(lasting[..., :-1], 1e-300)
    loses = (all_last * falls).sum(axis=-1)
    if sides == 2:  # they never get penalties in the same deal
        loses /= np.maximum(loses.sum(axis=-1, keepdims=True), 1e-300)
    return np.where((margins <= 0).any(axis=-1, keepdims=True), margins > 0, 1 - loses)


def _range(margins: Ints, factor: Ints) -> tuple[Chances, Chances]:
    """By side, the chance after the worst end of the deal and after the best."""
    worst = WORST_PENALTY * factor[:, None, None]
    own = np.eye(margins.shape[1], dtype=np.int64)
    low, high = (chances_not_to_lose(margins[:, None] - worst * who) for who in (own, 1 - own))
    return low.diagonal(axis1=1, axis2=2), high.diagonal(axis1=1, axis2=2)


def penalties(deals: KozelDeals) -> Ints:
    """K10, K11"""
    won = points(deals.piles)
    spared = (won > 0) | ((deals.piles != 0) & (deals.options.six_for == "no_tricks"))
    behind = np.where(won >= 31, 2, np.where(spared, 4, WORST_PENALTY))
    due: Ints = behind * (won < won.max(axis=1, keepdims=True)) * deals.factor[:, None]
    return due


def results(deals: KozelDeals) -> Floats:
    """The chance not to lose the match, stretched so that each deal runs from 0 to 1."""
    rows = np.column_stack([deals.margins, deals.factor, penalties(deals)])
    ends, end = np.unique(rows, axis=0, return_inverse=True)
    margins, factor, due = np.split(ends, np.cumsum([deals.piles.shape[1], 1]), axis=1)
    low, high = _range(margins, factor[:, 0])
    worth = (chances_not_to_lose(margins - due) - low) / np.maximum(high - low, 1e-300)
    by_seat = np.tile(worth.clip(0, 1)[end.ravel()], deals.seats // deals.piles.shape[1])
    return np.pad(by_seat, [(0, 0), (0, 1)]).astype(np.float32)


def chance(sight: Sight, worth: float, draw: float) -> float:
    """Of not losing the match."""
    margins = sight.options.penalty_limit - np.array([sight.view.scores])
    side = sight.seat % margins.shape[1]
    low, high = _range(margins, np.array([2 if sight.view.detail.doubled else 1]))
    return float(low[0, side] + worth * (high[0, side] - low[0, side]))
