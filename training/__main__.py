"""`python -m training WEIGHTS`"""

from pathlib import Path
from random import Random

import click

from kozyr.bots.expert.model import Model, Networks, networks_of, simulator_of
from training.comparison import lead
from training.run import Run
from training.tables import USUAL, Setup, game_of, new_deals

ROUNDS_TO_A_CHECKPOINT = 10


@click.command(context_settings={"show_default": True})
@click.argument("weights", type=click.Choice(list(USUAL)))
@click.option("--deals", type=click.IntRange(1), default=3_000_000, help="In the whole run.")
@click.option("--table-size", type=click.IntRange(1), default=600, help="Deals played at once.")
@click.option("--from-nothing", is_flag=True, help="Do not start from the weights that ship.")
@click.option("--test-deals", type=click.IntRange(1), default=5000, help="At each usual table.")
@click.option("--seed", default=1)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=".tools/training",
    help="The folder for the weights and the checkpoint.",
)
def main(
    weights: str,
    deals: int,
    table_size: int,
    from_nothing: bool,
    test_deals: int,
    seed: int,
    out: Path,
) -> None:
    """Train one set of weights on one core. Run it again to go on from the last checkpoint."""
    shipped = networks_of(game_of(weights).name)[weights]
    out.mkdir(parents=True, exist_ok=True)
    checkpoint, result = out / f"{weights}.checkpoint", out / f"{weights}.npz"
    if checkpoint.exists():
        run = Run.load(checkpoint)
        click.echo(f"Going on from {checkpoint}, after {run.deals:,} deals.")
    else:
        run = Run(weights, None if from_nothing else shipped, seed)
    while run.deals < deals:
        figures = run.play_and_learn(table_size, run.deals / deals)
        if run.rounds % ROUNDS_TO_A_CHECKPOINT == 0 or run.deals >= deals:
            run.save(checkpoint)
            said = ", ".join(f"{name} {value:.3f}" for name, value in figures.items())
            click.echo(f"{run.deals:,} deals: {said}")
    run.networks.save(result)
    click.echo(f"Wrote {result}. Its policy's lead in worth over the one that ships:")
    compare(weights, Networks.load(result), shipped, test_deals)


def compare(weights: str, trained: Networks, shipped: Networks, count: int) -> None:
    game = game_of(weights)
    new, old = (Model(simulator_of(game.name), each) for each in (trained, shipped))
    for name, (given, seats) in {f"{n} seats {of}": (of, n) for of, n in USUAL[weights]}.items():
        deals = new_deals(game, Setup(game.make_options(given), seats), count, Random("test"))
        mean, margin = lead(new, old, deals)
        click.echo(f"{name}: {mean:+.3f} ± {margin:.3f}")


if __name__ == "__main__":
    main()
