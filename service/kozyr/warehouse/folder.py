"""The folder of an export: a file for each table, and a note of how far they go.

A run writes new files beside the old, and renames them before it moves the note. Rows beyond the
note's cursor are dropped when they are copied, so a run may be killed at any point.
"""

import fcntl
import json
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from kozyr.warehouse.csv_files import CsvTable
from kozyr.warehouse.tables import TABLES, MatchRow, Row

NOTE = "export.json"


class WarehouseError(Exception):
    """Its message names the cause and the way out."""


class TableFile(Protocol):
    def add(self, row: Row) -> None: ...
    def copy(self, earlier: Path, up_to: int) -> None: ...

    def cursors_of(self, earlier: Path, match_ids: Collection[str]) -> list[int]: ...
    def close(self) -> None: ...


class Selection(NamedTuple):
    """What a folder holds. It stays the same from run to run."""

    format: str
    game: str | None
    ended_since: int | None


class Bookmark(NamedTuple):
    """The last event of the feed that the files cover."""

    cursor: int = 0
    event_id: str = ""
    tenant: str = ""


class Folder:
    def __init__(self, path: Path, selection: Selection, files: dict[type[Row], TableFile]) -> None:
        self.path = path
        self.selection = selection
        self.bookmark = _bookmark_in(path, selection)
        self.kept_up_to = self.bookmark.cursor  # the later rows are written by this run
        self._files = files

    def add(self, row: Row) -> None:
        self._files[type(row)].add(row)

    def drop_from_first_of(self, match_ids: Collection[str]) -> None:
        if self.kept_up_to and match_ids:
            with self._earlier("matches") as earlier:
                cursors = self._files[MatchRow].cursors_of(earlier, match_ids)
            self.kept_up_to = min([self.kept_up_to, *(cursor - 1 for cursor in cursors)])

    def copy_earlier_rows(self) -> None:
        for name, columns in TABLES.items() if self.kept_up_to else ():
            with self._earlier(name) as earlier:
                self._files[columns].copy(earlier, self.kept_up_to)

    @contextmanager
    def _earlier(self, table: str) -> Iterator[Path]:
        earlier = self.path / f"{table}.{self.selection.format}"
        try:
            yield earlier
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = f"To export everything anew, delete {NOTE}."
            raise WarehouseError(f"Cannot go on from {earlier}: {cause}. {advice}") from None


@contextmanager
def writing(path: Path, selection: Selection) -> Iterator[Folder]:
    """The folder changes only if the block ends without an error."""
    table_file = _kind_of_file(selection.format)
    path.mkdir(parents=True, exist_ok=True)
    names = {f"{name}.{selection.format}": columns for name, columns in TABLES.items()}
    drafts = {name: path / f".{name}.new" for name in (*names, NOTE)}
    with _only_run(path), ExitStack() as cleanup:
        for draft in drafts.values():
            cleanup.callback(draft.unlink, missing_ok=True)
        with ExitStack() as opened:
            files = {
                columns: opened.enter_context(closing(table_file(drafts[name], columns)))
                for name, columns in names.items()
            }
            yield (folder := Folder(path, selection, files))
            folder.copy_earlier_rows()
        drafts[NOTE].write_text(json.dumps(selection._asdict() | folder.bookmark._asdict()) + "\n")
        for name, draft in drafts.items():
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            draft.replace(path / name)


def _kind_of_file(name: str) -> Callable[[Path, type[Row]], TableFile]:
    if name == "csv":
        return CsvTable
    try:
        from kozyr.warehouse.parquet_files import ParquetTable
    except ImportError:
        advice = "Install Kozyr with the extra kozyr[parquet], or give --format csv."
        raise WarehouseError(f"Parquet needs PyArrow. {advice}") from None
    return ParquetTable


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


def _bookmark_in(path: Path, selection: Selection) -> Bookmark:
    advice = f"Give another folder, or delete {NOTE} to export everything anew."
    try:
        note = json.loads((path / NOTE).read_bytes())
        earlier = Selection(*(note[name] for name in Selection._fields))
        bookmark = Bookmark(int(note["cursor"]), str(note["event_id"]), str(note["tenant"]))
    except FileNotFoundError:
        return Bookmark()
    except (ValueError, KeyError, TypeError):
        raise WarehouseError(f"{path / NOTE} has been changed. {advice}") from None
    for name, then, now in zip(Selection._fields, earlier, selection, strict=True):
        if then != now:
            flag = f"--{name.replace('_', '-')}"
            raise WarehouseError(f"{path} holds an export with another {flag}. {advice}")
    return bookmark
