"""Taking in what the feed tells of matches and players, in the transaction that numbers it."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select, update

from kozyr.features.feed.events import ABORTED, CREATED, FINISHED, SUSPENDED, VOIDED
from kozyr.features.tournaments.scoring import outcomes
from kozyr.features.tournaments.signing_up import leave, open_tournaments_of
from kozyr.features.tournaments.stored import StoredTournament
from kozyr.features.tournaments.tables import Stage, tables
from kozyr.match.model import TOURNAMENTS, Actor
from kozyr.match.times import milliseconds
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.tournament_pb2 import TournamentTable


def follow_events(connection: Connection, tenant: str, events: Sequence[FeedEvent]) -> None:
    of_tables = []
    for event in events:
        if event.type == SUSPENDED:
            actor, now = Actor(event.actor.role, event.actor.subject), milliseconds(event.time)
            for tournament_id in open_tournaments_of(connection, tenant, event.player_id):
                stored = StoredTournament(connection, tenant, tournament_id, actor, now)
                leave(stored, event.player_id, for_good=True)
                stored.save()
        elif event.type in (CREATED, FINISHED, ABORTED, VOIDED):
            creator = event.match.creator
            of_tables += [event] * ((creator.role, creator.subject) == TOURNAMENTS)
    if of_tables:
        _follow_tables(connection, of_tables)


def _follow_tables(connection: Connection, events: Sequence[FeedEvent]) -> None:
    """It only notes what happened. The next look at the tournament counts it."""
    is_told_of = tables.c.match_id.in_({event.match.match_id for event in events})
    rows = connection.execute(select(*tables.c["match_id", "stage", "summary"]).where(is_told_of))
    known = {key: (Stage(stage), TournamentTable.FromString(data)) for key, stage, data in rows}
    for event in events:
        if (key := event.match.match_id) in known:  # else its tournament has expired
            known[key] = _stage_after(event, *known[key]), known[key][1]
    changes = [
        {"its": key, "stage": stage, "summary": table.SerializeToString()}
        for key, (stage, table) in known.items()
    ]
    if changes:
        connection.execute(update(tables).where(tables.c.match_id == bindparam("its")), changes)


def _stage_after(event: FeedEvent, stage: Stage, table: TournamentTable) -> Stage:
    match = event.match
    if event.type == CREATED:
        return Stage.UNDER_WAY
    if event.type != VOIDED:
        told = outcomes(match, event.rating_basis, len(table.sides))
        for side, outcome in zip(table.sides, told, strict=True):
            side.MergeFrom(outcome)
            if table.round:
                side.ClearField("points")
        table.end_time.CopyFrom(match.end_time)
        return Stage.ENDED
    if table.round:  # a knockout's bracket stands
        return stage
    if stage == Stage.ENDED:  # its points were never counted
        for side in table.sides:
            side.ClearField("points")
        return stage
    return Stage.VOIDED
