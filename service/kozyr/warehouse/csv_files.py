"""A table as CSV that a spreadsheet opens safely."""

import csv
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from kozyr.warehouse.tables import Row, require_columns

ENCODING = "utf-8-sig"  # without the mark, Excel takes the file for the local code page
# Text that others chose. As it is, it could be read as a formula, a number or a date.
USERS_TEXT = {"tenant", "creator", "reason", "player_id"}


class CsvTable:
    def __init__(self, path: Path, columns: type[Row]) -> None:
        self._file = path.open("w", encoding=ENCODING, newline="")
        self._names = columns._fields
        self._writer = csv.writer(self._file)
        self._writer.writerow(self._names)

    def add(self, row: Row) -> None:
        self._writer.writerow(map(_cell, self._names, row))

    def copy(self, earlier: Path, up_to: int) -> None:
        with earlier.open(encoding=ENCODING, newline="") as file:
            lines = csv.reader(file)
            require_columns(found := next(lines, []), self._names)
            for line in filter(None, lines):
                row = dict(zip(found, line, strict=True))
                if int(row["cursor"]) <= up_to:
                    self._writer.writerow(map(row.get, self._names))

    def cursors_of(self, earlier: Path, match_ids: Collection[str]) -> list[int]:
        with earlier.open(encoding=ENCODING, newline="") as file:
            rows = csv.DictReader(file)
            require_columns(rows.fieldnames or [], self._names)
            return [int(row["cursor"] or "") for row in rows if row["match_id"] in match_ids]

    def close(self) -> None:
        self._file.close()


def _cell(name: str, value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    if isinstance(value, bool):
        return str(value).lower()
    if name in USERS_TEXT and isinstance(value, str) and value and not value[0].isalpha():
        return f"'{value}"
    return value
