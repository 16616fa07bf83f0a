"""The journal's table."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, select, tuple_

from kozyr.store.log.changes import upsert
from kozyr.store.log.expiry import is_on_hold
from kozyr.store.log.tables import incidents, tags

EVERY_MATCH = b""  # in place of a match's id


class IncidentRow(NamedTuple):
    match_id: bytes
    time: int
    serial: int
    player_id: str
    dropped: int = 0
    payload: bytes = b""
    secret: bytes | None = None


def tags_among(connection: Connection, keys: Collection[bytes]) -> set[tuple[str, bytes, str]]:
    """Each as a tenant, a match and a tag that it has or once had."""
    query = select(tags.c.tenant, tags.c.match_id, tags.c.tag).where(tags.c.match_id.in_(keys))
    return {(tenant, key, tag) for tenant, key, tag in connection.execute(query)}


def add(connection: Connection, rows: Sequence[IncidentRow], most: int) -> None:
    """Of one player in one match, the latest `most` stay, behind a row that counts the rest."""
    if not rows:
        return
    _insert(connection, rows)
    whose = incidents.c.match_id, incidents.c.player_id
    crowded = (
        select(*whose)
        .where(incidents.c.match_id.in_({row.match_id for row in rows}))
        .group_by(*whose)
        .having(func.count() > most + 1)
    )
    for key, player in connection.execute(crowded).all():
        _trim(connection, key, player, most)


def _insert(connection: Connection, rows: Sequence[IncidentRow]) -> None:
    """A batch whose answer was lost is written again."""
    insert = upsert(connection, incidents).on_conflict_do_nothing()
    connection.execute(insert, [row._asdict() for row in rows])


def _trim(connection: Connection, key: bytes, player: str, most: int) -> None:
    own = incidents.c.match_id == key, incidents.c.player_id == player
    place = incidents.c.time, incidents.c.serial
    surplus = select(*place).where(*own).order_by(*(each.desc() for each in place)).offset(most)
    gone = connection.execute(
        delete(incidents)
        .where(*own, tuple_(*place).in_(surplus))
        .returning(*place, incidents.c.dropped)
    ).all()
    if gone:  # else another node has trimmed them
        time, serial, _ = max(gone)
        count = min(sum(dropped or 1 for *_, dropped in gone), 2**31 - 1)
        _insert(connection, [IncidentRow(key, time, serial, player, count)])


def of_match(connection: Connection, key: bytes, since: int, until: int) -> list[IncidentRow]:
    """With the rows about every match that fall in this period."""
    general = (incidents.c.match_id == EVERY_MATCH) & incidents.c.time.between(since, until)
    query = select(incidents).where((incidents.c.match_id == key) | general)
    return [IncidentRow(*row) for row in connection.execute(query)]


def of_players(connection: Connection, key: bytes, players: Collection[str]) -> list[IncidentRow]:
    query = select(incidents).where(incidents.c.match_id == key, incidents.c.player_id.in_(players))
    return [IncidentRow(*row) for row in connection.execute(query)]


def forget_before(connection: Connection, time: int, *which: ColumnElement[bool]) -> None:
    is_old = incidents.c.time < time, ~is_on_hold(incidents.c.match_id)
    connection.execute(delete(incidents).where(*is_old, *which))
