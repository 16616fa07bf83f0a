"""Every node looks at the tournaments that are due, and creates the matches that it books."""

import asyncio
import logging

from sqlalchemy import Connection, select, update

from kozyr.core.refusals import Reason, Refusal
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.host import Host
from kozyr.features.lobby.waiting_tables import WaitingTables
from kozyr.features.tournaments.bookings import MatchToCreate
from kozyr.features.tournaments.rounds import look_at
from kozyr.features.tournaments.tables import IS_OPEN, tournaments
from kozyr.match.commands.settings import create_command
from kozyr.match.model import TOURNAMENTS, CommandEnvelope
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.store.engines.database import StoreError
from kozyr.store.locks import Lock, take_lock
from kozyr.v1.log_pb2 import Command

TOURNAMENTS_AT_ONCE, MATCHES_AT_ONCE = 100, 25

logger = logging.getLogger(__name__)


class Director:
    def __init__(self, host: Host, sequencer: Sequencer, waiting: WaitingTables) -> None:
        self._store = host.store
        self._matches = host.matches
        self._sequencer = sequencer
        self._waiting = waiting
        self._restored_at = 0

    async def attend(self, _: int) -> None:
        uptime, restore = self._matches.uptime, self._matches.deployment.restore
        if restore and restore.noticed_at != self._restored_at:
            await self._store.write(_make_all_due)
            self._restored_at = restore.noticed_at
        due = await self._store.read(_due, self._matches.time.now())
        for tenant, tournament_id in due:
            if not uptime.may_enforce_deadlines(now := await uptime.now()):
                return
            await self._sequencer.catch_up()  # so that it has every result up to now
            try:
                to_create = await self._store.write(
                    look_at,
                    tenant,
                    tournament_id,
                    now,
                    uptime.outages,
                    self._restored_at,
                )
                for at in range(0, len(to_create), MATCHES_AT_ONCE):
                    some = to_create[at : at + MATCHES_AT_ONCE]
                    await asyncio.gather(*(self._create(tenant, each) for each in some))
            except StoreError:
                raise
            except Exception:  # which must not stop the other tournaments
                logger.exception("A tournament failed", extra={"tournament_id": tournament_id})
            self._sequencer.wake()

    async def _create(self, tenant: str, match: MatchToCreate) -> None:
        caller, (request_id, settings, labels) = Caller(tenant, TOURNAMENTS), match
        command = Command(create=create_command(settings, (), TOURNAMENTS))
        await self._matches.scheduler.turn(caller, costs.CALL)
        try:
            envelope = CommandEnvelope(TOURNAMENTS, command, request_id)
            await self._waiting.check(
                caller, await self._matches.commands.create(caller, envelope, labels)
            )
        except Refusal as refusal:
            # Another node has made it while a name or a friendship changed, or it is tried again.
            if refusal.reason not in (
                Reason.REQUEST_ID_REUSED,
                Reason.OVERLOADED,
                Reason.SHUTTING_DOWN,
            ):
                raise


def _make_all_due(connection: Connection) -> None:
    take_lock(connection, Lock.FEED)
    connection.execute(update(tournaments).where(IS_OPEN).values(due_at=0))


def _due(connection: Connection, now: int) -> list[tuple[str, str]]:
    due = select(tournaments.c.tenant, tournaments.c.tournament_id).where(
        IS_OPEN, tournaments.c.due_at <= now
    )
    rows = connection.execute(due.order_by(tournaments.c.due_at).limit(TOURNAMENTS_AT_ONCE))
    return [(tenant, tournament_id) for tenant, tournament_id in rows]
