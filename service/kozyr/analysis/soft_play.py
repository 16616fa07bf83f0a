"""Soft play: whether a player goes easier on one opponent than on the others."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

Tallies = dict[Hashable, Counter[str]]  # by seating


class Encounter(NamedTuple):
    """One player's chances against one opponent in one match."""

    opponent: str
    chances: Sequence[tuple[Hashable, bool]]  # each a situation, and whether it was let go
    seating: Hashable = None  # the kind of table, and where the opponent sat from the player


class SoftPlayFigures(NamedTuple):
    chances: int
    spared: int
    chances_elsewhere: int
    spared_elsewhere: int
    p_value: float


class SoftPlayRecord:
    """How often one player has spared each opponent.

    The moves of a match depend on each other, so it is encounters that are counted: one is lenient
    if the player let more chances go than they usually do in such situations. It is compared only
    with encounters of the same seating.
    """

    def __init__(self, encounters: Sequence[Encounter]) -> None:
        met, let_go = Counter[Hashable](), Counter[Hashable]()
        for encounter in encounters:
            for situation, spared in encounter.chances:
                met[situation] += 1
                let_go[situation] += spared
        self._totals: Tallies = defaultdict(Counter)
        self._towards: dict[str, Tallies] = defaultdict(lambda: defaultdict(Counter))
        for opponent, chances, seating in encounters:
            count = sum(spared for _, spared in chances)
            usual = sum(let_go[situation] / met[situation] for situation, _ in chances)
            is_lenient = count > usual + 1e-9
            for tally in (self._totals[seating], self._towards[opponent][seating]):
                tally.update(encounters=1, lenient=is_lenient, chances=len(chances), spared=count)

    def towards(self, opponent: str) -> SoftPlayFigures:
        """With Fisher's exact test of lenient encounters, summed over the seatings."""
        odds = np.ones(1)  # of each number of lenient encounters
        for seating, tally in self._towards[opponent].items():
            pool, drawn = self._totals[seating], tally["encounters"]
            terms = pool["encounters"], pool["lenient"], drawn
            odds = np.convolve(odds, stats.hypergeom.pmf(range(drawn + 1), *terms))
        own = sum(self._towards[opponent].values(), Counter[str]())
        elsewhere = sum(self._totals.values(), Counter[str]()) - own
        counts = (tally[name] for tally in (own, elsewhere) for name in ("chances", "spared"))
        return SoftPlayFigures._make([*counts, float(odds[own["lenient"] :].sum())])
