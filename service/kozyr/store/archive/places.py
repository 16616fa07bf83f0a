"""Where an archive's files are. Each is written once, and is whole as soon as it has its name."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from kozyr.store.backups.drafts import draft_of
from kozyr.store.engines.database import StoreBusy, StoreError, T


class ArchiveUnavailable(StoreBusy):
    """The place does not answer, or refuses. The database is not affected."""


class Place(Protocol):
    url: str

    async def get(self, name: str, start: int = 0, length: int | None = None) -> bytes | None:
        """None if there is no such file."""

    async def put(self, name: str, content: bytes) -> None: ...

    async def delete(self, name: str) -> None:
        """It need not be there."""


def place_at(url: str) -> Place:
    if "://" not in url:
        return Folder(Path(url).expanduser())
    if not url.startswith("s3://"):
        raise StoreError("--archive-url must be a folder, or s3://BUCKET/PREFIX.")
    try:
        from kozyr.store.archive.bucket import Bucket
    except ImportError:
        raise StoreError("An archive in S3 needs the extra kozyr[s3]. Install it.") from None
    return Bucket(url)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.url = path, str(path)

    async def get(self, name: str, start: int = 0, length: int | None = None) -> bytes | None:
        def read() -> bytes | None:
            try:
                with (self.path / name).open("rb") as file:
                    file.seek(start)
                    return file.read(length)
            except FileNotFoundError:
                return None

        return await self._run(read)

    async def put(self, name: str, content: bytes) -> None:
        def write() -> None:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with draft_of(self.path / name) as draft:
                draft.write_bytes(content)

        await self._run(write)

    async def delete(self, name: str) -> None:
        def remove() -> None:
            (path := self.path / name).unlink(missing_ok=True)
            for draft in path.parent.glob(f"unfinished-{path.name}-*"):  # of a writer that died
                shutil.rmtree(draft)

        await self._run(remove)

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.to_thread(work)
        except OSError as error:
            raise ArchiveUnavailable(f"Cannot use the archive {self.url}: {error}") from None
