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

# Where the log of a match has gone, up to `version`. Without a file, the match has expired.
# No entry up to that version can be appended again, and the triggers let just those be deleted.
archived = Table(
    "archived_matches",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("file_id", BigInteger),
    Column("start", Integer),
    Column("length", Integer),
    Index("archived_by_file", "file_id"),
    sqlite_with_rowid=False,
)

archive_files = Table(
    "archive_files",
    metadata,
    Column("file_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("sha256", LargeBinary, nullable=False),
    Column("state", Text, nullable=False),  # a `FileState`
)

# Matches that do not expire, and neither does their journal.
retention_holds = Table(
    "retention_holds",
    metadata,
    Column("match_id", LargeBinary, primary_key=True),
    Column("tenant", Text, nullable=False),
)

# Each tenant's feed has expired up to this position.
feed_horizons = Table(
    "feed_horizons",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)

# Whatever is derived from a match that was created by `erased_at` has the pseudonym for the id.
erasures = Table(
    "erasures",
    metadata,
    Column("id_hash", LargeBinary, primary_key=True),
    Column("erased_at", BigInteger, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("pseudonym", Text, nullable=False),
    Column("revoked_until", BigInteger),  # only for a guest, whose tokens are refused until then
    Column("is_done", Boolean, nullable=False),
    Index("erasures_by_tenant", "tenant", "erased_at"),
    Index("erasures_revoked", "revoked_until"),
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

TO_ARCHIVE, BY_A_PLAYER = text("archived IS NULL AND check_at IS NULL"), text("creator_role = 1")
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
    Column("archived", Boolean),  # null until the archiver has dealt with it
    partial_index("matches_to_archive", "tenant", "created_at", "match_id", where=TO_ARCHIVE),
    partial_index("matches_by_player", "tenant", "creator", where=BY_A_PLAYER),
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
    Column("archive_id", Text),  # of the archive that it sees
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
