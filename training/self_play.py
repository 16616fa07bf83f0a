"""Plays deals with the policy in every seat, and notes what there is to learn from them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kozyr.bots.expert.model import Model, Networks, best_of_each, by_seat, log_softmax, sigmoid
from kozyr.bots.expert.worlds import possible_places
from kozyr.core.card_sets import CARD, Flags, Floats, Ints
from kozyr.core.simulation import OVER, Deals

LAMBDA = 0.8  # how far a move's return looks past the critic's next opinion
UNFINISHED = 0.06  # of the deals. A step for so few costs nearly as much as one for all.
DEALS_FOR_THE_BELIEF = 2  # at each step; a deal gives dozens of samples


class Rival(NamedTuple):
    """Takes the odd seats. Its style is a liking for each feature of a move."""

    networks: Networks
    style: Floats


class Experience(NamedTuple):
    # For each turn
    situation: Floats  # the features of the table, and then the hidden ones
    is_free: Flags  # whether the policy that learns had a choice
    choices: Ints  # how many moves there were
    chosen: Ints  # counted from the turn's first move
    log_chance: Floats  # with which it was chosen
    advantage: Floats
    returns: Floats  # in the order of the critic's outputs, and NaN where the table has no seat
    # For each move
    actions: Floats
    # For some unseen cards and places
    clues: Floats
    is_there: Flags

    @staticmethod
    def joined(parts: Sequence["Experience"]) -> "Experience":
        return Experience(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def play(
    model: Model, rival: Rival | None, deals: Deals, random: np.random.Generator
) -> list[Experience]:
    """The returns are those of generalised advantage estimation."""
    simulator, steps = model.simulator, []
    playing = np.arange(len(deals))
    ahead = np.empty((len(deals), deals.seats + 1), np.float32)
    while len(deals) > UNFINISHED * len(ahead):
        order = deals.from_mover()
        step, expected = _step(model, rival, deals, random)
        steps.append((step, expected, playing, order))
        if (over := deals.mover == OVER).any():
            ahead[playing[over]] = simulator.results(deals.at(over))
            deals, playing = deals.at(~over), playing[~over]
    if len(deals):
        ahead[playing] = model.expected_results(deals)
    for step, expected, playing, (row, seat) in reversed(steps):
        returns = ahead[playing]
        step.advantage[:] = (returns - expected)[row, seat][:, 0]
        step.returns[:, : deals.seats], step.returns[:, -1] = returns[row, seat], returns[:, -1]
        ahead[playing] = LAMBDA * returns + (1 - LAMBDA) * expected
    return [step for step, *_ in steps]


def _step(
    model: Model, rival: Rival | None, deals: Deals, random: np.random.Generator
) -> tuple[Experience, Floats]:
    """One move in each deal, and the results that the critic expected before it."""
    simulator, networks = model.simulator, model.networks
    actions = simulator.actions(deals)
    table, hidden = simulator.table_features(deals), simulator.hidden_features(deals)
    features = simulator.action_features(deals, actions)
    scores, choices = networks.scores(table, features, actions.deal), np.bincount(actions.deal)
    is_free = choices > 1
    if rival:
        is_rivals = deals.mover % 2 == 1
        theirs = rival.networks.scores(table, features, actions.deal) + features @ rival.style
        scores, is_free = np.where(is_rivals[actions.deal], theirs, scores), is_free & ~is_rivals
    log_chances = log_softmax(scores, actions.deal)
    noise = random.gumbel(size=len(log_chances)).astype(np.float32)
    chosen = best_of_each(log_chances + noise, actions.deal)
    situation = np.hstack([table, hidden])
    expected = by_seat(sigmoid(networks.critic(situation)), deals)
    step = Experience(
        situation,
        is_free,
        choices,
        chosen - (choices.cumsum() - choices),
        log_chances[chosen],
        np.empty(len(deals), np.float32),
        np.full((len(deals), simulator.most_seats + 1), np.nan, np.float32),
        features,
        *belief_samples(model, deals.at(np.arange(min(len(deals), DEALS_FOR_THE_BELIEF)))),
    )
    simulator.play(deals, actions.at(chosen))
    return step, expected


def belief_samples(model: Model, deals: Deals) -> tuple[Floats, Flags]:
    hidden = model.simulator.places(deals)
    deal, place, bit = possible_places(hidden)
    return model.simulator.clues(deals, deal, place, bit), hidden[deal, place] & CARD[bit] != 0
