"""The rating rules of release 0.1.0. Its feed is still folded by them, so they can never change."""

from collections.abc import Sequence
from typing import NamedTuple

from kozyr.core.seats import Seat
from kozyr.features.ratings.model import Sides, rate
from kozyr.features.ratings.tables import Skill
from kozyr.v1 import match_pb2 as pb


class Verdict(NamedTuple):
    won: bool
    lost: bool
    gave_up: bool


def verdicts(match: pb.Match) -> dict[Seat, Verdict]:
    """For the seats that the match counts for. An aborted one counts only against those who
    walked away, since that would otherwise be the way to escape a loss."""
    result, found = match.result, {}
    if result.ending == pb.ENDING_ABANDONED:
        for seat, chair in enumerate(match.seats):
            if chair.quit or chair.player_id in result.absent_player_ids:
                found[seat] = Verdict(won=False, lost=True, gave_up=True)
    for side in result.sides:
        conceded = side.lost and result.ending != pb.ENDING_PLAYED_OUT
        for seat in side.seats:
            left = match.seats[seat].quit
            won = result.seat_places[seat] == 1 < max(result.seat_places)
            found[seat] = Verdict(won, lost=side.lost or left, gave_up=conceded or left)
    return {seat: verdict for seat, verdict in found.items() if not match.seats[seat].bot}


def new_skills(match: pb.Match, skills: Sequence[Skill]) -> dict[Seat, Skill]:
    """For the seats that have a verdict, from everybody's skill before the match."""
    sides: Sides = [side.seats for side in match.result.sides] or [[s] for s in range(len(skills))]
    places = [side.place for side in match.result.sides] or [1] * len(sides)
    as_placed = rate(sides, places, skills)
    return {
        seat: _as_last(seat, sides, places, skills) if verdict.gave_up else as_placed[seat]
        for seat, verdict in verdicts(match).items()
    }


def _as_last(seat: Seat, sides: Sides, places: Sequence[int], skills: Sequence[Skill]) -> Skill:
    """Giving up leaves the others tied, and the model takes less for losing to a tie. So that it
    never pays, it is rated as coming last in a match that was played out."""
    order = sorted(range(len(sides)), key=lambda side: (seat in sides[side], places[side]))
    return rate([sides[side] for side in order], range(1, len(sides) + 1), skills)[seat]
