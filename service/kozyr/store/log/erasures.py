"""Erased players, who are known only by a hash of their id."""

from collections.abc import Collection
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, select

from kozyr.store.log.tables import erasures


class Erasure(NamedTuple):
    id_hash: bytes
    erased_at: int
    tenant: str
    pseudonym: str
    revoked_until: int | None
    is_done: bool


Erasures = dict[str, list[Erasure]]  # by player, oldest first


def id_hash(tenant: str, player: str) -> bytes:
    return sha256(f"{tenant}\0{player}".encode()).digest()[:16]


def erasures_of(connection: Connection, tenant: str, players: Collection[str]) -> Erasures:
    by_hash, found = {id_hash(tenant, player): player for player in players}, Erasures()
    query = select(erasures).where(erasures.c.id_hash.in_(by_hash)).order_by(erasures.c.erased_at)
    for row in connection.execute(query):
        found.setdefault(by_hash[row.id_hash], []).append(Erasure(*row))
    return found
