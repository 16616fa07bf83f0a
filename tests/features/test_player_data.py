"""No table can hold something about a player without saying so."""

from kozyr.features.player_data import PlayerData
from kozyr.store.log import tables as log_tables
from kozyr.store.log.tables import metadata


def test_every_table_outside_the_log_declares_each_column_that_names_a_player():
    of_the_log = list(vars(log_tables).values())
    tables = [t for t in metadata.tables.values() if not any(t is own for own in of_the_log)]
    assert len(tables) > 10
    for table in tables:
        declared = table.info[PlayerData]
        assert {"player_id", "reported_id"} & set(table.c.keys()) <= set(declared.columns), table
        assert {*declared.columns} <= set(table.c.keys()), table
        assert not declared.columns or "tenant" in table.c, table
