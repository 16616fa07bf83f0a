"""The tables of what lies around the matches: the feed, players, ratings and the lobby."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    TextClause,
    false,
    text,
)

from kozyr.store.log.tables import metadata

# Each tenant's events, numbered from 1 with no gap. Triggers refuse any change.
feed = Table(
    "feed",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("payload", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

tenants = Table(
    "tenants",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("policy", LargeBinary, nullable=False),
)


def _partial_index(name: str, *columns: str, where: TextClause) -> Index:
    return Index(name, *columns, postgresql_where=where, sqlite_where=where)


SUSPENDED, ERASED = text("suspended"), text("erased")

# With signals and reports, the only personal data that Kozyr holds.
# A player of whom nothing is known has no row.
players = Table(
    "players",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("display_name", Text),
    Column("suspended", Boolean, nullable=False, default=False),
    Column("refresh_hash", LargeBinary),  # only a guest has one
    Column("recovery_hash", LargeBinary),
    Column("suspended_until", BigInteger),
    Column("erased", Boolean, nullable=False, server_default=false()),
    Column("revoked_until", BigInteger),  # when the last token of an erased guest expires
    _partial_index("players_suspended", "tenant", where=SUSPENDED),
    _partial_index("players_erased", "tenant", where=ERASED),
    _partial_index("players_by_recovery", "recovery_hash", where=text("recovery_hash IS NOT NULL")),
    _partial_index(
        "players_by_release", "suspended_until", where=text("suspended_until IS NOT NULL")
    ),
    _partial_index("players_revoked", "revoked_until", where=text("revoked_until IS NOT NULL")),
)

blocks = Table(
    "player_blocks",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("blocked_id", Text, primary_key=True),
)

# What was said lately, in case somebody reports it.
signals = Table(
    "player_signals",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("sent_at", BigInteger, primary_key=True),
    Column("serial", BigInteger, primary_key=True),  # orders those of one millisecond
    Column("tenant", Text, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
    Column("keep_until", BigInteger, nullable=False),
    Index("signals_by_player", "tenant", "player_id"),
    Index("signals_by_age", "keep_until"),
)

reports = Table(
    "player_reports",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("report_id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("reported_id", Text, nullable=False),
    Column("match_id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("reports_by_age", "created_at"),
    Index("reports_by_player", "tenant", "player_id"),
    Index("reports_by_reported", "tenant", "reported_id"),
)

RANKED = text("rated > 0")

# A projection of the feed. Ratings are in millionths, so that taking one back is exact.
standings = Table(
    "standings",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),  # a `Ladder.key`
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("mu", BigInteger, nullable=False),
    Column("sigma", BigInteger, nullable=False),
    Column("rank_key", BigInteger, nullable=False),  # the best player has the lowest
    Column("rated_won", Integer, nullable=False, server_default="0"),
    Column("rated_lost", Integer, nullable=False, server_default="0"),
    _partial_index("standings_by_rank", "tenant", "game", "rank_key", "player_id", where=RANKED),
)

# Also a projection of the feed. `position` is that of the event that ended the match.
history = Table(
    "history",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("match_id", LargeBinary, nullable=False),
    Column("mu_before", BigInteger),
    Column("sigma_before", BigInteger),
    Column("mu_after", BigInteger),
    Column("sigma_after", BigInteger),
    Column("counted", LargeBinary),  # a `Counted`
    # For a win that makes the next one over the same players earn less: their ids, a line each.
    Column("ended_at", BigInteger),
    Column("beaten", Text),
    _partial_index(
        "history_of_wins", "tenant", "player_id", "ended_at", where=text("beaten IS NOT NULL")
    ),
    sqlite_with_rowid=False,
)

# Quick match. The node that holds a player's stream keeps their ticket alive.
tickets = Table(
    "tickets",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("terms", LargeBinary, nullable=False),
    Column("bots_after", BigInteger),
    Column("bot_level", Integer, nullable=False),
    Column("skill", BigInteger, nullable=False),
    Column("queued_at", BigInteger, nullable=False),
    Column("node", Text),
    Column("alive_until", BigInteger, nullable=False),
    # Once it is matched: the request id and the command that create the match.
    Column("booking_id", Text),
    Column("booking", LargeBinary),
    Column("labels", LargeBinary),  # an `Annex` with those of its pool
    Index("tickets_by_node", "node"),
    Index("tickets_by_life", "alive_until"),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("webhook_id", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("types", Text, nullable=False),  # with spaces between
    Column("secret", LargeBinary, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("created_after", BigInteger),  # the cursor that was asked for, to know a retry by
    Column("position", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),  # how often the platform has moved `position`
    Column("failures", Integer, nullable=False),
    Column("last_error", Text, nullable=False),
    Column("lease", Text),  # held by whoever is delivering, until `due_at`
    Column("due_at", BigInteger, nullable=False),
)

# Matches being played whose tenant wants to hear of a player who is waited on and not connected.
turn_reminders = Table(
    "vigils",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("untold", Integer, nullable=False),  # a bit for each such seat at that version
    Column("check_at", BigInteger, nullable=False),
    Index("vigils_due", "check_at"),
)
