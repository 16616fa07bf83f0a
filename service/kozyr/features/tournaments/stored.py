"""One tournament inside a transaction: reading it, changing it, and telling the feed."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    delete,
    exists,
    insert,
    select,
    update,
)

from kozyr.features.entries import tournaments as entries
from kozyr.features.feed import events
from kozyr.features.feed.tables import announce
from kozyr.features.tournaments import tables
from kozyr.features.tournaments.model import (
    CANCELLED,
    FINISHED,
    SCHEDULED,
    Team,
    as_entrant,
    with_places,
)
from kozyr.features.tournaments.tables import entrants, tournaments
from kozyr.features.tournaments.terms import next_start, team_size
from kozyr.match.commands.creation import match_id_for
from kozyr.match.model import PLAYER, TOURNAMENTS, Actor
from kozyr.match.times import milliseconds, timestamp
from kozyr.store.locks import Lock, take_lock
from kozyr.v1 import match_pb2
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.tournament_pb2 import Tournament, TournamentTerms


def require_well_formed(tournament_id: str) -> str:
    if not re.fullmatch("[0-9a-f]{32}", tournament_id):
        raise tables.not_found(tournament_id)
    return tournament_id


class StoredTournament:
    """It takes the feed's turn. `save` writes what has changed."""

    def __init__(
        self, connection: Connection, tenant: str, tournament_id: str, actor: Actor, now: int
    ) -> None:
        take_lock(connection, Lock.FEED)
        self.connection, self.tenant, self.id = (
            connection,
            tenant,
            require_well_formed(tournament_id),
        )
        self.actor, self.now = actor, now
        row = connection.execute(select(tournaments).where(self.owns(tournaments))).first()
        if row is None:
            raise tables.not_found(tournament_id)
        self.summary, self._saved = (
            Tournament.FromString(row.summary),
            Tournament.FromString(row.summary),
        )
        self.terms = self.summary.terms
        self.planned_start: int = row.planned_start
        self.due_at: int | None = row.due_at
        self.has_news = False  # other than of the summary or of a team
        self._teams: dict[int, tuple[Team, Team]] = {}  # as each is, and as it was read

    @property
    def is_over(self) -> bool:
        return self.summary.status in (FINISHED, CANCELLED)

    @property
    def opens_at(self) -> int:
        """When an arena starts, or a knockout's check-in."""
        opens = self.planned_start - milliseconds(self.terms.knockout.check_in)
        return max(opens, milliseconds(self.summary.create_time))

    def owns(self, table: Table) -> ColumnElement[bool]:
        return tables.of(table, self.tenant, self.id)

    def teams(self, *which: ColumnElement[bool]) -> dict[int, Team]:
        found = tables.teams_in(self.connection, self.owns(entrants), *which)
        return {n: self._teams.setdefault(n, (team, replace(team)))[0] for n, team in found.items()}

    def team_of(self, player: str) -> Team | None:
        own = select(entrants.c.number).where(self.owns(entrants), entrants.c.player_id == player)
        number = self.connection.scalar(own)
        return None if number is None else self.teams(entrants.c.number == number)[number]

    def forget_teams(self) -> None:
        """After their rows were changed by other means."""
        self._teams.clear()
        self.has_news = True

    def remove(self, teams: Iterable[Team], cause: GrantedEntry.ReleaseCause.ValueType) -> None:
        """For those who have no place. They get their entries back."""
        if players := tables.players_in(teams):
            theirs = self.owns(entrants), entrants.c.player_id.in_(players)
            self.connection.execute(delete(entrants).where(*theirs))
            self.summary.player_count -= len(players)
            entries.release(
                self.connection, self.tenant, self.id, players, cause, self.actor, self.now
            )

    def admit(self, teams: Iterable[Team]) -> None:
        """From now on they have a place, which uses their entries."""
        new = [team for team in teams if not team.has_played]
        for team in new:
            team.has_played = True
        if new and self.terms.entry_required:
            entries.use(self.connection, self.tenant, self.id, tables.players_in(new), self.now)

    def close_entries(self) -> None:
        """Those that were granted and never used to sign up."""
        cause = GrantedEntry.RELEASE_CAUSE_TABLE_CLOSED
        entries.release(self.connection, self.tenant, self.id, None, cause, self.actor, self.now)

    def end(
        self, cause: Tournament.CancelCause.ValueType = Tournament.CANCEL_CAUSE_UNSPECIFIED
    ) -> None:
        """With a cause, it is cancelled."""
        teams = self.teams().values()
        self.remove(
            (team for team in teams if not team.has_played), GrantedEntry.RELEASE_CAUSE_TABLE_CLOSED
        )
        self.close_entries()
        self.summary.status, self.summary.cancel_cause = CANCELLED if cause else FINISHED, cause
        self.summary.end_time.CopyFrom(timestamp(self.now))
        self.due_at = None
        holds, standings = entries.holds_used(self.connection, self.tenant, self.id), []
        for place, team in with_places(team for team in teams if team.has_played):
            team.match_id = ""
            standings.append(as_entrant(team, 0 if cause else place))
            standings[-1].hold_ids.extend(holds.get(player, "") for player in team.players if holds)
        self.tell(
            events.TOURNAMENT_CANCELLED if cause else events.TOURNAMENT_FINISHED,
            standings=standings,
        )

    def tell(self, kind: str, **fields: Any) -> None:
        announce(
            self.connection, self.tenant, _event(kind, self.summary, self.actor, self.now, **fields)
        )

    def schedule_next(self) -> None:
        """Of a weekly series. After a long outage, the weeks that were missed are left out."""
        if self.terms.HasField("weekly"):
            start = next_start(self.terms, max(self.planned_start, self.now))
            series = self.summary.series_id
            following = match_id_for(self.tenant, TOURNAMENTS, f"{series}/{start}")
            creator = Actor(self.summary.creator.role, self.summary.creator.subject)
            if not self.connection.scalar(
                select(exists().where(tables.of(tournaments, self.tenant, following)))
            ):
                create(
                    self.connection,
                    self.tenant,
                    following,
                    self.terms,
                    creator,
                    start,
                    self.now,
                    series,
                )

    def save(self) -> None:
        changed = [team for team, before in self._teams.values() if team != before]
        if changed:
            # By player, since that is the key.
            own = self.owns(entrants), entrants.c.player_id == bindparam("player")
            rows = [
                {"player": p, **tables.values_of(team)} for team in changed for p in team.players
            ]
            self.connection.execute(update(entrants).where(*own), rows)
        has_news = self.has_news or bool(changed) or self.summary != self._saved
        self.connection.execute(
            update(tournaments)
            .where(self.owns(tournaments))
            .values(
                summary=self.summary.SerializeToString(),
                due_at=self.due_at,
                revision=tournaments.c.revision + int(has_news),
            )
        )


