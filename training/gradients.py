"""Backpropagation, and the optimiser SOAP (Vyas and others, 2024)."""

from itertools import pairwise

import numpy as np

from kozyr.bots.expert.network import Network
from kozyr.core.card_sets import Floats

LEAST_SPREAD = 0.4  # so that a feature that is rare at first is not blown up
FIRST_DECAY, SECOND_DECAY = 0.9, 0.995
STEPS_TO_A_SAMPLE, STEPS_TO_NEW_AXES = 4, 100


def new_network(sample: Floats, sizes: list[int], random: np.random.Generator) -> Network:
    """Standardised for the sample of inputs, and with outputs near zero."""
    shapes = list(pairwise([sample.shape[1], *sizes]))
    weights = [random.standard_normal(of, np.float32) * (2 / of[0]) ** 0.5 for of in shapes]
    weights[-1] *= 0.1
    biases = [np.zeros(size, np.float32) for size in sizes]
    scale = np.reciprocal(np.maximum(sample.std(0), LEAST_SPREAD), dtype=np.float32)
    return Network(sample.mean(0), scale, weights, biases)


class Soap:
    """Adam for one matrix, along the principal axes of its gradients' rows and columns."""

    def __init__(self, rows: int, columns: int) -> None:
        self._steps = 0
        self._first, self._second = (np.zeros((rows, columns), np.float32) for _ in range(2))
        self._spreads = [np.zeros((size, size)) for size in (rows, columns)]
        self._axes = [np.eye(size, dtype=np.float32) for size in (rows, columns)]

    def step(self, gradient: Floats) -> Floats:
        """What to subtract at a rate of 1."""
        if self._steps % STEPS_TO_A_SAMPLE == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += (1 - SECOND_DECAY) * STEPS_TO_A_SAMPLE * (side @ side.T - spread)
        self._steps += 1
        if self._steps % STEPS_TO_NEW_AXES == STEPS_TO_NEW_AXES // 4:
            self._renew_axes()
        left, right = self._axes
        turned = left.T @ gradient @ right
        turned += 1e-12  # a dead unit's moments would sink to subnormals, which are slow
        self._first += (1 - FIRST_DECAY) * (turned - self._first)
        self._second += (1 - SECOND_DECAY) * (turned * turned - self._second)
        unbiased = (1 - SECOND_DECAY**self._steps) ** 0.5 / (1 - FIRST_DECAY**self._steps)
        step: Floats = left @ (unbiased * self._first / (np.sqrt(self._second) + 1e-7)) @ right.T
        return step

    def _renew_axes(self) -> None:
        axes = [np.linalg.eigh(spread)[1].astype(np.float32) for spread in self._spreads]
        for each in axes:
            each[np.abs(each) < 1e-6] = 0  # their products would be subnormal
        left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._first = left @ self._first @ right.T
        self._second = left**2 @ self._second @ right.T**2
        self._axes = axes


class Learner:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._optimisers = [Soap(len(of) + 1, of.shape[1]) for of in network.weights]

    def descend(self, activations: list[Floats], slope: Floats, rate: float) -> Floats:
        """One step, from the loss's slope at the output. Gives its slope at the first layer."""
        ones = np.ones(len(slope), np.float32)
        for layer in reversed(range(len(self._optimisers))):
            weights, inputs = self._network.weights[layer], activations[layer]
            step = rate * self._optimisers[layer].step(np.vstack([inputs.T @ slope, ones @ slope]))
            if layer:
                slope = np.dot(slope, weights.T)
                slope *= inputs > 0
            weights -= step[:-1]
            self._network.biases[layer] -= step[-1]
        return slope
