"""A tournament's entrants, and the order in which they stand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kozyr.v1.tournament_pb2 import Entrant, Tournament

SCHEDULED, CHECK_IN = Tournament.STATUS_SCHEDULED, Tournament.STATUS_CHECK_IN
RUNNING, FINISHED = Tournament.STATUS_RUNNING, Tournament.STATUS_FINISHED
CANCELLED = Tournament.STATUS_CANCELLED

AWAITING_PARTNERS, SIGNED_UP = Entrant.STATE_AWAITING_PARTNERS, Entrant.STATE_SIGNED_UP
IN, WITHDRAWN, OUT = Entrant.STATE_IN, Entrant.STATE_WITHDRAWN, Entrant.STATE_OUT
DISQUALIFIED = Entrant.STATE_DISQUALIFIED


@dataclass(slots=True)
class Team:
    """An entrant: one player, or partners. All but `players` is a column of their rows."""

    number: int
    players: list[str] = field(default_factory=list)
    state: Entrant.State.ValueType = IN
    match_id: str = ""  # of the table at which it is now
    has_played: bool = False  # a match to its end in an arena, or was seeded in a knockout
    points: int = 0
    opponents: str = ""  # in an arena: the numbers of those at its last table
    free_since: int = 0  # in an arena
    seed: int = 0
    round: int = 0
    final_place: int = 0  # at the last table of a knockout

    @property
    def merit(self) -> tuple[int, ...]:
        return self.points, self.round, self.round > 0 and self.state == IN, -self.final_place


def with_places(teams: Iterable[Team]) -> Iterator[tuple[int, Team]]:
    """Best first. Those without a place come last, with 0."""
    listed = sorted(teams, key=lambda team: (team.seed, team.number))
    placed = [team for team in listed if team.has_played and team.state != DISQUALIFIED]
    places: dict[tuple[int, ...], int] = {}
    nobody_won = all(team.round and team.state != IN for team in placed)
    best_first = sorted(placed, key=lambda team: team.merit, reverse=True)
    for line, team in enumerate(best_first, 1 + nobody_won):
        yield places.setdefault(team.merit, line), team
    yield from ((0, team) for team in listed if not team.has_played or team.state == DISQUALIFIED)


def as_entrant(team: Team, place: int = 0) -> Entrant:
    return Entrant(
        number=team.number,
        player_ids=team.players,
        state=team.state,
        place=place,
        points=team.points,
        seed=team.seed,
        round=team.round,
        match_id=team.match_id,
    )
