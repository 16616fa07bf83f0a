"""A table as Parquet. Only this file needs the extra `parquet`."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from types import NoneType
from typing import get_args, get_type_hints

import pyarrow as pa
from pyarrow import compute, parquet

from kozyr.warehouse.tables import Row, require_columns

ROWS_IN_A_GROUP = 20_000  # which is all that is held in memory
TYPES = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    datetime: pa.timestamp("ms", "UTC"),
}


def _field(name: str, hint: type) -> pa.Field:
    kind, *others = get_args(hint) or [hint]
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

    def copy(self, earlier: Path, up_to: int) -> None:
        self._flush()
        with parquet.ParquetFile(earlier) as file:
            require_columns(file.schema_arrow.names, self._schema.names)
            for batch in file.iter_batches(ROWS_IN_A_GROUP):
                columns = {field.name: pa.nulls(len(batch), field.type) for field in self._schema}
                columns.update(zip(batch.column_names, batch.columns, strict=True))
                table = pa.table(columns, schema=self._schema)
                self._writer.write_table(table.filter(compute.field("cursor") <= up_to))

    def cursors_of(self, earlier: Path, match_ids: Collection[str]) -> list[int]:
        is_wanted = compute.field("match_id").isin(list(match_ids))
        found = parquet.read_table(earlier, columns=["cursor"], filters=is_wanted)
        return list(found["cursor"].to_pylist())

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        if rows := self._rows:
            self._rows = []
            self._writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=self._schema))
