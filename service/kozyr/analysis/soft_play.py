"""Soft play: whether a player goes easier on one opponent than on the others."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from scipy import stats


class Encounter(NamedTuple):
    """One player's chances against one opponent in one match."""

    opponent: str
    chances: Sequence[tuple[Hashable, bool]]  # each a situation, and whether it was let go


class SoftPlayFigures(NamedTuple):
    chances: int
    spared: int
    chances_elsewhere: int
    spared_elsewhere: int
    p_value: float


class SoftPlayRecord:
    """How often one player has spared each opponent.

    The moves of a match depend on each other, so it is encounters that are counted: one is lenient
    if the player let more chances go than they usually do in such situations.
    """

    def __init__(self, encounters: Sequence[Encounter]) -> None:
        met, let_go = Counter[Hashable](), Counter[Hashable]()
        for encounter in encounters:
            for situation, spared in encounter.chances:
                met[situation] += 1
                let_go[situation] += spared
        self._totals = Counter[str]()
        self._towards: dict[str, Counter[str]] = defaultdict(Counter)
        for opponent, chances in encounters:
            count = sum(spared for _, spared in chances)
            usual = sum(let_go[situation] / met[situation] for situation, _ in chances)
            is_lenient = count > usual + 1e-9
            for tally in (self._totals, self._towards[opponent]):
                tally.update(encounters=1, lenient=is_lenient, chances=len(chances), spared=count)

    def towards(self, opponent: str) -> SoftPlayFigures:
        """With Fisher's exact test of lenient encounters."""
        own, every = self._towards[opponent], self._totals
        p_value = 1.0
        if own["lenient"]:
            p_value = stats.hypergeom.sf(
                own["lenient"] - 1, every["encounters"], every["lenient"], own["encounters"]
            )
        elsewhere = every["chances"] - own["chances"], every["spared"] - own["spared"]
        return SoftPlayFigures(own["chances"], own["spared"], *elsewhere, float(p_value))
