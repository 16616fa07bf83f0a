"""A turn as arrays. They are made from a `Sight` alone, so they cannot hold a hidden card."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kozyr.core.cards import ALL_CARDS
from kozyr.core.seats import clockwise_from
from kozyr.env.turn import Turn, encoding_of

Observation = dict[str, NDArray[Any]]

LARGEST_NUMBER = 100  # a score after Durak's longest match
PLACE = {card: place for place, card in enumerate(ALL_CARDS)}


def observation_of(turn: Turn) -> Observation:
    sight, view, encoding = turn.sight, turn.sight.view, encoding_of(turn.sight.game)
    trumps = [card for card in ALL_CARDS if card.suit == view.trump.suit]
    card_sets = [view.hand, turn.picked, trumps, [view.trump], *encoding.card_sets(sight)]
    places = [row * len(PLACE) + PLACE[card] for row, of in enumerate(card_sets) for card in of]
    flags = np.zeros(len(card_sets) * len(PLACE), np.float32)
    flags[places] = 1

    numbers = [view.stock_size]
    for seat in clockwise_from(sight.seat, len(view.hand_sizes)):
        numbers += [view.hand_sizes[seat], view.scores[seat % len(view.scores)]]
    numbers += encoding.numbers(sight)

    allowed = turn.open_actions()
    return {
        "observation": np.concatenate([flags, np.array(numbers, np.float32)]),
        "action_mask": np.array([action in allowed for action in turn.actions], np.int8),
    }
