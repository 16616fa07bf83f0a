"""What an erasure and an expiry do to tournaments. Both happen in the feed's turn."""

from sqlalchemy import Connection, delete, select, update

from kozyr.features.entries.tables import granted
from kozyr.features.tournaments.signing_up import leave, open_tournaments_of
from kozyr.features.tournaments.stored import StoredTournament
from kozyr.features.tournaments.tables import IS_OVER, entrants, summaries, tables, tournaments
from kozyr.match.model import TOURNAMENTS
from kozyr.match.times import milliseconds
from kozyr.store.locks import Lock, take_lock
from kozyr.v1.tournament_pb2 import Tournament


def rename(connection: Connection, tenant: str, player: str, pseudonym: str, now: int) -> None:
    """The player is withdrawn, and keeps their places under the pseudonym."""
    for tournament_id in open_tournaments_of(connection, tenant, player):
        stored = StoredTournament(connection, tenant, tournament_id, TOURNAMENTS, now)
        leave(stored, player, for_good=False)
        stored.save()
    own = update(entrants).filter_by(tenant=tenant, player_id=player).values(player_id=pseudonym)
    entered = connection.scalars(own.returning(entrants.c.tournament_id)).all()
    of_tenant = (
        update(tournaments).filter_by(tenant=tenant).values(revision=tournaments.c.revision + 1)
    )
    connection.execute(of_tenant.where(tournaments.c.tournament_id.in_(entered)))
    for created in summaries(
        connection, tournaments.c.tenant == tenant, tournaments.c.creator_id == player
    ):
        created.creator.subject, created.terms.name = pseudonym, ""
        renamed = of_tenant.values(creator_id=pseudonym, summary=created.SerializeToString())
        connection.execute(renamed.filter_by(tournament_id=created.tournament_id))


def expire(connection: Connection, tenant: str, before: int) -> bool:
    """Deletes one that ended before then, if there is one."""
    take_lock(connection, Lock.FEED)
    old = (
        select(tournaments.c.summary)
        .filter_by(tenant=tenant)
        .where(IS_OVER, tournaments.c.planned_start < before)
    )
    for summary in map(
        Tournament.FromString,
        connection.scalars(old.order_by(tournaments.c.planned_start).limit(100)).all(),
    ):
        if milliseconds(summary.end_time) < before:
            for table in (tables, entrants, granted, tournaments):
                connection.execute(
                    delete(table).filter_by(tenant=tenant, tournament_id=summary.tournament_id)
                )
            return True
    return False
