"""The script that makes the weights."""

from copy import deepcopy
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from kozyr.bots.expert.model import WEIGHTS, Model, Networks, networks_of, simulator_of
from kozyr.games import GAMES
from training.__main__ import main
from training.comparison import lead
from training.gradients import Learner, new_network
from training.run import Run
from training.tables import USUAL, Setup, any_setup, game_of, new_deals


def train(weights, out, deals, *more):
    sizes = ["--deals", deals, "--table-size", "2", "--test-deals", "2"]
    result = CliRunner().invoke(
        main, [weights, *sizes, "--out", out, *more], catch_exceptions=False
    )
    assert result.exit_code == 0
    return result.output, Networks.load(out / f"{weights}.npz")


@pytest.mark.parametrize("weights", USUAL)
def test_it_makes_networks_of_the_shape_that_ships(weights, tmp_path):
    _, networks = train(weights, tmp_path, "6", "--from-nothing")
    for name, made in vars(networks).items():
        shipped = getattr(networks_of(game_of(weights).name)[weights], name)
        assert [of.shape for of in made.weights] == [of.shape for of in shipped.weights]
        assert all(np.isfinite(of).all() for of in made.weights)


def test_a_run_that_was_stopped_ends_as_one_that_was_not(tmp_path, monkeypatch):
    monkeypatch.setattr("training.__main__.ROUNDS_TO_A_CHECKPOINT", 1)
    _, unbroken = train("kozel", tmp_path / "whole", "12")
    save = Run.save

    def save_and_stop(run, path):
        save(run, path)
        raise InterruptedError

    with monkeypatch.context() as patch:
        patch.setattr(Run, "save", save_and_stop)
        with pytest.raises(InterruptedError):
            train("kozel", tmp_path / "broken", "12")
    said, resumed = train("kozel", tmp_path / "broken", "12")
    assert "after 6 deals" in said
    assert np.array_equal(resumed.summary.weights[0], unbroken.summary.weights[0])
    assert not np.array_equal(
        resumed.summary.weights[0], networks_of("kozel")["kozel"].summary.weights[0]
    )


@pytest.mark.parametrize("weights", USUAL)
def test_each_set_of_weights_learns_at_the_tables_that_it_plays(weights):
    simulator, random = simulator_of(game_of(weights).name), Random(0)
    assert {simulator.weights(*any_setup(weights, random)) for _ in range(200)} == {weights}


def test_the_comparison_tells_the_better_policy_and_no_policy_from_itself():
    game, shipped = GAMES["durak"], networks_of("durak")["durak-classic"]
    contrary = deepcopy(shipped)
    contrary.policy.weights[-1] *= -1
    good, bad = (Model(simulator_of("durak"), each) for each in (shipped, contrary))
    deals = new_deals(game, Setup(game.make_options({}), 2), 30, Random(0))
    assert lead(good, good, deals) == (0, 0)
    assert lead(good, bad, deals)[0] == -lead(bad, good, deals)[0] > 0.8


def test_the_weights_stay_small():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 3_000_000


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
