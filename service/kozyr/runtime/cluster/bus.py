"""What carries messages between nodes: in order, and with no promise to arrive."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol

import asyncpg

from kozyr.store.engines.database import StoreError
from kozyr.store.engines.postgres import Postgres

MESSAGE_BYTES = 7900  # NOTIFY takes less than 8000

Receive = Callable[[str], None]


class Send(Protocol):
    def __call__(self, text: str, to: str = "") -> Awaitable[object]:
        """To one node, or else to all."""


def subject(topic: str, node: str) -> str:
    return f"{topic}.{node}" if node else topic


class BusDown(Exception):
    """The message is for the operator."""


class Bus(Protocol):
    name: str  # for people, without the password

    def connect(
        self, topic: str, receive: Receive, node: str = ""
    ) -> AbstractAsyncContextManager[Send]:
        """One connection, which hears what is sent to `node` or to all, its own messages too."""


class PostgresBus:
    """NOTIFY takes a server-wide lock at commit, so it never shares a transaction with a move."""

    name = "LISTEN/NOTIFY"

    def __init__(self, database: Postgres) -> None:
        self._database = database

    @asynccontextmanager
    async def connect(self, topic: str, receive: Receive, node: str = "") -> AsyncIterator[Send]:
        try:
            connection = await self._database.connect()
        except StoreError as error:
            raise BusDown(error) from error
        try:
            for channel in {topic, subject(topic, node)}:
                await connection.add_listener(channel, lambda _, __, ___, text: receive(str(text)))
            yield lambda text, to="": connection.execute(
                "SELECT pg_notify($1, $2)", subject(topic, to), text
            )
        except (
            OSError,
            asyncpg.PostgresError,
            asyncpg.InterfaceError,
            asyncpg.InternalClientError,
        ) as error:
            raise BusDown(error) from error
        finally:
            connection.terminate()
