"""What a running pg_dump holds: a snapshot, and a lock on every table."""

from contextlib import asynccontextmanager

import asyncpg


@asynccontextmanager
async def dump_under_way(url):
    connection = await asyncpg.connect(url, server_settings={"application_name": "pg_dump"})
    tables = "SELECT string_agg(tablename, ', ') FROM pg_tables WHERE schemaname = 'public'"
    try:
        await connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
        await connection.execute(f"LOCK {await connection.fetchval(tables)} IN ACCESS SHARE MODE")
        yield connection
    finally:
        connection.terminate()
