"""A table as Parquet. Only this file needs the extra `parquet`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_type_hints

import pyarrow as pa
from pyarrow import parquet

from kozyr.warehouse.tables import Row

ROWS_IN_A_GROUP = 20_000  # which is all that is held in memory
TYPES = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    list[str]: pa.list_(pa.string()),
    datetime: pa.timestamp("ms", "UTC"),
}


def _field(name: str, hint: type) -> pa.Field:
    kind, *others = get_args(hint) if isinstance(hint, UnionType) else [hint]
    return pa.field(name, TYPES[kind], nullable=NoneType in others)


class ParquetTable:
    def __init__(self, path: Path, columns: type[Row]) -> None:
        self._schema = pa.schema([_field(*each) for each in get_type_hints(columns).items()])
        self._writer = parquet.ParquetWriter(path, self._schema, compression="zstd")
        self._rows: list[Row] = []

    def add(self, row: Row) -> None:
        self._rows.append(row)
        if len(self._rows) == ROWS_IN_A_GROUP:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        if rows := self._rows:
            self._rows = []
            self._writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=self._schema))


def rows_in(path: Path, columns: type[Row], at_a_time: int) -> Iterator[list[Any]]:
    with parquet.ParquetFile(path) as file:
        if file.schema_arrow.names != list(columns._fields):
            raise ValueError("its columns have been changed")
        for batch in file.iter_batches(at_a_time):
            yield [columns(**row) for row in batch.to_pylist()]
