"""The folder of an export: TABLE/day=DAY/CURSOR.parquet, and a note of how far the files go.

A file is named for its first cursor, and gets its name before the note moves. A run begins by
deleting the files that lie beyond the note, so it may be killed at any point.
"""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kozyr.warehouse.parquet_files import ParquetTable
from kozyr.warehouse.tables import TABLES, Row

NOTE = "export.json"
EARLIER_FILES = "before-0.3.0"


class WarehouseError(Exception):
    """Its message names the cause and the way out."""


class Selection(NamedTuple):
    """What a folder holds. It stays the same from run to run."""

    game: str | None
    ended_since: int | None


class Bookmark(NamedTuple):
    """The last event of the feed that the files cover."""

    cursor: int = 0
    event_id: str = ""
    tenant: str = ""


class Ending(NamedTuple):
    match_id: str
    cursor: int
    day: str  # as in a folder's name


class Folder:
    def __init__(self, path: Path, selection: Selection) -> None:
        self.path = path
        self.selection = selection
        self.bookmark, self.unreadable = _note_in(path, selection)
        self._day: str | None = None
        self._files: dict[type[Row], ParquetTable] = {}
        self.open_files = ExitStack()

    def files(self, table: str, since: date = date.min) -> list[Path]:
        found = sorted(self.path.glob(f"{table}/day=*/[0-9]*.parquet"))
        return [file for file in found if file.parent.name >= f"day={since}"]

    def add(self, day: str, rows: list[Row]) -> None:
        """Those of one match, which is the first after `bookmark` or one of `unreadable`."""
        if day != self._day:
            self.save()
            self._day, name = day, f"day={day}/{rows[0].cursor:019}.parquet"
            for table, columns in TABLES.items():
                draft = self.open_files.enter_context(replacing(self.path / table / name))
                self._files[columns] = self.open_files.enter_context(
                    closing(ParquetTable(draft, columns))
                )
        for row in rows:
            self._files[type(row)].add(row)

    def save(self) -> None:
        self.open_files.close()
        self._day = None
        note = self.selection._asdict() | self.bookmark._asdict() | {"unreadable": self.unreadable}
        with replacing(self.path / NOTE) as draft:
            draft.write_text(json.dumps(note) + "\n")


@contextmanager
def writing(path: Path, selection: Selection) -> Iterator[Folder]:
    path.mkdir(parents=True, exist_ok=True)
    with _only_run(path):
        _set_aside_earlier_export(path)
        folder = Folder(path, selection)
        for file in (file for table in TABLES for file in folder.files(table)):
            if int(file.stem) > folder.bookmark.cursor:
                file.unlink()
        with folder.open_files:
            yield folder
            folder.save()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft whose name no reader's pattern takes, and which the next run overwrites."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _set_aside_earlier_export(path: Path) -> None:
    """Release 0.2.0 had one file for each table. No loader should go on reading those unawares."""
    old = [
        file
        for table in TABLES
        for kind in ("csv", "parquet")
        if (file := path / f"{table}.{kind}").exists()
    ]
    for file in [*path.glob(NOTE), *old] if old else ():
        if not (aside := path / EARLIER_FILES / file.name).exists():
            aside.parent.mkdir(exist_ok=True)
            file.rename(aside)


@contextmanager
def _only_run(path: Path) -> Iterator[None]:
    folder = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise WarehouseError(f"Another export is writing to {path}.") from None
        yield
    finally:
        os.close(folder)


def _note_in(path: Path, selection: Selection) -> tuple[Bookmark, list[Ending]]:
    advice = f"Give another folder, or delete {NOTE} to export everything anew."
    try:
        note = json.loads((path / NOTE).read_bytes())
        earlier = Selection(*(note[name] for name in Selection._fields))
        bookmark = Bookmark(int(note["cursor"]), str(note["event_id"]), str(note["tenant"]))
        unreadable = [Ending(*each) for each in note["unreadable"]]
    except FileNotFoundError:
        return Bookmark(), []
    except (ValueError, KeyError, TypeError):
        raise WarehouseError(f"{path / NOTE} has been changed. {advice}") from None
    for name, then, now in zip(Selection._fields, earlier, selection, strict=True):
        if then != now:
            flag = f"--{name.replace('_', '-')}"
            raise WarehouseError(f"{path} holds an export with another {flag}. {advice}")
    return bookmark, unreadable
