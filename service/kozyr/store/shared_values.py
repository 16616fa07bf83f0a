"""Single values, and the public signing keys, that all nodes share."""

import secrets
from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from kozyr.store.log.changes import upsert
from kozyr.store.log.tables import shared_values, signing_keys


def shared_value(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(
        select(shared_values.c.value).where(shared_values.c.name == name)
    )
    return value


def shared_values_of(connection: Connection, names: Collection[str]) -> dict[str, str]:
    """Empty for one that is not set."""
    query = select(shared_values).where(shared_values.c.name.in_(names))
    return dict.fromkeys(names, "") | {row.name: row.value for row in connection.execute(query)}


def set_shared_value(connection: Connection, name: str, value: str) -> None:
    insert = upsert(connection, shared_values).values(name=name, value=value)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def public_keys(connection: Connection) -> dict[str, bytes]:
    """By key id, oldest first."""
    query = select(signing_keys.c.key_id, signing_keys.c.public_key).order_by(
        signing_keys.c.added_at
    )
    return {row.key_id: row.public_key for row in connection.execute(query)}


def add_public_keys(connection: Connection, keys: Mapping[str, bytes], now: int) -> None:
    for age, (key_id, key) in enumerate(keys.items()):
        insert = upsert(connection, signing_keys).values(
            key_id=key_id, public_key=key, added_at=now + age
        )
        connection.execute(insert.on_conflict_do_nothing())


def agreed_value(connection: Connection, name: str, proposal: str) -> str:
    """Of several nodes that propose a value, the first wins."""
    insert = upsert(connection, shared_values).values(name=name, value=proposal)
    connection.execute(insert.on_conflict_do_nothing())
    return shared_value(connection, name) or proposal


def cluster_id(connection: Connection) -> str:
    """It names the deployment, and stays the same through a restore."""
    return shared_value(connection, "cluster_id") or agreed_value(
        connection, "cluster_id", secrets.token_hex(8)
    )
