"""Every feature's table says what it holds about a player, so that none can be missed."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, or_
from sqlalchemy.schema import SchemaItem

from kozyr.store.log.tables import metadata


class PlayerData(NamedTuple):
    columns: Sequence[str] = ()  # a row is about each player whom one of these names
    kept_because: str = ""  # unless there is a reason, an erasure deletes the row


def feature_table(name: str, player_data: PlayerData, *parts: SchemaItem, **options: Any) -> Table:
    return Table(name, metadata, *parts, info={PlayerData: player_data}, **options)


def rows_about(tenant: str, player: str) -> Iterator[tuple[Table, PlayerData, ColumnElement[bool]]]:
    for table in metadata.sorted_tables:
        if (declared := table.info.get(PlayerData)) and declared.columns:
            is_named = or_(*(table.c[name] == player for name in declared.columns))
            yield table, declared, (table.c.tenant == tenant) & is_named


def delete_rows_about(connection: Connection, tenant: str, player: str) -> None:
    for table, declared, is_theirs in rows_about(tenant, player):
        if not declared.kept_because:
            connection.execute(delete(table).where(is_theirs))
