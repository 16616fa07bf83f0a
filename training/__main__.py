"""`python -m training GAME`"""

from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np
from threadpoolctl import threadpool_limits

from kozyr.bots.expert.model import WEIGHTS, Model, Networks, simulator_of
from kozyr.bots.expert.worlds import possible_places
from kozyr.core.simulation import Deals, Simulator
from kozyr.games import GAMES
from training import self_play
from training.gradients import new_network
from training.learning import Trainer
from training.tables import USUAL, new_deal, setups_of_a_round

SUMMARY_SIZE = 48
# Each falls evenly from its first value to its second.
RATE = (1.5e-3, 3e-5)
CURIOSITY = (0.06, 0.01)


def new_networks(
    simulator: Simulator[Any], tables: list[Deals], random: np.random.Generator
) -> Networks:
    """Their inputs are standardised for the first moves of random play at these tables."""
    samples = []
    for deals in tables:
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
    policy = new_network(np.pad(action, [(0, 0), (SUMMARY_SIZE, 0)]), [64, 32, 1], random)
    policy.scale[:SUMMARY_SIZE] = 1
    return Networks(
        summary=new_network(table, [128, SUMMARY_SIZE], random),
        policy=policy,
        critic=new_network(np.hstack([table, hidden]), [128, 64, simulator.most_seats + 1], random),
        belief=new_network(clues, [48, 24, 1], random),
    )


@click.command(context_settings={"show_default": True})
@click.argument("name", type=click.Choice(list(USUAL)))
@click.option("--rounds", type=click.IntRange(1), default=700, help="Of playing and learning.")
@click.option("--deals", type=click.IntRange(1), default=400, help="At each table of a round.")
@click.option("--seed", default=1)
@click.option("--out", type=click.Path(path_type=Path), help="[default: the weights that ship]")
def main(name: str, rounds: int, deals: int, seed: int, out: Path | None) -> None:
    """Train the networks of a game from nothing, on one core."""
    threadpool_limits(1)
    game, simulator = GAMES[name], simulator_of(name)
    dice, random = Random(seed), np.random.default_rng(seed)

    def tables(count: int) -> list[Deals]:
        return [
            simulator.of_states([new_deal(game, setup, dice) for _ in range(count)])
            for setup in setups_of_a_round(game, dice)
        ]

    model = Model(simulator, new_networks(simulator, tables(20) + tables(20), random))
    trainer = Trainer(model.networks, random)
    for done in range(1, rounds + 1):
        steps = [step for table in tables(deals) for step in self_play.play(model, table, random)]
        rate, curiosity = (float(np.interp(done, (0, rounds), of)) for of in (RATE, CURIOSITY))
        figures = trainer.learn(self_play.Experience.joined(steps), rate, curiosity)
        if done % 10 == 0 or done == rounds:
            model.networks.save(out or WEIGHTS / f"{name}.npz")
            click.echo(f"round {done}: " + ", ".join(f"{k} {v:.3f}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
