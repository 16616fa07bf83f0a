"""Backpropagation and Adam."""

from itertools import pairwise

import numpy as np

from kozyr.bots.expert.network import Network
from kozyr.core.card_sets import Floats

LEAST_SPREAD = 0.4  # so that a feature that is rare at first is not blown up
FIRST_DECAY, SECOND_DECAY = 0.9, 0.995


def new_network(sample: Floats, sizes: list[int], random: np.random.Generator) -> Network:
    """Standardised for the sample of inputs, and with outputs near zero."""
    shapes = list(pairwise([sample.shape[1], *sizes]))
    weights = [random.standard_normal(of, np.float32) * (2 / of[0]) ** 0.5 for of in shapes]
    weights[-1] *= 0.1
    biases = [np.zeros(size, np.float32) for size in sizes]
    scale = np.reciprocal(np.maximum(sample.std(0), LEAST_SPREAD), dtype=np.float32)
    return Network(sample.mean(0), scale, weights, biases)


class Learner:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._parameters = [*network.weights, *network.biases]
        self._moments = [(np.zeros_like(of), np.zeros_like(of)) for of in self._parameters]
        self._steps = 0

    def descend(self, activations: list[Floats], slope: Floats, rate: float) -> Floats:
        """One step, from the loss's slope at the output. Gives its slope at the first layer."""
        of_weights, of_biases = [], []
        for layer in reversed(range(len(self._network.weights))):
            of_weights.append(activations[layer].T @ slope)
            of_biases.append(np.ones(len(slope), np.float32) @ slope)
            if layer:
                slope = slope @ self._network.weights[layer].T
                slope *= activations[layer] > 0
        self._steps += 1
        rate *= (1 - SECOND_DECAY**self._steps) ** 0.5 / (1 - FIRST_DECAY**self._steps)
        gradients = [*reversed(of_weights), *reversed(of_biases)]
        for values, gradient, (first, second) in zip(
            self._parameters, gradients, self._moments, strict=True
        ):
            gradient += 1e-12  # a dead unit's moments would sink to subnormals, which are slow
            first += (1 - FIRST_DECAY) * (gradient - first)
            second += (1 - SECOND_DECAY) * (gradient * gradient - second)
            values -= rate * first / (np.sqrt(second) + 1e-7)
        return slope
