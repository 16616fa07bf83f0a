"""What a match's places are worth.

A first place never lowers the shown value, a last never raises it, and of two equal players the
one with the better place never gains less.
"""

from collections import Counter
from collections.abc import Sequence
from math import lcm

from kozyr.core.seats import Seat
from kozyr.features.ratings.model import Sides, rate
from kozyr.features.ratings.tables import Skill


def skills_by_place(sides: Sides, places: Sequence[int], skills: Sequence[Skill]) -> list[Skill]:
    """The model's own ties break those rules. So a tie is the mean of several strict orders, in
    which the tied sides take turns at each of the places that they share."""
    groups = [
        [seats for seats, own in zip(sides, places, strict=True) if own == place]
        for place in sorted(set(places))
    ]
    turns = lcm(*Counter(places).values())
    orders = [[side for group in groups for side in _rotated(group, turn)] for turn in range(turns)]
    rated = [rate(order, range(1, len(order) + 1), skills) for order in orders]
    after = list(skills)
    for seats, place in zip(sides, places, strict=True):
        for seat in seats:
            mu, sigma = (sum(part) for part in zip(*(each[seat] for each in rated), strict=True))
            mean = Skill(round(mu / turns), round(sigma / turns))
            change = mean.value - skills[seat].value
            is_perverse = (place == min(places) and change < 0) or (
                place == max(places) and change > 0
            )
            after[seat] = skills[seat] if is_perverse else mean
    return after


def skill_as_last(
    seat: Seat, sides: Sides, places: Sequence[int], skills: Sequence[Skill]
) -> Skill:
    """So that giving up never pays, not even for one whose partner goes on to win."""
    last = max(places) + 1
    moved = [last if seat in seats else place for seats, place in zip(sides, places, strict=True)]
    return skills_by_place(sides, moved, skills)[seat]


def _rotated(group: Sides, turn: int) -> Sides:
    first = turn % len(group)
    return [*group[first:], *group[:first]]
