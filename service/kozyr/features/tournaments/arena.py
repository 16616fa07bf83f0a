"""The rules of an arena: who plays whom next, and what a table changes."""

from collections.abc import Iterator, Mapping, Sequence

from kozyr.features.tournaments.model import IN, WITHDRAWN, Team
from kozyr.match.times import SECOND, milliseconds
from kozyr.v1.tournament_pb2 import TournamentTable

# So that it does not pay to avoid a strong opponent, or to throw bad cards away.
REST_AFTER_WALKING_AWAY = 60 * SECOND
# Tables of more than two can seldom be filled with strangers alone.
WAIT_FOR_NEW_OPPONENTS = 10 * SECOND


def pair(teams: Sequence[Team], sides: int, now: int) -> Iterator[list[Team]]:
    """Whoever has waited longest gets those nearest in points, whom they did not just play."""
    active = [team for team in teams if team.state == IN]
    free = [team for team in active if not team.match_id and team.free_since <= now]
    by_points = sorted(free, key=lambda team: (-team.points, team.free_since, team.number))
    for first in sorted(free, key=lambda team: (team.free_since, -team.points, team.number)):
        at = next((at for at, team in enumerate(by_points) if team is first), None)
        if at is None:
            continue
        has_waited = sides > 2 and now - first.free_since >= WAIT_FOR_NEW_OPPONENTS
        # Few of them are ruled out, so there is no need to look further.
        near = by_points[max(at - 2 * sides * sides, 0) : at + 2 * sides * sides + 1]
        near.sort(key=lambda team: abs(team.points - first.points))
        table = _table_for(first, near, sides, may_repeat=has_waited or len(active) == sides)
        if len(table) == sides:
            taken = {team.number for team in table}
            by_points = [team for team in by_points if team.number not in taken]
            yield table


def _table_for(first: Team, near: Sequence[Team], sides: int, may_repeat: bool) -> list[Team]:
    table = [first]
    for is_last_resort in (False, True) if may_repeat else (False,):
        for team in near:
            is_new = all(team is not other for other in table)
            if is_new and len(table) < sides and (is_last_resort or not _just_met(team, table)):
                table.append(team)
    return table


def _just_met(team: Team, others: Sequence[Team]) -> bool:
    return any(
        str(one.number) in two.opponents.split()
        for other in others
        for one, two in ((team, other), (other, team))
    )


def count(table: TournamentTable, teams: Mapping[int, Team], ends_at: int) -> None:
    ended_at = milliseconds(table.end_time)
    for side in table.sides:
        team = teams[side.entrant]
        if ended_at > ends_at:
            side.points = 0
        team.points += side.points
        team.match_id = ""
        if side.absent or side.gave_up_early:
            team.free_since = ended_at + REST_AFTER_WALKING_AWAY
        if side.place:  # else they keep their place in the queue
            team.free_since = max(team.free_since, ended_at)
            team.opponents = " ".join(str(other.entrant) for other in table.sides if other != side)
        if side.absent and team.state == IN:
            team.state = WITHDRAWN


def take_back(table: TournamentTable, teams: Mapping[int, Team]) -> None:
    for side in table.sides:
        teams[side.entrant].points -= side.points
        side.points = 0
