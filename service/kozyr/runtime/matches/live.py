"""What a node knows of one match. Only the match's own jobs change it, one at a time."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from kozyr.match.model import LOBBY, Actor, CommandEnvelope, Match
from kozyr.match.old_entries import command_behind
from kozyr.match.version import MatchVersion
from kozyr.runtime.sealing.keys import MatchKey

SNAPSHOT_EVERY = 64  # versions


class Watcher(Protocol):
    ended: bool

    def deliver(self, version: MatchVersion) -> None: ...
    def end(self, error: Exception) -> None: ...


class Committed(Struct, frozen=True):
    """All that is needed to answer a command, now or when it is repeated (P2)."""

    version: int
    command: bytes
    match: Match | None  # None for a player's move, whose answer is only the version

    def answers(self, asked: CommandEnvelope) -> bool:
        return self.command == asked.command.SerializeToString()


class LiveMatch:
    __slots__ = (
        "checked_at",
        "key",
        "latest",
        "match_id",
        "outages",
        "requests",
        "snapshots",
        "watchers",
    )

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.latest: MatchVersion | None = None
        self.key: MatchKey | None = None  # if its rows are sealed
        self.requests: dict[Actor, dict[str, Committed]] = {}  # by sender and request id
        self.snapshots: list[Match] = []  # where a replay can begin
        self.checked_at = 0.0  # when the last look at the log's head began
        self.outages = 0  # how many the store had seen when this was loaded
        self.watchers: dict[Watcher, None] = {}

    @property
    def match(self) -> Match | None:
        return self.latest.match if self.latest else None

    def first_answer(self, envelope: CommandEnvelope) -> Committed | None:
        earlier = self.requests.get(envelope.actor)
        first = earlier.get(envelope.request_id) if earlier else None
        if first is None and LOBBY in self.requests:
            for request_id, committed in self.requests[LOBBY].items():
                if (command := command_behind(request_id, envelope)) is not None:
                    return replace(committed, command=command)
        return first

    def advance(self, version: MatchVersion) -> Committed:
        """Take in the next version, which is in the log."""
        self.latest, match = version, version.match
        if not match.version % SNAPSHOT_EVERY:
            self.snapshots.append(match)
        actor, command, request_id = version.envelope
        shown = None if command.HasField("play") else match
        committed = Committed(match.version, command.SerializeToString(), shown)
        if request_id:
            self.requests.setdefault(actor, {})[request_id] = committed
        return committed

    def forget(self) -> None:
        self.latest, self.key, self.requests, self.snapshots = None, None, {}, []
