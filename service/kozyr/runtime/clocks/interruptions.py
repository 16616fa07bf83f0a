"""What a match is owed before anything else, since its players could not use their time (P9)."""

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.model import CLOCK, LOBBY, OPERATOR, PLATFORM, CommandEnvelope, Match
from kozyr.runtime.clocks.node_failures import (
    LEAST_LOSS,
    LONGEST_CUT_OFF,
    NodeFailure,
    connections_in,
    times_cut_off,
)
from kozyr.runtime.clocks.uptime import Uptime
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.store.log import incidents
from kozyr.store.restores import Restore
from kozyr.store.store import Store
from kozyr.v1.log_pb2 import Command

EXTEND = CommandEnvelope(CLOCK, Command(extend=Command.Extend()))
ABORT_AFTER_RESTORE = CommandEnvelope(
    OPERATOR, Command(abort=Command.Abort(reason="The database was restored", restored=True))
)


class Interruptions:
    def __init__(self, store: Store, uptime: Uptime, deployment: Deployment) -> None:
        self._store = store
        self._uptime = uptime
        self._deployment = deployment

    def may_concern(self, match: Match) -> bool:
        """The quick look that every command and read takes."""
        if self._deployment.restore is not None and self._restore_of(match):
            return True
        return match.turn is not None and (
            match.time < self._uptime.outages.last_ended_at or bool(self._failures_in_turn(match))
        )

    async def owed(self, match: Match, now: int) -> tuple[CommandEnvelope, int] | None:
        """The command, and the time to give it."""
        if restore := self._restore_of(match):
            if restore.decision is None:
                return None
            envelope = ABORT_AFTER_RESTORE if restore.decision == "abort" else EXTEND
            return envelope, max(now, restore.noticed_at)
        in_outage = self._uptime.outages.any_between(match.time, now)
        if match.turn is not None and (in_outage or await self._was_cut_off(match, now)):
            return EXTEND, now
        return None

    def is_held(self, match: Match) -> bool:
        return not match.over and match.terms.created_at < self._deployment.held_before

    def require_not_held(self, match: Match, envelope: CommandEnvelope) -> None:
        """A platform may still abort its own matches."""
        actor, command, _ = envelope
        is_platform = actor.role == PLATFORM and actor != LOBBY
        if self.is_held(match) and not (is_platform and command.HasField("abort")):
            sentence = "The match is on hold, because the service's database was restored"
            raise Refusal(Reason.MATCH_HELD, sentence)

    def _restore_of(self, match: Match) -> Restore | None:
        restore = self._deployment.restore
        if restore is None or match.over or match.terms.created_at >= restore.noticed_at:
            return None
        return (
            restore
            if restore.decision != "release" or match.resumed_at < restore.noticed_at
            else None
        )

    def _failures_in_turn(self, match: Match) -> list[NodeFailure]:
        return [
            failure
            for failure in self._uptime.failures
            if match.time < min(failure.ended_at, failure.began_at + LONGEST_CUT_OFF)
        ]

    async def _was_cut_off(self, match: Match, now: int) -> bool:
        chairs = (match.chairs[seat] for seat in match.waiting_on)
        players = [chair.player for chair in chairs if not chair.played_by_bot]
        failures = self._failures_in_turn(match)
        if not (players and failures and now - match.time >= LEAST_LOSS):
            return False
        key = bytes.fromhex(match.terms.match_id)
        rows = await self._store.read(incidents.of_players, key, players)
        return any(
            min(now, until) - max(match.time, since) >= LEAST_LOSS
            for player in players
            for failure in failures
            for since, until in times_cut_off(failure, connections_in(rows, player))
        )
