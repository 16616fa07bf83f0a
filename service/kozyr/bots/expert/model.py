"""The networks of a game, and the files that hold them."""

from dataclasses import dataclass, fields
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Self

import numpy as np
from threadpoolctl import threadpool_limits

from kozyr.bots.expert.network import Network
from kozyr.core.card_sets import Floats, Ints
from kozyr.core.sight import Sight
from kozyr.core.simulation import Actions, Deals, Simulator
from kozyr.games import GAMES

WEIGHTS = Path(__file__).with_name("weights")


@dataclass
class Networks:
    summary: Network  # sums up what the mover sees of the table
    policy: Network  # scores one move, from that summary and the move's features
    critic: Network  # sees every hand, and tells how the deal will end
    belief: Network  # tells how likely an unseen card is to be in one place

    def scores(self, table: Floats, moves: Floats, deal: Ints) -> Floats:
        """The policy's, from the features of each deal and of each move."""
        return self.policy(moves, self.summary(table)[deal])[:, 0]

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for name, network in vars(self).items():
            parts = [network.mean, network.scale, *network.weights, *network.biases]
            arrays |= {f"{name}.{i}": part.astype(np.float16) for i, part in enumerate(parts)}
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        networks = []
        with np.load(path) as file:
            for field in fields(cls):
                names = [name for name in file if name.startswith(f"{field.name}.")]
                mean, scale, *layers = (file[name].astype(np.float32) for name in names)
                half = len(layers) // 2
                networks.append(Network(mean, scale, layers[:half], layers[half:]))
        return cls(*networks)


@dataclass(frozen=True)
class Model:
    simulator: Simulator[Any]
    networks: Networks

    def preferences(self, deals: Deals, actions: Actions) -> Floats:
        """The logarithm of the chance with which the policy makes each move."""
        table = self.simulator.table_features(deals)
        moves = self.simulator.action_features(deals, actions)
        return log_softmax(self.networks.scores(table, moves, actions.deal), actions.deal)

    def expected_results(self, deals: Deals) -> Floats:
        """As `Simulator.results`, for deals that are not over."""
        seen, hidden = self.simulator.table_features(deals), self.simulator.hidden_features(deals)
        return by_seat(sigmoid(self.networks.critic(np.hstack([seen, hidden]))), deals)


def simulator_of(game: str) -> Simulator[Any]:
    module = GAMES[game].bot.expert
    assert module
    simulator: Simulator[Any] = import_module(module).SIMULATOR
    return simulator


@cache
def networks_of(game: str) -> dict[str, Networks]:
    threadpool_limits(1)  # the matrices are small, and a budget counts one thread's time
    return {path.stem: Networks.load(path) for path in WEIGHTS.glob(f"{game}*.npz")}


def model_for(sight: Sight) -> Model:
    simulator = simulator_of(sight.game)
    name = simulator.weights(sight.options, len(sight.view.hand_sizes))
    return Model(simulator, networks_of(sight.game)[name])


def by_seat(outputs: Floats, deals: Deals) -> Floats:
    """The critic counts the seats from the mover, and its last output is for a draw."""
    results = np.empty((len(deals), deals.seats + 1), np.float32)
    results[deals.from_mover()] = outputs[:, : deals.seats]
    results[:, -1] = outputs[:, -1]
    return results


def sigmoid(scores: Floats) -> Floats:
    chances: Floats = (np.tanh(scores / 2) + 1) / 2
    return chances


def group_starts(group: Ints) -> Ints:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.diff(group, prepend=-1))


def log_softmax(scores: Floats, group: Ints) -> Floats:
    starts = group_starts(group)
    shifted = scores - np.maximum.reduceat(scores, starts)[group]
    normalised: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), starts))[group]
    return normalised


def best_of_each(scores: Floats, group: Ints) -> Ints:
    """The index of each group's highest score."""
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, group_starts(group))[group])
    return best[group_starts(group[best])]
