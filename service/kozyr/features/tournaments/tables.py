"""Tournaments, their players and their tables. They are written only in the feed's turn."""

from collections.abc import Iterable
from dataclasses import fields
from enum import IntEnum

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    select,
    text,
)

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.features.tournaments.model import Team
from kozyr.store.log.tables import partial_index
from kozyr.v1.tournament_pb2 import Tournament

_PSEUDONYM = "it gets a pseudonym, since the others' places need it"
IS_OPEN, IS_OVER = text("due_at IS NOT NULL"), text("due_at IS NULL")

tournaments = feature_table(
    "tournaments",
    PlayerData(["creator_id"], kept_because=_PSEUDONYM),
    Column("tenant", Text, primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("creator_id", Text, nullable=False),  # empty unless it is a player's
    Column("summary", LargeBinary, nullable=False),  # a `Tournament`
    Column("planned_start", BigInteger, nullable=False),  # without any outage
    Column("due_at", BigInteger),  # when to look at it next, until it is over
    Column("revision", Integer, nullable=False),  # rises with each change that readers can see
    partial_index("tournaments_due", "due_at", where=IS_OPEN),
    partial_index("tournaments_open", "tenant", "planned_start", "tournament_id", where=IS_OPEN),
    partial_index("tournaments_over", "tenant", "planned_start", "tournament_id", where=IS_OVER),
    Index("tournaments_by_creator", "tenant", "creator_id"),
)

# A row for each player. Partners have the same values from `number` on.
entrants = feature_table(
    "tournament_players",
    PlayerData(["player_id"], kept_because=_PSEUDONYM),
    Column("tenant", Text, primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("awaited_team", LargeBinary),  # until it is complete: a hash of the team that they named
    Column("checked_in", Boolean, nullable=False),
    Column("number", Integer, nullable=False),
    Column("state", SmallInteger, nullable=False),
    Column("match_id", Text, nullable=False),
    Column("has_played", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    Column("opponents", Text, nullable=False),
    Column("free_since", BigInteger, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("seed", "round", "final_place")),
    Index("tournament_players_by_id", "tenant", "player_id"),
)
TEAM_COLUMNS = [each.name for each in fields(Team) if each.name != "players"]


class Stage(IntEnum):
    BOOKED = 1  # its match may not exist yet
    ENDED = 2
    VOIDED = 3
    UNDER_WAY = 4  # from here on, there is nothing to do
    COUNTED = 5


NEEDS_WORK = text(f"stage < {Stage.UNDER_WAY}")

tables = feature_table(
    "tournament_tables",
    PlayerData(),
    Column("tenant", Text, primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", Text, nullable=False),
    Column("request_id", Text, nullable=False),  # which creates the match
    Column("stage", SmallInteger, nullable=False),
    Column("booked_at", BigInteger, nullable=False),
    Column("summary", LargeBinary, nullable=False),  # a `TournamentTable`
    Index("tournament_tables_by_match", "match_id"),
    partial_index("tournament_tables_to_do", "tenant", "tournament_id", where=NEEDS_WORK),
)


def of(table: Table, tenant: str, tournament_id: str) -> ColumnElement[bool]:
    return (table.c.tenant == tenant) & (table.c.tournament_id == tournament_id)


def not_found(tournament_id: str) -> Refusal:
    sentence = 'There is no tournament "{tournament}"'
    return Refusal(Reason.TOURNAMENT_NOT_FOUND, sentence, tournament=excerpt(tournament_id))


def summaries(connection: Connection, *which: ColumnElement[bool]) -> list[Tournament]:
    found = connection.scalars(select(tournaments.c.summary).where(*which))
    return list(map(Tournament.FromString, found))


def teams_in(connection: Connection, *which: ColumnElement[bool]) -> dict[int, Team]:
    query = select(entrants.c.player_id, *entrants.c[tuple(TEAM_COLUMNS)]).where(*which)
    teams: dict[int, Team] = {}
    for player, number, *rest in sorted(connection.execute(query)):
        teams.setdefault(number, Team(number, [], *rest)).players.append(player)
    return teams


def values_of(team: Team) -> dict[str, object]:
    return {name: getattr(team, name) for name in TEAM_COLUMNS}


def players_in(teams: Iterable[Team]) -> list[str]:
    return [player for team in teams for player in team.players]
