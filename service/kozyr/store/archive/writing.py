"""Putting logs into files. Nothing points to a file until it has been read back."""

import secrets
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256

from kozyr.store.archive import blocks, catalogue
from kozyr.store.archive.catalogue import File, FileState, Pointer
from kozyr.store.archive.places import Place
from kozyr.store.archive.reading import ArchiveDamaged
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.shared_values import cluster_id

DROPPED_AT_ONCE = 20  # matches, so that no write holds SQLite for long


async def checked_content(place: Place, file: File) -> bytes:
    if (content := await place.get(file.name)) is None:
        raise ArchiveDamaged(file.name, "missing")
    if sha256(content).digest() != file.sha256:
        raise ArchiveDamaged(file.name, "damaged")
    return content


class ArchiveWriter:
    """Only one may be at work on a database."""

    def __init__(self, database: Database, place: Place) -> None:
        self._database = database
        self._place = place

    async def add(self, logs: AsyncIterator[blocks.Log]) -> int:
        """Moves them from the database to one new file, and says how many they were."""
        file, count = await self._write(logs, old=None)
        if file is not None:
            await self._drop_rows(file)
        return count

    async def finish(self) -> list[ArchiveDamaged]:
        """Whatever an earlier run or an expiry has left to do. Gives the files that stop it."""
        faults = []
        for state, step in (
            (FileState.COPIED, self._drop_rows),
            (FileState.STALE, self._rewrite),
            (FileState.WRITING, self._give_up),
            (FileState.UNUSED, self._delete),
        ):
            for file in await self._database.read(partial(catalogue.files_in, states=[state])):
                try:
                    await step(file)
                except ArchiveDamaged as fault:
                    faults.append(fault)
        return faults

    async def _write(
        self, logs: AsyncIterator[blocks.Log], old: File | None
    ) -> tuple[File | None, int]:
        content, pointers = bytearray(), {}
        async for group in _in_blocks(logs):
            block = blocks.pack(group)
            if list(blocks.unpack(block).values()) != group:
                raise StoreError("A block of the archive did not unpack as it was packed.")
            for log in group:
                pointer = Pointer(len(log.entries), None, len(content), len(block))
                pointers[bytes.fromhex(log.match_id)] = pointer
            content += block
        if not pointers:
            return None, 0
        number, folder = secrets.randbits(63), await self._database.write(cluster_id)
        name = f"{folder}/{datetime.now(UTC):%Y-%m-%d}/{number:016x}.xz"
        file = File(number, name, sha256(content).digest())
        await self._database.write(partial(catalogue.add_file, file=file))
        await self._place.put(name, bytes(content))
        await checked_content(self._place, file)
        pointing = partial(catalogue.point_to, file=file, pointers=pointers, old=old)
        return await self._database.write(pointing), len(pointers)

    async def _drop_rows(self, file: File) -> None:
        await checked_content(self._place, file)  # it may have been written by an earlier run
        await catalogue.wait_for_appends(self._database)
        keys = await self._database.read(partial(catalogue.matches_in, file=file))
        for start in range(0, len(keys), DROPPED_AT_ONCE):
            some = keys[start : start + DROPPED_AT_ONCE]
            await self._database.write(partial(catalogue.drop_rows, keys=some))
        await self._database.write(partial(catalogue.move_on, file=file, state=FileState.DONE))

    async def _rewrite(self, file: File) -> None:
        """Without the matches that have expired."""

        async def kept() -> AsyncIterator[blocks.Log]:
            for log in blocks.unpack(await checked_content(self._place, file)).values():
                if bytes.fromhex(log.match_id) in keys:
                    yield log

        if keys := set(await self._database.read(partial(catalogue.matches_in, file=file))):
            await self._write(kept(), old=file)
        else:
            await self._give_up(file)

    async def _give_up(self, file: File) -> None:
        await self._database.write(partial(catalogue.move_on, file=file, state=FileState.UNUSED))

    async def _delete(self, file: File) -> None:
        await self._place.delete(file.name)
        await self._database.write(partial(catalogue.forget_file, file=file))


async def _in_blocks(logs: AsyncIterator[blocks.Log]) -> AsyncIterator[list[blocks.Log]]:
    group, size = [], 0
    async for log in logs:
        group.append(log)
        if (size := size + log.ByteSize()) >= blocks.BLOCK_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
