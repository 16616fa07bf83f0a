"""The state of a match, and what is asked of it.

Times are milliseconds since 1970. An event is either a game's own, or a `match_pb2.Event`.
"""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from msgspec import Struct

from kozyr.core.deals import Deal
from kozyr.core.game import AnyGame
from kozyr.core.seats import Seat
from kozyr.v1 import fairness_pb2, log_pb2, match_pb2, settings_pb2

WAITING, PLAYING = match_pb2.STATUS_WAITING, match_pb2.STATUS_PLAYING
FINISHED, ABORTED = match_pb2.STATUS_FINISHED, match_pb2.STATUS_ABORTED
PLAYER, PLATFORM, AUDITOR = match_pb2.ROLE_PLAYER, match_pb2.ROLE_PLATFORM, match_pb2.ROLE_AUDITOR


class Actor(NamedTuple):
    role: match_pb2.Role.ValueType
    subject: str = ""


CLOCK, BOT = Actor(match_pb2.ROLE_CLOCK), Actor(match_pb2.ROLE_BOT)
LOBBY = Actor(PLATFORM, "kozyr:lobby")  # no token may have this subject
TOURNAMENTS = Actor(PLATFORM, "kozyr:tournaments")
OPERATOR = Actor(PLATFORM, "kozyr:operator")


class CommandEnvelope(NamedTuple):
    """A command, and who gave it."""

    actor: Actor
    command: log_pb2.Command
    request_id: str = ""


class Terms(Struct, frozen=True):
    """What is fixed at the creation."""

    match_id: str
    tenant: str
    creator: Actor
    created_at: int
    settings: settings_pb2.Settings
    game: AnyGame
    options: Any
    commitment: fairness_pb2.Commitment
    server_seed: bytes
    script: tuple[Deal, ...]
    labels: Mapping[str, str]
    move_time: int  # 0 without a clock
    bank: int
    grace: int
    start_at: int  # 0 if it starts whenever it is full
    signed_play: bool

    @property
    def starting_counts(self) -> list[int]:
        """The numbers of players with which the match can start."""
        allowed = range(self.settings.min_seats, self.settings.max_seats + 1)
        return [count for count in self.game.seat_counts(self.options) if count in allowed]


class Chair(Struct, frozen=True):
    """Who is at a seat, or expected there."""

    player: str = ""
    taken: bool = False
    bot: settings_pb2.BotLevel.ValueType = settings_pb2.BOT_LEVEL_UNSPECIFIED
    seed: bytes = b""
    public_key: bytes = b""  # with signed play, as is the next
    seed_hash: bytes = b""
    device_changes: int = 0
    stand_in: bool = False
    quit: bool = False
    ejected: bool = False
    seated_in: int = 0  # the version

    @property
    def played_by_bot(self) -> bool:
        return bool(self.bot) or self.stand_in


class Turn(Struct, frozen=True):
    """The clock, as `match_pb2.Turn` describes it."""

    deadline: int
    banks: tuple[int, ...]
    timeouts: tuple[int, ...]
    shared: bool


class PastCommand(NamedTuple):
    """What a later signature is checked against."""

    hash_before: bytes
    waiting_before: tuple[Seat, ...]
    player: str  # for whom it moved, revealed or reclaimed, if it did


RECENT_COMMANDS = 64  # how far behind the version that a player signs may be


class Match(Struct):
    """Only the fold changes a match, and only a copy that nobody else holds yet."""

    terms: Terms
    hash: bytes
    chairs: tuple[Chair, ...]
    host: str  # `settings.host_id`, until that player leaves
    version: int = 0
    time: int = 0
    status: match_pb2.Status.ValueType = WAITING
    removed: frozenset[str] = frozenset()
    locked_in: int = 0  # with signed play, the version in which the seats were locked
    recent_commands: tuple[PastCommand, ...] = ()  # from then on
    table: Any = None  # the game's state, from the start on
    has_bots: bool = False
    # The game's events in this deal. They are in two parts, so that a move copies few of them.
    earlier_rounds: tuple[tuple[Any, ...], ...] = ()
    this_round: tuple[Any, ...] = ()
    round_ended_in: int = 0  # the version in which a bout or trick last ended
    turn: Turn | None = None
    resumed_at: int = 0  # when its wait was last begun again, as it is by a lock
    started_at: int | None = None
    ended_at: int | None = None
    result: match_pb2.Result | None = None
    rated: bool = False
    voided: bool = False
    own_moves: tuple[int, ...] = ()  # by seat
    server_moves: tuple[int, ...] = ()  # and those that the clock or a bot made

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def waiting_on(self) -> tuple[Seat, ...]:
        return self.terms.game.waiting(self.table) if self.status == PLAYING else ()

    @property
    def seeds_due_from(self) -> list[str]:
        is_due = self.locked_in and self.status == WAITING
        return [chair.player for chair in self.people if not chair.seed] if is_due else []

    @property
    def deal_events(self) -> Iterator[Any]:
        return chain(*self.earlier_rounds, self.this_round)

    def seat_of(self, player: str) -> Seat | None:
        for seat, chair in enumerate(self.chairs):
            if chair.player == player and chair.taken and not chair.bot:
                return seat
        return None

    def keeps_seat_for(self, player: str) -> bool:
        return any(chair.player == player and not chair.taken for chair in self.chairs)

    @property
    def people(self) -> list[Chair]:
        """The seats that players have taken."""
        return [chair for chair in self.chairs if chair.taken and not chair.bot]
