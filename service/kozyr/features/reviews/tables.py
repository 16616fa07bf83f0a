"""The table that keeps reviews, a deal in each row."""

from sqlalchemy import Column, Connection, Integer, LargeBinary, select

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.log.changes import upsert

reviews = feature_table(
    "match_reviews",
    PlayerData(),
    Column("match_id", LargeBinary, primary_key=True),
    Column("deal", Integer, primary_key=True, autoincrement=False),
    Column("payload", LargeBinary, nullable=False),  # a `Review` with this deal's moves
)


def of_match(connection: Connection, key: bytes) -> dict[int, bytes]:
    """By deal."""
    query = select(reviews.c.deal, reviews.c.payload).where(reviews.c.match_id == key)
    return {row.deal: row.payload for row in connection.execute(query)}


def keep(connection: Connection, key: bytes, deal: int, payload: bytes) -> None:
    """If another node was quicker, its review stays."""
    insert = upsert(connection, reviews).on_conflict_do_nothing()
    connection.execute(insert, {"match_id": key, "deal": deal, "payload": payload})
