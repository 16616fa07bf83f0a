"""The script that makes the weights."""

from copy import deepcopy

import numpy as np
import pytest
from click.testing import CliRunner

from kozyr.bots.expert.model import Networks, model_of
from training.__main__ import main
from training.gradients import Learner, new_network


@pytest.mark.parametrize("game", ["durak", "kozel"])
def test_it_makes_networks_of_the_shape_that_ships(game, tmp_path):
    out = tmp_path / "weights.npz"
    arguments = [game, "--rounds", "1", "--deals", "4", "--out", str(out)]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    for name, made in vars(Networks.load(out)).items():
        shipped = getattr(model_of(game).networks, name)
        assert [of.shape for of in made.weights] == [of.shape for of in shipped.weights]
        assert all(np.isfinite(of).all() for of in made.weights)


def test_a_step_moves_each_weight_against_the_slope_of_the_loss():
    random = np.random.default_rng(0)
    inputs, targets = random.normal(size=(50, 3)), random.normal(size=(50, 2))
    before = new_network(inputs, [5, 4, 2], random)
    after = deepcopy(before)
    values = after.activations(inputs)
    Learner(after).descend(values, values[-1] - targets, rate=0.01)

    def loss():
        return ((before(inputs) - targets) ** 2).sum()

    compared = 0
    for old, new in zip(before.weights + before.biases, after.weights + after.biases, strict=True):
        for index in np.ndindex(old.shape):
            base, value = loss(), old[index]
            old[index] += 1e-4
            rise, old[index] = loss() - base, value
            if abs(rise) > 1e-6:
                compared += 1
                assert np.sign(new[index] - value) == -np.sign(rise)
    assert compared > 30
