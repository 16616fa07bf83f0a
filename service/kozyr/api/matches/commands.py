"""A request becomes a command envelope for its match."""

import asyncio
from typing import Protocol

from google.protobuf.message import Message

from kozyr.api.admission import Admission
from kozyr.api.auth.access import Viewpoint
from kozyr.api.errors import told_of
from kozyr.api.request_checks import seat_meant
from kozyr.api.routes import admitted
from kozyr.core.text import LONGEST_ID
from kozyr.match.fields import check_request_id
from kozyr.match.model import PLATFORM, PLAYER, CommandEnvelope
from kozyr.runtime.callers import Caller
from kozyr.runtime.journal.recorder import Journal, Subject
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.v1 import match_pb2
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.log_pb2 import Command


class Addressed(Protocol):
    match_id: str
    request_id: str


def envelope_of(caller: Caller, request_id: str, command: Command) -> CommandEnvelope:
    check_request_id(request_id)
    command.DiscardUnknownFields()  # nothing may ride into the log unchecked
    return CommandEnvelope(caller.actor, command, request_id)


async def execute(
    matches: Matches, caller: Caller, request: Addressed, command: Command
) -> match_pb2.Match:
    """Any command but a move. It gives the match as the caller may see it afterwards."""
    envelope = envelope_of(caller, request.request_id, command)
    committed = await matches.commands.execute(caller, request.match_id, envelope)
    assert committed.match is not None
    return Viewpoint(caller.actor).summary(committed.match)


class Moves:
    def __init__(self, matches: Matches, admission: Admission, journal: Journal) -> None:
        self._commands = matches.commands
        self._journal = journal
        admission.on_failure.append(self._note_refusal)

    @admitted(cost=costs.UNARY_MOVE, cost_in_session=costs.SESSION_COMMAND)
    def play(self, caller: Caller, request: pb.PlayRequest) -> asyncio.Future[pb.PlayResponse]:
        """A future, unlike a coroutine, costs a session no task."""
        command = Command()
        play = command.play
        play.move.CopyFrom(request.move)
        if request.HasField("seen_version"):
            play.seen_version = request.seen_version
        if request.signature:
            play.signature = request.signature
        player = seat_meant(caller, request.player_id)
        if caller.actor.role != PLAYER:
            play.player_id = player
        envelope = envelope_of(caller, request.request_id, command)
        return self._commands.play(caller, request.match_id, envelope)

    def _note_refusal(
        self, caller: Caller, request: Message, arrived_at: int, error: Exception
    ) -> None:
        if isinstance(request, pb.PlayRequest) and not caller.is_backend:
            role, subject = caller.actor
            player = request.player_id if role == PLATFORM else subject if role == PLAYER else ""
            if 0 < len(player) <= LONGEST_ID:
                whose = Subject(caller.tenant, request.match_id, player)
                self._journal.refused(whose, request.move, arrived_at, told_of(error))
