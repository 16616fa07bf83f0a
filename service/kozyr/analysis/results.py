"""Whether results flow between two players more than strengths, partners and seats explain.

The log odds that one side is placed ahead of another are a sum of effects, as in the Bradley-Terry
model. A pair is judged by effects that leave out every match in which the two were opponents.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.typing import NDArray
from scipy import optimize, sparse, special, stats
from scipy.sparse.linalg import splu

# How widely each kind of effect varies before anything is known, in log odds. The strongest bot is
# about 2 above the weakest.
SPREADS = {"player": 1.5, "player at": 0.4, "partners": 0.5, "seat": 0.3, "order": 0.3}
STYLE_SPREAD = 0.15  # one honest style may suit another this much
_POINTS, _WEIGHTS = hermegauss(61)

Vector = NDArray[np.float64]
Effect = tuple[str, Hashable]


class Placing(NamedTuple):
    """One side of a match came ahead of another."""

    players: tuple[str, ...]  # by seat
    ahead: tuple[int, ...]  # seats
    behind: tuple[int, ...]

    @property
    def weight(self) -> float:
        """The placings of one match with many sides say much the same."""
        return 2 * len(self.ahead) / len(self.players)

    def effects(self) -> Iterator[tuple[Effect, int]]:
        size = len(self.players)
        table = size, len(self.ahead)
        for seats, others, sign in ((self.ahead, self.behind, 1), (self.behind, self.ahead, -1)):
            for seat in seats:
                yield ("player", self.players[seat]), sign
                yield ("player at", (self.players[seat], table)), sign
                yield ("player at", (self.players[seat], table, seat)), sign
            if len(seats) > 1:
                yield ("partners", frozenset(self.players[seat] for seat in seats)), sign
            yield ("seat", (table, seats[0])), sign
            yield ("order", (table, (others[0] - seats[0]) % size)), sign


class Flow(NamedTuple):
    ahead: int
    behind: int
    expected_share: float  # of the first player
    p_value: float


class Results:
    def __init__(self, placings: Mapping[Placing, int]) -> None:
        """Each with how often it happened."""
        columns: dict[Effect, int] = {}
        cells: list[tuple[int, int, int]] = []
        self._rows: dict[tuple[str, str], list[int]] = defaultdict(list)  # by who was ahead of whom
        for row, placing in enumerate(placings):
            cells += [(row, columns.setdefault(e, len(columns)), s) for e, s in placing.effects()]
            for one, other in product(placing.ahead, placing.behind):
                self._rows[placing.players[one], placing.players[other]].append(row)
        if not cells:
            return
        rows, used, signs = np.array(cells).T
        self._design = sparse.csr_array((signs.astype(float), (rows, used)))
        self._by_column = self._design.tocsc()
        self._counts = np.array(list(placings.values()))
        self._weights = self._counts * np.array([placing.weight for placing in placings])
        self._spreads = np.array([SPREADS[kind] for kind, _ in columns])
        self._leads = self._design @ self._fit()

    def _fit(self) -> Vector:
        def misfit(scaled: Vector) -> tuple[float, Vector]:
            leads = self._design @ (scaled * self._spreads)
            pull = self._design.T @ (self._weights * special.expit(-leads))
            value = scaled @ scaled / 2 - self._weights @ special.log_expit(leads)
            return float(value), scaled - pull * self._spreads

        start, options = np.zeros(len(self._spreads)), {"ftol": 1e-12}
        fitted = optimize.minimize(misfit, start, jac=True, method="L-BFGS-B", options=options)
        return np.asarray(fitted.x * self._spreads)

    def flow(self, one: str, other: str) -> Flow:
        won, lost = self._rows.get((one, other), []), self._rows.get((other, one), [])
        if not (rows := won + lost):
            return Flow(0, 0, 0.5, 1)
        signs, counts = np.array([1] * len(won) + [-1] * len(lost)), self._counts[rows]
        ahead, total = int(counts[: len(won)].sum()), int(counts.sum())
        leads, doubt = self._leads_without(rows, signs * counts / total)
        # The chance of so one-sided a score, averaged over what the effects may really be.
        shifts = np.sqrt(doubt + STYLE_SPREAD**2) * _POINTS
        shares = np.minimum(special.expit(signs * leads + shifts[:, None]) @ counts / total, 1)
        weights = _WEIGHTS / _WEIGHTS.sum()
        at_most = weights @ stats.binom.cdf(ahead, total, shares)
        at_least = weights @ stats.binom.sf(ahead - 1, total, shares)
        return Flow(
            ahead, total - ahead, float(weights @ shares), 2 * float(min(at_most, at_least))
        )

    def _leads_without(self, rows: list[int], mean: Vector) -> tuple[Vector, float]:
        """What all other rows predict for these, and the variance of their weighted mean. It takes
        one step of Newton's method, in the effects that these rows have."""
        columns = np.unique(self._design[rows].indices)
        own, every = self._design[rows][:, columns], self._by_column[:, columns]
        surprise = self._weights * special.expit(-self._leads)
        information = surprise * special.expit(self._leads)
        information[rows] = 0
        prior = sparse.diags_array(self._spreads[columns] ** -2)
        solve = splu((every.T @ (every * information[:, None]) + prior).tocsc()).solve
        direction = own.T @ mean
        leads = self._leads[rows] - own @ solve(own.T @ surprise[rows])
        return leads, float(direction @ solve(direction))
