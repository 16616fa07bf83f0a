"""The table that keeps reviews, a deal in each row."""

from sqlalchemy import Connection, select

from kozyr.store.log.changes import upsert
from kozyr.store.log.tables import reviews


def of_match(connection: Connection, key: bytes) -> dict[int, bytes]:
    """By deal."""
    query = select(reviews.c.deal, reviews.c.payload).where(reviews.c.match_id == key)
    return {row.deal: row.payload for row in connection.execute(query)}


def keep(connection: Connection, key: bytes, deal: int, payload: bytes) -> None:
    """If another node was quicker, its review stays."""
    insert = upsert(connection, reviews).on_conflict_do_nothing()
    connection.execute(insert, {"match_id": key, "deal": deal, "payload": payload})
