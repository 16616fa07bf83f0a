"""Proximal policy optimisation, with a critic that sees every hand."""

import numpy as np

from kozyr.bots.expert.model import Networks, log_softmax, sigmoid
from kozyr.core.card_sets import Ints
from training.gradients import Learner
from training.self_play import Experience

BATCH = 2048
CLIP = 0.2


class Trainer:
    def __init__(self, networks: Networks, random: np.random.Generator) -> None:
        self._networks, self._random = networks, random
        self._learners = {name: Learner(network) for name, network in vars(networks).items()}

    def learn(self, seen: Experience, rate: float, curiosity: float) -> dict[str, float]:
        """One pass. `curiosity` is the weight of the policy's entropy."""
        first_action = seen.choices.cumsum() - seen.choices
        free = np.flatnonzero(seen.is_free)
        seen.advantage[:] /= seen.advantage[free].std()
        entropy = [
            self._improve_policy(seen, turns, first_action[turns], rate, curiosity)
            for turns in self._batches(free)
        ]
        errors = [
            self._improve_critic(seen, turns, rate)
            for turns in self._batches(np.arange(len(seen.situation)))[::2]  # they are much alike
        ]
        for rows in self._batches(np.arange(len(seen.clues)))[:8]:
            values = self._networks.belief.activations(seen.clues[rows])
            slope = sigmoid(values[-1]) - seen.is_there[rows, None].astype(np.float32)
            self._learners["belief"].descend(values, slope / np.float32(BATCH), rate)
        return {"entropy": float(np.mean(entropy)), "critic error": float(np.mean(errors) ** 0.5)}

    def _batches(self, rows: Ints) -> list[Ints]:
        return np.array_split(self._random.permutation(rows), max(len(rows) // BATCH, 1))

    def _improve_policy(
        self, seen: Experience, turns: Ints, first_action: Ints, rate: float, curiosity: float
    ) -> float:
        networks, choices = self._networks, seen.choices[turns]
        turn, starts = np.repeat(np.arange(len(turns)), choices), choices.cumsum() - choices
        actions = seen.actions[np.arange(len(turn)) + (first_action - starts)[turn]]
        summary = networks.summary.activations(seen.situation[turns, : len(networks.summary.mean)])
        policy = networks.policy.activations(actions, summary[-1][turn])
        log_chances = log_softmax(policy[-1][:, 0], turn)
        chances, chosen = np.exp(log_chances), starts + seen.chosen[turns]

        ratio = np.exp(log_chances[chosen] - seen.log_chance[turns])
        advantage = seen.advantage[turns]
        pull = advantage * ratio * ((ratio - 1) * np.sign(advantage) < CLIP)
        entropy = -np.add.reduceat(chances * log_chances, starts)
        slope = chances * (pull[turn] + curiosity * (log_chances + entropy[turn]))
        slope[chosen] -= pull
        slope[np.abs(slope) < 1e-9] = 0  # subnormal numbers are slow

        inner = self._learners["policy"].descend(policy, slope[:, None] / BATCH, rate)
        at_summary = np.zeros_like(summary[-1])
        for nth in range(choices.max()):  # many times quicker than `np.add.reduceat`
            having = np.flatnonzero(choices > nth)
            at_summary[having] += inner[starts[having] + nth]
        self._learners["summary"].descend(summary, at_summary, rate)
        return float(entropy.mean())

    def _improve_critic(self, seen: Experience, turns: Ints, rate: float) -> float:
        values = self._networks.critic.activations(seen.situation[turns])
        slope = np.nan_to_num(sigmoid(values[-1]) - seen.returns[turns])
        self._learners["critic"].descend(values, slope / BATCH, rate)
        return float(np.mean(slope[:, 0] ** 2))
