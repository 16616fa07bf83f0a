"""Whether results flow between two players more than their strength explains.

Each player has one strength, and the odds of being placed ahead follow from the difference (the
Bradley-Terry model). A pair is judged by strengths that leave its own matches out.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.typing import NDArray
from scipy import optimize, special, stats

# How widely strengths differ, in log odds, for a player of whom nothing is known. The strongest
# bot is about 2 above the weakest.
SPREAD = 1.5
_POINTS, _WEIGHTS = hermegauss(61)

Vector = NDArray[np.float64]


class Flow(NamedTuple):
    expected_share: float  # of the first player
    p_value: float


class Results:
    def __init__(self, ahead: Mapping[tuple[str, str], int]) -> None:
        """`ahead[one, other]` is how often the one was placed ahead of the other."""
        self._ahead = ahead
        self._opponents: dict[str, set[str]] = defaultdict(set)
        for one, other in ahead:
            self._opponents[one].add(other)
            self._opponents[other].add(one)
        self._strengths = self._fit()

    def _fit(self) -> dict[str, float]:
        if not self._ahead:
            return {}
        index = {player: number for number, player in enumerate(self._opponents)}
        winners, losers = np.array([(index[one], index[other]) for one, other in self._ahead]).T
        counts = np.array(list(self._ahead.values()))

        def misfit(strengths: Vector) -> tuple[float, Vector]:
            lead = strengths[winners] - strengths[losers]
            pull = counts * special.expit(-lead)
            slope = np.bincount(losers, pull, len(index)) - np.bincount(winners, pull, len(index))
            value = strengths @ strengths / (2 * SPREAD**2) - counts @ special.log_expit(lead)
            return float(value), slope + strengths / SPREAD**2

        fitted = optimize.minimize(misfit, np.zeros(len(index)), jac=True, method="L-BFGS-B")
        return dict(zip(index, map(float, fitted.x), strict=True))

    def _strength_without(self, player: str, left_out: str) -> tuple[float, float]:
        """The estimate and its variance."""
        others = sorted(self._opponents[player] - {left_out})
        strengths = np.array([self._strengths[other] for other in others])
        won = np.array([self._ahead.get((player, other), 0) for other in others])
        played = won + np.array([self._ahead.get((other, player), 0) for other in others])

        def surplus(own: float) -> float:
            return float(won.sum() - played @ special.expit(own - strengths) - own / SPREAD**2)

        own = float(optimize.brentq(surplus, -50, 50))
        shares = special.expit(own - strengths)
        return own, 1 / float(played @ (shares * (1 - shares)) + 1 / SPREAD**2)

    def flow(self, one: str, other: str) -> Flow:
        won, lost = self._ahead.get((one, other), 0), self._ahead.get((other, one), 0)
        (first, doubt), (second, more_doubt) = (
            self._strength_without(one, other),
            self._strength_without(other, one),
        )
        # The chance of so one-sided a score, averaged over what the strengths may really be.
        shares = special.expit(first - second + np.sqrt(doubt + more_doubt) * _POINTS)
        weights = _WEIGHTS / _WEIGHTS.sum()
        at_most = weights @ stats.binom.cdf(won, won + lost, shares)
        at_least = weights @ stats.binom.sf(won - 1, won + lost, shares)
        return Flow(float(weights @ shares), 2 * float(min(at_most, at_least)))
