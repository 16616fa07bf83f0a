"""What clients sent and saw, and what the cluster had stored in the end. Times are Unix seconds."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from kozyr.v1.log_pb2 import Entry, EntryBody
from kozyr.v1.match_pb2 import Update

OK = "OK"
NO_ANSWER = "NO_ANSWER"
# Outcomes that say nothing of whether a command took effect.
TRY_AGAIN = {NO_ANSWER, "STORE_UNAVAILABLE", "SHUTTING_DOWN", "OVERLOADED", "READER_TOO_SLOW"}
WEBHOOK_TYPES = ("kozyr.match.finished", "kozyr.match.aborted")


@dataclass(slots=True)
class Attempt:
    """One sending of a command. A retry or a duplicate is another, with the same request id."""

    request_id: str
    match_id: str  # for a creation, known only from its answer
    content: bytes  # the move or the seed
    node: int
    began: float
    ended: float = 0
    outcome: str = NO_ANSWER  # OK, or a refusal's reason
    version: int = 0
    answer: bytes = b""


@dataclass(slots=True)
class Stream:
    """One Watch, or one watch of a session. Resuming it makes another."""

    match_id: str
    viewer: str  # a player's id, or empty for a spectator
    node: int
    after: int | None
    received: list[bytes] = field(default_factory=list)
    outcome: str = NO_ANSWER  # also if its reader hung up
    resume_after: int | None = None  # what a reader that was cut off was told
    began: float = 0
    ended: float = math.inf

    @property
    def updates(self):
        return map(Update.FromString, self.received)


@dataclass
class Stall:
    """A time in which one session read nothing."""

    node: int
    began: float
    ended: float
    unread: list[Stream]  # as they turned out when it read on
    beside: list[Stream]  # the same matches on the same node, read until `ended`


@dataclass
class Span:
    began: float
    ended: float
    node: int | None = None


@dataclass
class Freeze:
    """A node was frozen for longer than a turn of these matches, whose players were all on it."""

    began: float
    ended: float
    incidents: dict[str, list]  # by match, as listed afterwards


@dataclass
class Migration:
    """It ran beside a backup. In `stalled`, it was waiting for that."""

    stalled: Span
    longest_wait: float  # of a node's query for a table, as Postgres showed it


@dataclass
class Log:
    """One match, as stored."""

    entries: list[Entry]

    @cached_property
    def bodies(self):
        return [EntryBody.FromString(entry.body) for entry in self.entries]

    @property
    def result(self):
        last_events = self.bodies[-1].events
        return next((event.ended for event in last_events if event.HasField("ended")), None)

    def has(self, version):
        return 1 <= version <= len(self.entries)

    def bears_out(self, update):
        return self.has(update.version) and self.entries[update.version - 1].hash == update.hash


@dataclass
class Backup:
    began: float
    logs: dict[str, Log] = field(default_factory=dict)  # once it has been restored


@dataclass
class History:
    attempts: list[Attempt] = field(default_factory=list)
    streams: list[Stream] = field(default_factory=list)
    stalls: list[Stall] = field(default_factory=list)
    greeds: list[Span] = field(default_factory=list)  # a greedy caller was at that node
    blackouts: list[Span] = field(default_factory=list)  # for certain, no node could commit
    node_failures: list[Span] = field(default_factory=list)  # that node was dead or frozen
    freezes: list[Freeze] = field(default_factory=list)
    migration: Migration | None = None
    backup: Backup | None = None
    first_shown: dict = field(default_factory=dict)  # when, by match and version
    quick_matches: dict[str, str] = field(default_factory=dict)  # the match that each player got
    deliveries: list = field(default_factory=list)  # the webhook-id and the cursor of each taken
    feed: list = field(default_factory=list)  # as one subscriber got it, through all the faults
    feed_afterwards: list = field(default_factory=list)  # read again from its start
    logs: dict[str, Log] = field(default_factory=dict)
