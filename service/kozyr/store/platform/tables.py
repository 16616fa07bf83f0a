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

SUSPENDED, _RECOVERABLE = text("suspended"), text("recovery_hash IS NOT NULL")

# The only personal data that Kozyr holds. A player of whom nothing is known has no row.
players = Table(
    "players",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("display_name", Text),
    Column("suspended", Boolean, nullable=False, default=False),
    Column("refresh_hash", LargeBinary),  # only a guest has one
    Column("recovery_hash", LargeBinary),
    Index("players_suspended", "tenant", postgresql_where=SUSPENDED, sqlite_where=SUSPENDED),
    Index(
        "players_by_recovery",
        "recovery_hash",
        postgresql_where=_RECOVERABLE,
        sqlite_where=_RECOVERABLE,
    ),
)

RANKED = text("rated > 0")

# A projection of the feed. Ratings are in millionths, so that taking one back is exact.
standings = Table(
    "standings",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("mu", BigInteger, nullable=False),
    Column("sigma", BigInteger, nullable=False),
    Column("rank_key", BigInteger, nullable=False),  # the best player has the lowest
    Index(
        "standings_by_rank",
        "tenant",
        "game",
        "rank_key",
        "player_id",
        postgresql_where=RANKED,
        sqlite_where=RANKED,
    ),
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
