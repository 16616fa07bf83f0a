"""A plain feed-forward network."""

from dataclasses import dataclass

import numpy as np

from kozyr.core.card_sets import Floats


@dataclass
class Network:
    """Inputs are standardised, and a ReLU stands between any two layers."""

    mean: Floats
    scale: Floats
    weights: list[Floats]
    biases: list[Floats]

    def __call__(self, inputs: Floats, context: Floats | None = None) -> Floats:
        return self.activations(inputs, context)[-1]

    def activations(self, inputs: Floats, context: Floats | None = None) -> list[Floats]:
        """What goes into each layer, and then the output. `context` adds to the first layer."""
        values = [inputs - self.mean]
        values[0] *= self.scale
        for weights, biases in zip(self.weights, self.biases, strict=True):
            if len(values) > 1:
                np.maximum(values[-1], 0, out=values[-1])
            values.append(values[-1] @ weights)
            values[-1] += biases
            if context is not None and len(values) == 2:
                values[-1] += context
        return values
