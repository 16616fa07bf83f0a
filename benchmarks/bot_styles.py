"""`hard` and `expert` at two-seat Durak, against styles that no bot models or was trained on.

Both styles play the endgame perfectly, with no limit on their time.
"""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from random import Random

import click

from kozyr.bots.arena import Arena, interval
from kozyr.bots.levels import LEVELS, think
from kozyr.bots.search import Budget, cpu_time
from kozyr.core.cards import Card
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.games.durak import DURAK
from kozyr.games.durak.bot.memory import recall
from kozyr.games.durak.expert.solving import solve
from kozyr.games.durak.rules import beats

# Gives the price of a move. The cheapest is made.
Style = Callable[[Sight, Move], float]


def _value(card: Card, sight: Sight) -> int:
    return card.rank - 10 + 9 * (card.suit == sight.view.trump.suit)


def hoarder(sight: Sight, move: Move) -> float:
    """Builds a hand for the endgame: it takes sooner than part with a good card early."""
    view = sight.view
    if move.verb == "take":
        return 6 + 2 * len(view.detail.bout.cards) + 2 * max(10 - view.stock_size, 0)
    if move.verb == "pass":
        return 1.5 + 3 * max(4 - view.stock_size, 0)
    card = move.cards[-1]
    return _value(card, sight) + (move.verb == "beat") * sum(
        other.rank == card.rank for other in view.hand
    )


def counter(sight: Sight, move: Move) -> float:
    """Counts cards, attacks where the other is short, and defends with ranks that are spent."""
    if not move.cards:
        return 30 if move.verb == "take" else 3 + 3 * max(3 - sight.view.stock_size, 0)
    view, memory, card = sight.view, recall(sight), move.cards[-1]
    known = memory.held[1 - sight.seat]
    share = (view.hand_sizes[1 - sight.seat] - len(known)) / max(len(memory.unseen), 1)

    def expected(fits: Callable[[Card], bool]) -> float:
        return sum(map(fits, known)) + share * sum(map(fits, memory.unseen))

    if move.verb == "beat":
        is_new = all(other.rank != card.rank for other in view.detail.bout.cards)
        return _value(card, sight) + 3 * is_new * expected(lambda other: other.rank == card.rank)
    answers = expected(lambda other: other.suit == card.suit and beats(other, card, view.trump))
    partners = sum(other.rank == card.rank for other in view.hand) - 1
    return _value(card, sight) + 2 * min(answers, 1) - 1.5 * partners


STYLES: dict[str, Style] = {"hoarder": hoarder, "counter": counter}


class StyledBots:
    def __init__(self) -> None:
        self.endgame_moves = Counter[bool]()  # by whether they were solved

    def think(self, sight: Sight, name: str, budget: Budget, random: Random) -> Move:
        if name in LEVELS:
            return think(sight, name, budget, random)
        moves = list(DURAK.moves(sight.seat, sight.legal))
        taking = sight.view.detail.bout.taking

        def price(move: Move) -> float:
            if move.verb != "attack" or len(move.cards) == 1:
                return STYLES[name](sight, move)
            each = [price(move._replace(cards=(card,))) for card in move.cards]
            return max(each) - 10 * len(each) if taking and max(each) < 2 else float("inf")

        moves.sort(key=price)
        if len(moves) == 1 or sight.view.stock_size > 1:
            return moves[0]
        worth = dict.fromkeys(moves, 0.25)  # an unsolved move is worth a try, but not a sure draw
        for move, end in solve(sight, moves, lambda: True):
            worth[move] = end.worth
            if end.worth == 1:
                break
        best = max(moves, key=worth.__getitem__)
        self.endgame_moves[worth[best] == 1 or 0.25 not in worth.values()] += 1
        return best


@click.command(context_settings={"show_default": True})
@click.argument("level", type=click.Choice(LEVELS))
@click.argument("style", type=click.Choice(list(STYLES)))
@click.option("--matches", default=200)
@click.option("--think-ms", default=50)
@click.option("--seed", default=2027)
def main(level: str, style: str, matches: int, think_ms: int, seed: int) -> None:
    bots, options = StyledBots(), DURAK.make_options({})
    arena = Arena(
        DURAK, options, 2, (level, style), lambda: cpu_time(think_ms / 1000), seed, bots.think
    )
    losers, solved = Counter(islice(arena.losers(), matches)), bots.endgame_moves
    low, high = interval(losers[0], matches)
    print(f"{level} against {style}: won {losers[1]}, lost {losers[0]}, drew {losers[None]}")
    print(f"the fool in {losers[0] / matches:.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"{style} solved {solved[True]} of its {solved.total()} endgame choices")


if __name__ == "__main__":
    main()
