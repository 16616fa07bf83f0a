"""Why something was refused: a stable reason, and a sentence for a person."""

from enum import StrEnum


class Reason(StrEnum):
    """Each is described in errors.proto."""

    MATCH_OVER = "MATCH_OVER"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    MOVE_NOT_ALLOWED = "MOVE_NOT_ALLOWED"
    CARD_NOT_HELD = "CARD_NOT_HELD"
    NO_SUCH_TARGET = "NO_SUCH_TARGET"
    MIXED_RANKS = "MIXED_RANKS"
    RANK_NOT_ON_TABLE = "RANK_NOT_ON_TABLE"
    TOO_MANY_CARDS = "TOO_MANY_CARDS"
    MIXED_SUITS = "MIXED_SUITS"
    WRONG_CARD_COUNT = "WRONG_CARD_COUNT"
    DOES_NOT_BEAT = "DOES_NOT_BEAT"
    STALE_MOVE = "STALE_MOVE"
    MALFORMED_MOVE = "MALFORMED_MOVE"
    INVALID_FIELD = "INVALID_FIELD"
    FIELD_TOO_LARGE = "FIELD_TOO_LARGE"
    INVALID_SETTINGS = "INVALID_SETTINGS"
    INVALID_DEAL = "INVALID_DEAL"
    REQUEST_ID_REUSED = "REQUEST_ID_REUSED"
    MATCH_NOT_FOUND = "MATCH_NOT_FOUND"
    VERSION_NOT_FOUND = "VERSION_NOT_FOUND"
    MATCH_NOT_STARTED = "MATCH_NOT_STARTED"
    MATCH_STARTED = "MATCH_STARTED"
    MATCH_NOT_OVER = "MATCH_NOT_OVER"
    MATCH_FULL = "MATCH_FULL"
    SEAT_TAKEN = "SEAT_TAKEN"
    ALREADY_SEATED = "ALREADY_SEATED"
    NOT_ENOUGH_PLAYERS = "NOT_ENOUGH_PLAYERS"
    HINTS_OFF = "HINTS_OFF"
    NOT_VOIDABLE = "NOT_VOIDABLE"
    TOKEN_MISSING = "TOKEN_MISSING"
    TOKEN_INVALID = "TOKEN_INVALID"
    TOKEN_EXPIRED = "TOKEN_EXPIRED"
    GUESTS_OFF = "GUESTS_OFF"
    TELEGRAM_OFF = "TELEGRAM_OFF"
    WRONG_ROLE = "WRONG_ROLE"
    NOT_YOUR_SEAT = "NOT_YOUR_SEAT"
    NOT_SEATED = "NOT_SEATED"
    NOT_HOST = "NOT_HOST"
    MATCH_PRIVATE = "MATCH_PRIVATE"
    PLAYER_REMOVED = "PLAYER_REMOVED"
    RATE_LIMITED = "RATE_LIMITED"
    LIMIT_REACHED = "LIMIT_REACHED"
    READER_TOO_SLOW = "READER_TOO_SLOW"
    OVERLOADED = "OVERLOADED"
    SHUTTING_DOWN = "SHUTTING_DOWN"
    STORE_UNAVAILABLE = "STORE_UNAVAILABLE"
    MATCH_DAMAGED = "MATCH_DAMAGED"
    RULES_TOO_NEW = "RULES_TOO_NEW"
    INTERNAL = "INTERNAL"
    RESERVED_TO_PLATFORM = "RESERVED_TO_PLATFORM"
    PLAYER_SUSPENDED = "PLAYER_SUSPENDED"
    NOT_A_GUEST = "NOT_A_GUEST"
    RECOVERY_CODE_INVALID = "RECOVERY_CODE_INVALID"
    IDENTITY_UNAVAILABLE = "IDENTITY_UNAVAILABLE"
    TICKET_REPLACED = "TICKET_REPLACED"
    CURSOR_NOT_FOUND = "CURSOR_NOT_FOUND"
    WEBHOOK_NOT_FOUND = "WEBHOOK_NOT_FOUND"
    WEBHOOK_HOST_NOT_ALLOWED = "WEBHOOK_HOST_NOT_ALLOWED"
    CANNOT_SHOW = "CANNOT_SHOW"
    PLAYER_BLOCKED = "PLAYER_BLOCKED"
    POOL_NOT_FOUND = "POOL_NOT_FOUND"
    TICKET_CANCELLED = "TICKET_CANCELLED"
    NO_STAND_IN = "NO_STAND_IN"
    SIGNAL_NOT_ALLOWED = "SIGNAL_NOT_ALLOWED"
    REPORT_NOT_FOUND = "REPORT_NOT_FOUND"
    PLAYER_EJECTED = "PLAYER_EJECTED"
    MATCH_KEY_MISSING = "MATCH_KEY_MISSING"
    MATCH_KEY_LOST = "MATCH_KEY_LOST"
    EXTRA_NOT_INSTALLED = "EXTRA_NOT_INSTALLED"
    REVIEW_UNAVAILABLE = "REVIEW_UNAVAILABLE"
    UPGRADE_IN_PROGRESS = "UPGRADE_IN_PROGRESS"
    MATCH_HELD = "MATCH_HELD"
    PLAYER_UNAVAILABLE = "PLAYER_UNAVAILABLE"
    POOL_CHANGED = "POOL_CHANGED"
    ENTRY_REQUIRED = "ENTRY_REQUIRED"
    ENTRY_NOT_FOUND = "ENTRY_NOT_FOUND"
    MATCH_EXPIRED = "MATCH_EXPIRED"
    CURSOR_EXPIRED = "CURSOR_EXPIRED"
    SIGNED_PLAY_REQUIRED = "SIGNED_PLAY_REQUIRED"
    SIGNATURE_INVALID = "SIGNATURE_INVALID"
    SEED_REFUSED = "SEED_REFUSED"
    TOURNAMENT_NOT_FOUND = "TOURNAMENT_NOT_FOUND"
    TOURNAMENT_CLOSED = "TOURNAMENT_CLOSED"
    TOURNAMENT_FULL = "TOURNAMENT_FULL"


# This node cannot load the match. Work on many matches passes over such a one.
UNREADABLE = (
    Reason.MATCH_DAMAGED,
    Reason.RULES_TOO_NEW,
    Reason.MATCH_KEY_MISSING,
    Reason.MATCH_KEY_LOST,
)


class Refusal(Exception):
    """A refusal changes nothing. Its sentence's values are kept, so that an app can translate it.

    The sentence is a `str.format` template, so a caller's text goes in the values, never in it.
    """

    def __init__(
        self,
        reason: Reason,
        sentence: str,
        /,
        *,
        retry_after: float | None = None,
        **values: object,
    ) -> None:
        self.reason = reason
        self.retry_after = retry_after
        self.values = {name: str(value) for name, value in values.items()}
        super().__init__(sentence.format_map(self.values))


def limit_reached(what: str, limit: int, retry_after: float = 5) -> Refusal:
    sentence = "The limit of {limit} {what} has been reached"
    return Refusal(Reason.LIMIT_REACHED, sentence, retry_after=retry_after, limit=limit, what=what)


def shutting_down() -> Refusal:
    return Refusal(Reason.SHUTTING_DOWN, "This node is stopping", retry_after=0.05)
