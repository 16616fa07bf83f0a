"""`python -m tests.torture`: break a real cluster under load, and check its promises."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from tests.torture.cleanup import supervised
from tests.torture.plan import FULL, LONG, SHORT

COUNT = click.IntRange(min=1)


@click.command()
@click.option(
    "--previous",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    required=True,
    help="The built checkout of the release to upgrade from. `make torture` gives it.",
)
@click.option("--short", is_flag=True, help="Each kind of fault once, at a few tables.")
@click.option("--long", is_flag=True, help="Over 1,000 faults, at a few tables.")
@click.option("--seed", type=int, help="Chooses the faults, their order and the tables' terms.")
@click.option("--faults", type=click.IntRange(min=0), help="How many faults to inject.")
@click.option("--moves", type=COUNT, help="The fewest moves that players must get acknowledged.")
@click.option("--tables", type=click.IntRange(8, 2000), help="How many matches are open at once.")
@click.option("--minutes", type=COUNT, help="After this long, the run stops playing and fails.")
@click.option(
    "--async-standby",
    is_flag=True,
    help="Commits do not wait for the standby. A failover then loses moves, so the run fails.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder in which to leave the nodes' logs and the pickled history.",
)
def main(previous, short, long, **given):
    """Break a real cluster under load, and check its promises. Exits with 1 if one is broken."""
    chosen = {name: value for name, value in given.items() if value is not None}
    plan = replace(SHORT if short else LONG if long else FULL, **chosen)

    def work():
        # Or gRPC writes a line about its fork handlers for each program that a fault starts.
        os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
        from tests.torture.run import run  # gRPC must not be loaded before the fork

        return run(plan, previous)

    # The second half is for checking, and for whatever hangs where no timeout reaches.
    sys.exit(supervised(work, seconds=2 * 60 * plan.minutes))


main(prog_name="python -m tests.torture")
