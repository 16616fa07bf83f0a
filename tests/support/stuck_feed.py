"""A feed on Postgres into which no node can number events."""

from contextlib import asynccontextmanager

import asyncpg

from kozyr.store.locks import Lock


@asynccontextmanager
async def stuck_feed(database_url):
    connection = await asyncpg.connect(database_url)
    try:
        key = int.from_bytes(b"kozy"), Lock.FEED.value
        await connection.execute("SELECT pg_advisory_lock($1, $2)", *key)
        yield
    finally:
        connection.terminate()
