"""This `expert` against that of another release, which runs its own code in its own process.

Both processes play the same matches in step, and each tells the other the moves of its bot. The
other release runs this very file, which therefore uses only what both have.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import IO

import click

from kozyr.bots.arena import Arena, interval
from kozyr.bots.levels import prepare, think
from kozyr.bots.search import Budget, cpu_time
from kozyr.core.cards import CARD_BY_NAME
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.games import GAMES

SIDES = ("this", "other")
NAMES = {card: name for name, card in CARD_BY_NAME.items()}


class Side:
    def __init__(self, name: str, hearing: IO[str], telling: IO[str]) -> None:
        self._name, self._hearing, self._telling = name, hearing, telling

    def think(self, sight: Sight, side: str, budget: Budget, random: Random) -> Move:
        if side != self._name:
            verb, *cards = self._hearing.readline().split()
            return Move(sight.seat, verb, tuple(CARD_BY_NAME[name] for name in cards))
        move = think(sight, "expert", budget, random)
        print(move.verb, *map(NAMES.get, move.cards), file=self._telling, flush=True)
        return move

    def losers(
        self, name: str, rules: str, players: int, think_ms: int, seed: int
    ) -> Iterator[int | None]:
        prepare(name, "expert")
        game, options = GAMES[name], GAMES[name].make_options(json.loads(rules))
        arena = Arena(
            game, options, players, SIDES, lambda: cpu_time(think_ms / 1000), seed, self.think
        )
        return arena.losers()


@click.command(context_settings={"show_default": True})
@click.argument("release", type=click.Path(exists=True, path_type=Path))
@click.option("--game", type=click.Choice(["durak", "kozel"]), default="durak")
@click.option("--rules", default="{}", help="The game's options, as JSON.")
@click.option("--players", default=2)
@click.option("--matches", default=2000)
@click.option("--think-ms", default=50)
@click.option("--seed", default=2031)
@click.option("--follow", is_flag=True, hidden=True)
def main(
    release: Path,
    game: str,
    rules: str,
    players: int,
    matches: int,
    think_ms: int,
    seed: int,
    follow: bool,
) -> None:
    """RELEASE is a checkout with a .venv, such as `make previous-server` builds."""
    terms = game, rules, players, think_ms, seed
    if follow:
        list(islice(Side("other", sys.stdin, sys.stdout).losers(*terms), matches))
        return
    command = [str(release / ".venv/bin/python"), __file__, *sys.argv[1:], "--follow"]
    losers = Counter[int | None]()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        assert it.stdin
        assert it.stdout
        for loser in islice(Side("this", it.stdout, it.stdin).losers(*terms), matches):
            losers[loser] += 1
            if losers.total() % 100 == 0 or losers.total() == matches:
                _report(losers[1], losers[0], losers[None])


def _report(won: int, lost: int, drawn: int) -> None:
    low, high = interval(won, max(won + lost, 1))
    share = f"{won / max(won + lost, 1):.1%} ({low:.1%} to {high:.1%})"
    click.echo(f"won {won}, lost {lost}, drew {drawn}: {share}")


if __name__ == "__main__":
    main()
