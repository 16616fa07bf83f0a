"""Bringing exported rows in line with a void, which changes the ratings of later matches too."""

from contextlib import closing
from datetime import date
from pathlib import Path

from kozyr.v1.audit_service_pb2 import MatchLog
from kozyr.warehouse.flattening import rating_columns
from kozyr.warehouse.folder import NOTE, Folder, WarehouseError, replacing
from kozyr.warehouse.logs import MATCHES_IN_A_CALL, Logs
from kozyr.warehouse.parquet_files import ParquetTable, rows_in
from kozyr.warehouse.tables import TABLES, MatchRow, SeatRow


async def follow_voids(folder: Folder, logs: Logs, since: date) -> None:
    """Only `matches` and `seats` can change, and only from the day of the oldest voided match."""
    for table in ("matches", "seats"):
        for file in folder.files(table, since):
            try:
                await _write_anew(file, table, logs)
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                advice = f"To export everything anew, delete {NOTE}."
                raise WarehouseError(f"Cannot go on from {file}: {cause}. {advice}") from None


async def _write_anew(file: Path, table: str, logs: Logs) -> None:
    with replacing(file) as draft, closing(ParquetTable(draft, TABLES[table])) as anew:
        for rows in rows_in(file, TABLES[table], MATCHES_IN_A_CALL):
            told = await logs.ask([row.match_id for row in rows], without_logs=True)
            for row in rows:
                anew.add(_as_told(row, told[row.match_id]) if row.match_id in told else row)


def _as_told(row: MatchRow | SeatRow, told: MatchLog) -> MatchRow | SeatRow:
    if isinstance(row, MatchRow):
        return row._replace(voided=told.voided)
    return row._replace(**rating_columns(told, row.player_id))
