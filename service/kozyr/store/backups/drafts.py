"""Files that get their name only once they are whole and on disk."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kozyr.store.engines.database import StoreError


def require_absent(*paths: Path, advice: str) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise StoreError(f"{path} exists already, and is never overwritten. {advice}")


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty file that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"unfinished-{path.name}-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)
        yield draft
        _sync(draft)
        require_absent(path, advice="Another program has written it meanwhile.")
        draft.rename(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
