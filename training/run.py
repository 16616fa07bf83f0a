"""One run of training, with all that it needs to go on after a stop."""

import pickle
from collections import deque
from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np

from kozyr.bots.expert.model import Model, Networks, simulator_of
from kozyr.bots.expert.worlds import possible_places
from kozyr.core.simulation import Deals
from training import self_play
from training.gradients import new_network
from training.learning import Trainer
from training.tables import any_setup, game_of, new_deals

TABLES_IN_A_ROUND = 3
ROUNDS_TO_A_VERSION, VERSIONS_KEPT = 50, 10
RIVALS_SHARE = 0.2  # of the tables, where a past version takes every other seat
STRONGEST_STYLE = 0.4
# Both fall evenly over the run.
RATE = (1e-3, 1e-5)
CURIOSITY = (0.05, 0.01)


class Run:
    def __init__(self, weights: str, networks: Networks | None, seed: int) -> None:
        self.weights, self.rounds, self.deals = weights, 0, 0
        self._dice, self._random = Random(seed), np.random.default_rng(seed)
        self.networks = deepcopy(networks) or self._new_networks()
        self._trainer = Trainer(self.networks, self._random)
        self._versions: deque[Networks] = deque(maxlen=VERSIONS_KEPT)

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(self))
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Run":
        run: Run = pickle.loads(path.read_bytes())
        return run

    def play_and_learn(self, table_size: int, progress: float) -> dict[str, float]:
        """One round. `progress` goes from 0 to 1."""
        if self.rounds % ROUNDS_TO_A_VERSION == 0:
            self._versions.append(deepcopy(self.networks))
        model, steps = Model(simulator_of(game_of(self.weights).name), self.networks), []
        for _ in range(TABLES_IN_A_ROUND):
            steps += self_play.play(model, self._rival(), self._table(table_size), self._random)
        self.rounds += 1
        self.deals += TABLES_IN_A_ROUND * table_size
        rate, curiosity = (float(np.interp(progress, (0, 1), of)) for of in (RATE, CURIOSITY))
        return self._trainer.learn(self_play.Experience.joined(steps), rate, curiosity)

    def _table(self, size: int) -> Deals:
        setup = any_setup(self.weights, self._dice)
        return new_deals(game_of(self.weights), setup, size, self._dice)

    def _rival(self) -> self_play.Rival | None:
        if self._dice.random() > RIVALS_SHARE:
            return None
        networks = self._dice.choice(self._versions)
        scale = networks.policy.scale * self._dice.uniform(0, STRONGEST_STYLE)
        return self_play.Rival(
            networks, scale * self._random.standard_normal(len(scale), np.float32)
        )

    def _new_networks(self) -> Networks:
        """Their inputs are standardised for random play."""
        simulator, random, samples = simulator_of(game_of(self.weights).name), self._random, []
        for deals in (self._table(20) for _ in range(8)):
            while len(deals):
                actions = simulator.actions(deals)
                samples.append(
                    (
                        simulator.table_features(deals),
                        simulator.hidden_features(deals),
                        simulator.action_features(deals, actions),
                        simulator.clues(deals, *possible_places(simulator.places(deals))),
                    )
                )
                choices = np.bincount(actions.deal)
                simulator.play(deals, actions.at(choices.cumsum() - 1 - random.integers(choices)))
                deals = deals.at(deals.mover >= 0)
        table, hidden, action, clues = map(np.concatenate, zip(*samples, strict=True))
        outputs = simulator.most_seats + 1
        return Networks(
            summary=new_network(table, [192, 128, 96], random),
            policy=new_network(action, [96, 48, 1], random),
            critic=new_network(np.hstack([table, hidden]), [192, 96, outputs], random),
            belief=new_network(clues, [48, 24, 1], random),
        )
