"""The tables of matches. Times are milliseconds since 1970, and a match's id is its 16 bytes."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    TextClause,
    false,
    text,
)

metadata = MetaData()  # the features' tables join it


def partial_index(name: str, *columns: str, where: TextClause) -> Index:
    return Index(name, *columns, postgresql_where=where, sqlite_where=where)


# The log. Its primary key is the only arbiter between writers, and triggers refuse any change.
entries = Table(
    "entries",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("hash_prefix", LargeBinary, nullable=False),
    Column("key_id", Text),
    Column("signature", LargeBinary),
    Column("annex", LargeBinary),
    Column("nonce", LargeBinary),  # set if the body is sealed
    Column("match_key", LargeBinary),
)

# The journal: what happened around a match and is no part of its log.
incidents = Table(
    "match_incidents",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("time", BigInteger, primary_key=True),
    Column("serial", BigInteger, primary_key=True),  # orders those of one millisecond
    Column("player_id", Text, nullable=False),
    Column("dropped", Integer, nullable=False),  # if not 0, the row stands for so many lost ones
    Column("payload", LargeBinary, nullable=False),  # an `Incident`
    Column("secret", LargeBinary),  # the part of it that depends on hidden cards
    Index("incidents_by_age", "time"),
)

_OPEN, OPEN_TAG = text("check_at IS NOT NULL"), text("is_open AND present")

# The match list: a projection of the log, written when seats or status change.
matches = Table(
    "matches",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("creator", Text, nullable=False),
    Column("creator_role", SmallInteger, nullable=False),
    Column("invite_only", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("status", SmallInteger, nullable=False),
    Column("ending", SmallInteger, nullable=False),
    # When some node must next look at the match. Null once it is over.
    Column("check_at", BigInteger),
    Column("summary", LargeBinary, nullable=False),
    Index("matches_by_time", "tenant", "created_at", "match_id"),
    Index("matches_by_status", "tenant", "status", "created_at", "match_id"),
    partial_index("matches_due", "check_at", where=_OPEN),
    partial_index("matches_open", "tenant", "creator", where=_OPEN),
)

# What a match can be found by: also a projection. A tag that has gone stays, with `present` false,
# so that an append only ever inserts and never needs a plan that could scan.
tags = Table(
    "tags",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("tag", Text, primary_key=True),
    Column("created_at", BigInteger, primary_key=True),
    Column("match_id", LargeBinary, primary_key=True),
    Column("present", Boolean, nullable=False),
    Column("is_open", Boolean),  # true at least while the match is not over
    Index("tags_by_match", "match_id"),
    partial_index("tags_open", "tenant", "tag", "created_at", "match_id", where=OPEN_TAG),
)

# Feed events, written with their entry. `id` is not commit order, so it is no cursor.
outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
)

# Periods in which some node could commit. Whatever lies between them was an outage (P9).
uptime = Table(
    "uptime",
    metadata,
    Column("period_id", Text, primary_key=True),
    Column("began_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    # What the node says of itself. Those of release 0.2.0 say nothing.
    Column("node_id", Text),
    Column("host", Text),
    Column("release", Text),
    Column("level", Integer, nullable=False, server_default="2"),
    Column("signing_keys", Text),  # their ids with spaces between, newest last
    Column("token_keys", Text),
    Column("stopped", Boolean, nullable=False, server_default=false()),  # rather than failed
    # The identity of the database that took over, once the node has found all its writes there.
    Column("survived_in", Text),
    Index("uptime_by_end", "ended_at"),
)

# Single values that all nodes share.
shared_values = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The public half of every key that a node has signed with.
signing_keys = Table(
    "signing_keys",
    metadata,
    Column("key_id", Text, primary_key=True),
    Column("public_key", LargeBinary, nullable=False),
    Column("added_at", BigInteger, nullable=False),
)
