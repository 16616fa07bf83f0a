"""Reading a match's log, whether it is in the database, in the archive or partly in each."""

import asyncio
import lzma
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from google.protobuf.message import DecodeError

from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.store.archive import blocks
from kozyr.store.archive.catalogue import Pointer, pointers_to
from kozyr.store.archive.places import ArchiveUnavailable, Place
from kozyr.store.engines.database import Query, StoreError
from kozyr.store.log.entries import LogRow

MARKER = "id"  # a file in the deployment's folder
CACHED_BLOCKS = 16  # a match is read a page at a time, and again for each replay

Read = Callable[[Query[Any]], Awaitable[Any]]  # of a store or a database


class ArchiveDamaged(StoreError):
    def __init__(self, name: str, fault: str) -> None:
        super().__init__(f"The archive's file {name} is {fault}.")
        self.name, self.fault = name, fault


class Expired(Exception):
    pass


class Archive:
    def __init__(self, place: Place | None = None, archive_id: str = "") -> None:
        self.archive_id = archive_id
        self._place = place
        self._blocks: OrderedDict[tuple[str, int], dict[str, blocks.Log]] = OrderedDict()
        self._unpacking = KeyedLocks()

    @property
    def place(self) -> Place:
        if self._place is None:
            raise ArchiveUnavailable("This needs the archive. Give the nodes' --archive-url.")
        return self._place

    async def require_present(self, name: str) -> None:
        """With the marker gone too, that file is not lost, but its share is not mounted."""
        if await self.place.get(f"{name.partition('/')[0]}/{MARKER}") is None:
            raise ArchiveUnavailable(f"The archive {self.place.url} is gone, or is not mounted.")

    async def completed(
        self, read: Read, key: bytes, rows: Sequence[LogRow], after: int = 0
    ) -> list[LogRow]:
        """`rows` are those after that version which the database had, a moment ago."""
        if rows and rows[0].version == after + 1:
            return list(rows)
        try:
            old = await self._archived_rows(read, key)
        except ArchiveDamaged:  # it may have moved to another file just now
            old = await self._archived_rows(read, key)
        return [*old[after:], *(row for row in rows if row.version > len(old))]

    async def _archived_rows(self, read: Read, key: bytes) -> list[LogRow]:
        pointer: Pointer | None = (await read(partial(pointers_to, keys=[key]))).get(key)
        if pointer is None:
            return []
        if pointer.file is None:
            raise Expired
        log = await self.log_at(key.hex(), pointer.file, pointer.start, pointer.length)
        return blocks.rows_of(log)

    async def log_at(self, match_id: str, name: str, start: int, length: int) -> blocks.Log:
        async with self._unpacking[name, start]:  # so that those who want a block read it once
            block = self._blocks.get((name, start)) or await self._unpack(name, start, length)
        if match_id not in block:
            raise ArchiveDamaged(name, "damaged")
        return block[match_id]

    async def _unpack(self, name: str, start: int, length: int) -> dict[str, blocks.Log]:
        if (packed := await self.place.get(name, start, length)) is None:
            raise ArchiveDamaged(name, "missing")
        try:
            block = self._blocks[name, start] = await asyncio.to_thread(blocks.unpack, packed)
        except (lzma.LZMAError, DecodeError):
            raise ArchiveDamaged(name, "damaged") from None
        if len(self._blocks) > CACHED_BLOCKS:
            self._blocks.popitem(last=False)
        return block
