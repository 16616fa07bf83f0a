"""One version of a match: its entry, the events in that, and the state after them."""

from typing import Any

from msgspec import Struct

from kozyr.match.model import Actor, CommandEnvelope, Match
from kozyr.v1.log_pb2 import Entry, EntryBody


class MatchVersion(Struct):
    """It holds plain values, and makes protobuf's messages only for those who ask."""

    match: Match
    body: bytes
    events: list[Any]
    changes_match: bool  # its seats or its status, rather than only the cards and the clock
    key_id: str = ""
    signature: bytes = b""
    annex: bytes = b""
    known_envelope: CommandEnvelope | None = None
    # The parts of its updates that the encoder has made so far.
    encoded: Any = None

    @property
    def number(self) -> int:
        return self.match.version

    @property
    def entry(self) -> Entry:
        return Entry(
            version=self.match.version,
            body=self.body,
            hash=self.match.hash,
            key_id=self.key_id,
            signature=self.signature,
            annex=self.annex,
        )

    @property
    def envelope(self) -> CommandEnvelope:
        return self.known_envelope or envelope_in(EntryBody.FromString(self.body))


def envelope_in(body: EntryBody) -> CommandEnvelope:
    return CommandEnvelope(
        Actor(body.actor.role, body.actor.subject), body.command, body.request_id
    )
