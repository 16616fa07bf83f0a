"""Learns two-seat Durak by self-play, with REINFORCE and a linear policy in NumPy.

`python learner.py` writes learner.npy to the current directory, and `learner:bot` plays by it.
"""

import argparse
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kozyr.env import as_bot, env

Array = NDArray[Any]

WEIGHTS = Path("learner.npy")
CARDS, CARD_SETS, VERBS = 52, 8, 6
CARD_TRAITS, SITUATIONS = 4, 6
RANKS = np.tile(np.linspace(-1, 1, 13), 4)
MATCHES_A_STEP, LEARNING_RATE = 20, 0.1


def features(observation: dict[str, Array]) -> tuple[Array, Array]:
    """The open actions, and a row for each. All cards share their weights, so it learns quickly."""
    sets, numbers = np.split(observation["observation"], [CARD_SETS * CARDS])
    hand, picked, trumps, _, unbeaten, table, *_ = sets.reshape(CARD_SETS, CARDS)
    of_its_rank = np.tile(hand.reshape(4, 13).sum(axis=0), 4)
    cards = np.column_stack([hand, hand * RANKS, hand * trumps, hand * (of_its_rank - 1)])
    traits = np.zeros((CARDS + VERBS, CARD_TRAITS + VERBS))
    traits[:CARDS, :-VERBS], traits[CARDS:, -VERBS:] = cards, np.eye(VERBS)
    stock = numbers[0]
    situation = [1, stock / 24, stock == 0, unbeaten.any(), table.any(), picked.any()]
    actions = np.flatnonzero(observation["action_mask"])
    return actions, np.kron(traits[actions], situation)


def gradient_of_a_match(table: Any, weights: Array, random: np.random.Generator) -> Array:
    """It makes the winner's actions likelier, and the loser's less likely."""
    table.reset(seed=int(random.integers(2**32)))
    gradients = {agent: np.zeros_like(weights) for agent in table.agents}
    for agent in table.agent_iter():
        observation, reward, over, _, _ = table.last()
        if over:
            gradients[agent] *= reward
            table.step(None)
            continue
        actions, rows = features(observation)
        scores = rows @ weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        chosen = random.choice(len(actions), p=chances)
        gradients[agent] += rows[chosen] - chances @ rows
        table.step(actions[chosen])
    total: Array = np.sum(list(gradients.values()), axis=0)
    return total


def train(matches: int, seed: int) -> Array:
    table, random = env("durak"), np.random.default_rng(seed)
    weights = np.zeros((CARD_TRAITS + VERBS) * SITUATIONS)
    squares = np.full_like(weights, 1e-8)
    for _ in range(matches // MATCHES_A_STEP):
        gradient = sum(gradient_of_a_match(table, weights, random) for _ in range(MATCHES_A_STEP))
        squares = 0.9 * squares + 0.1 * gradient**2  # RMSProp
        weights += LEARNING_RATE * gradient / np.sqrt(squares)
    return weights


@cache
def trained_weights() -> Array:
    weights: Array = np.load(WEIGHTS)
    return weights


def best_action(observation: dict[str, Array]) -> int:
    actions, rows = features(observation)
    return int(actions[np.argmax(rows @ trained_weights())])


bot = as_bot(best_action)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    np.save(WEIGHTS, train(arguments.matches, arguments.seed))
