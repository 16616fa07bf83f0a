"""The rules of a knockout: who meets in a round, and who goes on from a table."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple

from kozyr.features.tournaments.model import IN, OUT, Team
from kozyr.v1.tournament_pb2 import TournamentTable

MOST_REPLAYS = 9  # and then the better seeds go on


class Heat(NamedTuple):
    """Some teams, and how many of them go on."""

    teams: list[Team]
    advancing: int
    replay: int = 0


def next_round(left: Sequence[Team], sides: int, advancing: int) -> list[Heat]:
    """The best seeds get the byes, and the rest are dealt to the tables in a snake."""
    seeded = sorted(left, key=lambda team: team.seed)
    if len(seeded) <= sides:
        return [Heat(seeded, 1)]
    full_field = sides  # the largest below the present one from which no later round needs a bye
    while (larger := full_field // advancing * sides) < len(seeded):
        full_field = larger
    to_go = len(seeded) - full_field
    tables: list[list[Team]] = [[] for _ in range(ceil(to_go / (sides - advancing)))]
    for team, table in zip(
        seeded[full_field - len(tables) * advancing :], cycle(tables + tables[::-1])
    ):
        table.append(team)
    return [Heat(table, advancing) for table in tables]


def count(table: TournamentTable, teams: Mapping[int, Team], is_final: bool) -> Heat | None:
    """Knocks out those who are clearly behind. Gives those who must play again, if any."""
    places = {side.entrant: side.place for side in table.sides}
    for side in table.sides:
        team = teams[side.entrant]
        team.match_id = ""
        if side.absent and team.state == IN:
            team.state = OUT
    left = sorted(
        (teams[number] for number in places if teams[number].state == IN),
        key=lambda team: (places[team.number], team.seed),
    )
    tied, ahead = [], table.advancing
    if len(left) > table.advancing:
        last_to_go_on, first_to_stay = (places[team.number] for team in left[ahead - 1 : ahead + 1])
        if last_to_go_on == first_to_stay and table.replay < MOST_REPLAYS:
            tied = [team for team in left if places[team.number] == last_to_go_on]
            ahead = left.index(tied[0])
    for team in left[ahead + len(tied) :]:
        team.state = OUT
    if is_final:
        for team in (teams[number] for number in places if teams[number].state != IN):
            # Whoever did not stay for the result is behind all who did.
            team.final_place = _place_among(team, left, places)
    return Heat(tied, table.advancing - ahead, table.replay + 1) if tied else None


def _place_among(team: Team, left: Sequence[Team], places: Mapping[int, int]) -> int:
    if team not in left:
        return len(left) + 1
    return 1 + sum(places[other.number] < places[team.number] for other in left)
