"""A table is first written down with the request id of its match, so any node can create that."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from sqlalchemy import func, insert, select

from kozyr.features.friends.tables import friendships_among
from kozyr.features.tournaments.knockout import Heat
from kozyr.features.tournaments.model import Team
from kozyr.features.tournaments.scoring import friends_label
from kozyr.features.tournaments.stored import StoredTournament
from kozyr.features.tournaments.tables import Stage, tables
from kozyr.features.tournaments.terms import table_settings
from kozyr.match.commands.creation import match_id_for
from kozyr.match.model import TOURNAMENTS
from kozyr.match.origins import FRIENDS
from kozyr.v1.settings_pb2 import Settings
from kozyr.v1.tournament_pb2 import TournamentTable

Booked = dict[str, TournamentTable]  # by request id


class MatchToCreate(NamedTuple):
    request_id: str
    settings: Settings
    labels: dict[str, str]


def book(stored: StoredTournament, heats: Sequence[Heat]) -> Booked:
    """The request ids are random, so that no restore gives a match's id out twice."""
    if not heats:
        return {}
    last = stored.connection.scalar(select(func.max(tables.c.number)).where(stored.owns(tables)))
    booked, rows = {}, []
    for number, (teams, advancing, replay) in enumerate(heats, (last or 0) + 1):
        request_id = secrets.token_urlsafe(12)
        table = booked[request_id] = TournamentTable(
            number=number,
            match_id=match_id_for(stored.tenant, TOURNAMENTS, request_id),
            sides=[TournamentTable.Side(entrant=team.number) for team in teams],
            round=stored.summary.round,
            advancing=advancing,
            replay=replay,
        )
        for team in teams:
            team.match_id = table.match_id
        rows.append(
            {
                "tenant": stored.tenant,
                "tournament_id": stored.id,
                "number": number,
                "match_id": table.match_id,
                "request_id": request_id,
                "stage": Stage.BOOKED,
                "booked_at": stored.now,
                "summary": table.SerializeToString(),
            }
        )
    stored.connection.execute(insert(tables), rows)
    return booked


def matches_for(
    stored: StoredTournament, booked: Booked, teams: Mapping[int, Team]
) -> list[MatchToCreate]:
    if not booked:
        return []
    seated = {
        key: [teams[side.entrant].players for side in table.sides] for key, table in booked.items()
    }
    everybody = {player for sides in seated.values() for side in sides for player in side}
    friends = friendships_among(stored.connection, stored.tenant, everybody)
    return [
        MatchToCreate(
            request_id, table_settings(stored.id, stored.terms, sides), _labels(sides, friends)
        )
        for request_id, sides in seated.items()
    ]


def _labels(sides: list[list[str]], friends: set[tuple[str, str]]) -> dict[str, str]:
    pairs = combinations(range(len(sides)), 2)
    close = [(a, b) for a, b in pairs if friends.intersection(product(sides[a], sides[b]))]
    return {FRIENDS: friends_label(close)} if close else {}
