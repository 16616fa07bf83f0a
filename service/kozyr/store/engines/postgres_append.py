"""A whole batch of changes as one Postgres statement, with each column sent as an array."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Table, TableValuedAlias, bindparam, func, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from kozyr.store.engines.prepared import PreparedQuery
from kozyr.store.log import tables
from kozyr.store.log.changes import COMPANIONS, Change, Row, entry_row
from kozyr.store.log.entries import archived_version

_ENTRY_COLUMNS = tables.entries.c.keys()


def _unnested(table: Table, columns: Sequence[str]) -> TableValuedAlias:
    arrays = (
        bindparam(
            f"{table.name}_{name}",
            type_=ARRAY(table.c.get(name, tables.entries.c.match_id).type, dimensions=1),
        )
        for name in columns
    )
    return func.unnest(*arrays).table_valued(*columns, with_ordinality="place").render_derived()


def _statements() -> tuple[PreparedQuery, PreparedQuery]:
    given = _unnested(tables.entries, _ENTRY_COLUMNS)
    # The primary key no longer guards the versions that the archive has taken.
    new = (
        select(*(given.c[name] for name in _ENTRY_COLUMNS))
        .where(given.c.version > archived_version(given.c.match_id))
        .order_by(given.c.match_id)  # nodes that take their rows in the same order cannot deadlock
    )
    entries_alone = (
        insert(tables.entries)
        .from_select(_ENTRY_COLUMNS, new)
        .on_conflict_do_nothing()
        .returning(tables.entries.c.match_id)
    )
    won = entries_alone.cte("won")
    everything = select(won.c.match_id)
    for table, columns, _, merge in COMPANIONS:
        given = _unnested(table, columns)
        stored = [name for name in columns if name in table.c]
        of_winners = (
            select(*(given.c[name] for name in stored))
            .where(given.c.match_id.in_(select(won.c.match_id)))
            .order_by(given.c.place)
        )
        written = merge(insert(table).from_select(stored, of_winners))
        everything = everything.add_cte(written.cte(f"new_{table.name}"))
    return PreparedQuery(entries_alone), PreparedQuery(everything)


_ENTRIES_ALONE, _EVERYTHING = _statements()


def _arrays(table: Table, columns: Sequence[str], rows: Sequence[Row]) -> dict[str, Any]:
    values = zip(*rows, strict=True) if rows else [()] * len(columns)
    return {f"{table.name}_{name}": array for name, array in zip(columns, values, strict=True)}


def append_statement(changes: Sequence[Change]) -> tuple[PreparedQuery, dict[str, Any]]:
    """The statement gives the ids of the winners."""
    listed = [change for change in changes if change.listing is not None]
    moves = [change for change in changes if change.listing is None]
    arrays = _arrays(tables.entries, _ENTRY_COLUMNS, list(map(entry_row, listed + moves)))
    # `unnest` fills a short array up with nulls, which asyncpg is slow to send.
    for name, array in arrays.items():
        if array[len(listed) :].count(None) == len(moves):
            arrays[name] = array[: len(listed)]
    if not listed:
        return _ENTRIES_ALONE, arrays
    for companion in COMPANIONS:
        arrays |= _arrays(companion.table, companion.columns, companion.rows_of(listed))
    return _EVERYTHING, arrays
