"""Deals that a seat cannot tell from the true one, each about as often as it is likely."""

from random import Random

import numpy as np

from kozyr.bots.expert.model import Model
from kozyr.core.card_sets import CARD, Floats, Ints, Sets, count, each_card, union
from kozyr.core.simulation import Deals


def possible_places(hidden: Sets) -> tuple[Ints, Ints, Ints]:
    """Each deal, place and unseen card that could go together. The stock takes what is left."""
    deal, place = np.nonzero(hidden[:, :-1])
    pair, bit = each_card(union(hidden)[deal])
    return deal[pair], place[pair], bit


class Worlds:
    def __init__(self, model: Model, seen: Deals, random: Random) -> None:
        self._random = np.random.default_rng(random.getrandbits(64))
        self._simulator, self._seen = model.simulator, seen
        hidden = model.simulator.places(seen)
        self._sizes, self._cards = count(hidden[0]), CARD[each_card(union(hidden))[1]]
        deal, place, bit = possible_places(hidden)
        self._log_odds: dict[int, Floats] = {}
        if len(deal):
            scores = model.networks.belief(model.simulator.clues(seen, deal, place, bit))[:, 0]
            self._log_odds = {int(each): scores[place == each] for each in np.unique(place)}

    def imagine(self, worlds: int) -> Deals:
        """Pareto sampling: a place takes the cards whose odds are highest after some noise."""
        hidden = np.zeros((worlds, len(self._sizes)), np.int64)
        left = np.tile(self._cards, (worlds, 1))
        for place, log_odds in self._log_odds.items():
            keys = np.where(left, log_odds + self._random.logistic(size=left.shape), -np.inf)
            taken = np.arange(worlds)[:, None], np.argsort(-keys)[:, : self._sizes[place]]
            hidden[:, place] = left[taken].sum(axis=1)
            left[taken] = 0
        stock = self._random.permuted(left[left != 0].reshape(worlds, self._sizes[-1]), axis=1)
        hidden[:, -1] = stock.sum(axis=1)
        deals = self._seen.at(np.zeros(worlds, np.int64))
        self._simulator.redeal(deals, hidden, stock)
        return deals
