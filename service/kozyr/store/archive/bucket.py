"""An archive in S3-compatible storage. Only this file needs the extra `s3`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from obstore.exceptions import BaseError
from obstore.store import S3Store

from kozyr.store.archive.places import ArchiveUnavailable


class Bucket:
    """Its endpoint and its credentials come from the usual AWS_* variables."""

    def __init__(self, url: str) -> None:
        self.url = url
        with self._explained():
            self._store = S3Store.from_url(
                url, retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=5)}
            )

    async def get(self, name: str, start: int = 0, length: int | None = None) -> bytes | None:
        with self._explained(), suppress(FileNotFoundError):
            if length is None:
                return bytes(await (await self._store.get_async(name)).bytes_async())
            return bytes(await self._store.get_range_async(name, start=start, length=length))
        return None

    async def put(self, name: str, content: bytes) -> None:
        with self._explained():
            await self._store.put_async(name, content, use_multipart=False)

    async def delete(self, name: str) -> None:
        with self._explained(), suppress(FileNotFoundError):
            await self._store.delete_async(name)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (BaseError, OSError, ValueError) as error:
            cause = str(error).partition("\n\n")[0]
            raise ArchiveUnavailable(f"Cannot use the archive {self.url}: {cause}") from None
