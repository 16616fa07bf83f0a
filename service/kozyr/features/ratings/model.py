"""OpenSkill's Plackett-Luce model, in millionths."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from kozyr.core.seats import Seat
from kozyr.features.ratings.tables import UNIT, Skill

Sides = Sequence[Sequence[Seat]]

_MODEL = PlackettLuce()


def rate(sides: Sides, places: Sequence[int], skills: Sequence[Skill]) -> dict[Seat, Skill]:
    teams = [
        [_MODEL.rating(skills[seat].mu / UNIT, skills[seat].sigma / UNIT) for seat in seats]
        for seats in sides
    ]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return {
        seat: Skill(round(rating.mu * UNIT), round(rating.sigma * UNIT))
        for seats, team in zip(sides, rated, strict=True)
        for seat, rating in zip(seats, team, strict=True)
    }