def create(
    connection: Connection,
    tenant: str,
    tournament_id: str,
    terms: TournamentTerms,
    creator: Actor,
    start: int,
    now: int,
    series_id: str = "",
) -> Tournament:
    summary = Tournament(
        tournament_id=tournament_id,
        terms=terms,
        status=SCHEDULED,
        creator=match_pb2.Actor(role=creator.role, subject=creator.subject),
        create_time=timestamp(now),
        start_time=timestamp(start),
        team_size=team_size(terms),
        series_id=series_id or (tournament_id if terms.HasField("weekly") else ""),
    )
    if terms.HasField("arena"):
        summary.end_time.CopyFrom(timestamp(start + milliseconds(terms.arena.duration)))
    row = {
        "tenant": tenant,
        "tournament_id": tournament_id,
        "creator_id": creator.subject if creator.role == PLAYER else "",
        "summary": summary.SerializeToString(),
        "planned_start": start,
        "due_at": start - milliseconds(terms.knockout.check_in),
        "revision": 0,
    }
    connection.execute(insert(tournaments), row)
    announce(connection, tenant, _event(events.TOURNAMENT_CREATED, summary, creator, now))
    return summary


def _event(kind: str, summary: Tournament, actor: Actor, now: int, **fields: Any) -> FeedEvent:
    who = match_pb2.Actor(role=actor.role, subject=actor.subject)
    event = FeedEvent(type=kind, time=timestamp(now), actor=who, tournament=summary, **fields)
    if summary.creator.role == PLAYER:  # the feed is kept for good, and no erasure reaches it
        event.tournament.terms.ClearField("name")
    return event
