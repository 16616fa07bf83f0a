"""Commands that the lobby logs for a player.

The verifier of release 0.1.0 decides every command again, and knows nothing of declining or of a
new host. So the log has those as commands that a platform could always give. Their request id
holds what was asked and by whom, so that a retry is still recognised (P2).
"""

from base64 import urlsafe_b64encode
from hashlib import sha256

from kozyr.match.model import LOBBY, CommandEnvelope
from kozyr.v1.log_pb2 import Command

DECLINED_BY, HOST_LEFT = "Declined by ", "The host left"  # as the reasons of an abort


def delegated(asked: CommandEnvelope, command: Command) -> CommandEnvelope:
    request = request_digest(asked) if asked.request_id else ""
    kind = asked.command.WhichOneof("kind")
    return CommandEnvelope(LOBBY, command, f"for/{kind}/{request}/{command_digest(asked)}")


def delegation_in(logged: CommandEnvelope) -> tuple[str, str, str] | None:
    """The kind of command that was asked for, and the digests of its request id and content."""
    if logged.actor != LOBBY or not logged.request_id.startswith("for/"):
        return None
    _, kind, request, command = logged.request_id.split("/")
    return kind, request, command


def request_digest(asked: CommandEnvelope) -> str:
    return _digest(f"{asked.actor.role}\0{asked.actor.subject}\0{asked.request_id}".encode())


def command_digest(asked: CommandEnvelope) -> str:
    return _digest(asked.command.SerializeToString())


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()[:15]).decode()
