"""Tells whether one policy plays better than another, without a search."""

from statistics import NormalDist

import numpy as np

from kozyr.bots.expert.model import Model, best_of_each
from kozyr.core.card_sets import Floats
from kozyr.core.simulation import OVER, Deals


def lead(model: Model, other: Model, deals: Deals) -> tuple[float, float]:
    """The mean difference in worth, and the margin of its 95% interval.

    Each deal is played twice, with the seats swapped.
    """
    gaps = _worth(model, other, deals) - _worth(other, model, deals)
    gains = (gaps[:, ::2].sum(axis=1) - gaps[:, 1::2].sum(axis=1)) / deals.seats
    return float(gains.mean()), float(NormalDist().inv_cdf(0.975) * gains.std() / len(gains) ** 0.5)


def _worth(at_even_seats: Model, at_odd_seats: Model, deals: Deals) -> Floats:
    simulator, playing = at_even_seats.simulator, np.arange(len(deals))
    worth, deals = np.empty(deals.hands.shape, np.float32), deals.at(playing)
    while len(deals):
        actions = simulator.actions(deals)
        even, odd = (each.preferences(deals, actions) for each in (at_even_seats, at_odd_seats))
        liking = np.where(deals.mover[actions.deal] % 2, odd, even)
        simulator.play(deals, actions.at(best_of_each(liking, actions.deal)))
        if (over := deals.mover == OVER).any():
            worth[playing[over]] = simulator.results(deals.at(over))[:, :-1]
            deals, playing = deals.at(~over), playing[~over]
    return worth
