"""The lines of a leaderboard: from a place on, above a player, or of some players alone."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, select, tuple_

from kozyr.features.accounts.tables import unlisted_in
from kozyr.features.ratings.tables import (
    IS_ESTABLISHED,
    PLACE,
    RANKED,
    Ladder,
    Place,
    Standing,
    standings,
)
from kozyr.store.horizons import horizon


class Line(NamedTuple):
    player: str
    standing: Standing

    @property
    def place(self) -> Place:
        return -self.standing.skill.value, self.player


class Leaderboard:
    def __init__(self, tenant: str, ladder: Ladder, established: bool) -> None:
        own = standings.c.tenant == tenant, standings.c.game == ladder.key
        self._walk = select(*PLACE).where(*own, RANKED)
        self._is_listed = ~unlisted_in(standings), *([IS_ESTABLISHED] if established else [])

    def page(
        self, connection: Connection, size: int, after: Place | None
    ) -> tuple[list[Line], Place | None]:
        """And where the next page begins."""
        walk = self._walk.where(*([tuple_(*PLACE) > after] if after else [])).order_by(*PLACE)
        if last := horizon(connection, walk):
            walk = walk.where(tuple_(*PLACE) <= last)
        lines = self._lines(connection, walk.limit(size + 1))
        return lines[:size], lines[size - 1].place if len(lines) > size else last

    def above(self, connection: Connection, size: int, place: Place) -> list[Line]:
        walk = self._walk.where(tuple_(*PLACE) < place).order_by(*(each.desc() for each in PLACE))
        if first := horizon(connection, walk):
            walk = walk.where(tuple_(*PLACE) >= first)
        return self._lines(connection, walk.limit(size))[::-1]

    def of(self, connection: Connection, players: Collection[str]) -> list[Line]:
        """Sorted here, since the database might walk the whole leaderboard to do that."""
        theirs = self._walk.where(standings.c.player_id.in_(players))
        return sorted(self._lines(connection, theirs), key=lambda line: line.place)

    def _lines(self, connection: Connection, walk: Select[*tuple[Any, ...]]) -> list[Line]:
        query = walk.add_columns(*standings.c[Standing._fields]).where(*self._is_listed)
        return [Line(player, Standing(*rest)) for _, player, *rest in connection.execute(query)]
