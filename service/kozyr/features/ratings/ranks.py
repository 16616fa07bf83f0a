"""A player's line on a leaderboard, without counting everybody above them.

A mark stands at about every 500th line, and says how many lines lie between it and the mark
before. A rank is the sum of the marks above, and a count of the lines since the last of those. That
is right for any set of marks, so they are set only where a count has turned out to be long.
"""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Text,
    bindparam,
    delete,
    desc,
    exists,
    func,
    select,
    tuple_,
    update,
)

from kozyr.features.accounts.tables import IS_ERASED, IS_SUSPENDED, players
from kozyr.features.host import Host
from kozyr.features.ratings.tables import (
    IS_ESTABLISHED,
    IS_LINE,
    MARK_PLACE,
    PLACE,
    PROVISIONAL_MATCHES,
    Ladder,
    Place,
    rank_marks,
    standings,
)
from kozyr.runtime.deployment.release import RANK_MARKS
from kozyr.store.horizons import exists_for_row
from kozyr.store.locks import Lock, put, take_lock

SPACING = 500  # lines
MARKS_AT_ONCE = 20
_TOP: Place = -(2**62), ""
_NO_LIMIT = 2**31 - 1

# These are built once, since building them takes longer than running them.
_TENANT, _LADDER = bindparam("tenant", type_=Text), bindparam("ladder", type_=Text)
_OWN = tuple_(bindparam("key", type_=BigInteger), bindparam("player", type_=Text))
_AFTER = tuple_(bindparam("after_key", type_=BigInteger), bindparam("after_player", type_=Text))
_MARKS = rank_marks.c.tenant == _TENANT, rank_marks.c.game == _LADDER
_LINES = standings.c.tenant == _TENANT, standings.c.game == _LADDER, IS_LINE
_LAST = (
    select(*MARK_PLACE).where(*_MARKS, tuple_(*MARK_PLACE) < _OWN).order_by(*map(desc, MARK_PLACE))
)
_NEXT = select(rank_marks.c.lines).where(*_MARKS, tuple_(*MARK_PLACE) >= _OWN).order_by(*MARK_PLACE)
_NEAREST_MARKS = select(
    *(_LAST.with_only_columns(each).limit(1).scalar_subquery() for each in MARK_PLACE),
    _NEXT.limit(1).scalar_subquery(),
)


@cache
def _counting(established: bool) -> Select[*tuple[Any, ...]]:
    """The lines up to the last mark, those since then, and those of either that are not listed."""
    marked = select(func.sum(rank_marks.c.established if established else rank_marks.c.lines))
    least = PROVISIONAL_MATCHES if established else 1
    # With a condition in place of the limit, Postgres would walk on through all equal ratings.
    stretch = select(*PLACE, standings.c.rated).where(*_LINES, tuple_(*PLACE) > _AFTER)
    line = stretch.order_by(*PLACE).limit(bindparam("most")).subquery().c
    since = select(func.count()).where(
        tuple_(line.rank_key, line.player_id) < _OWN, line.rated >= least
    )
    theirs = standings.c.player_id == players.c.player_id, standings.c.rated >= least
    is_above = exists_for_row(*_LINES, *theirs, tuple_(*PLACE) < _OWN)
    unlisted = select(func.count()).where(players.c.tenant == _TENANT, is_above)
    parts = (
        marked.where(*_MARKS, tuple_(*MARK_PLACE) <= _AFTER),
        since,
        unlisted.where(IS_SUSPENDED),
        unlisted.where(IS_ERASED, ~players.c.suspended),
    )
    return select(*(part.scalar_subquery() for part in parts))


class Stretch(NamedTuple):
    """The lines after a place, which have too few marks."""

    tenant: str
    ladder: Ladder
    after: Place


class Ranks:
    def __init__(self, host: Host) -> None:
        self._store = host.store
        self._deployment = host.matches.deployment
        self._long: set[Stretch] = set()

    def of(
        self, connection: Connection, tenant: str, ladder: Ladder, place: Place, established: bool
    ) -> int:
        """With `established`, among those who are not provisional."""
        own = {"tenant": tenant, "ladder": ladder.key, "key": place[0], "player": place[1]}
        *mark, most = connection.execute(_NEAREST_MARKS, own).one()
        after = _TOP if mark[0] is None else (mark[0], mark[1])
        own |= {"after_key": after[0], "after_player": after[1], "most": most or _NO_LIMIT}
        counts = connection.execute(_counting(established), own).one()
        before_mark, since_mark, *hidden = (int(count or 0) for count in counts)
        if since_mark > 2 * SPACING:
            self._long.add(Stretch(tenant, ladder, after))
        return 1 + before_mark + since_mark - sum(hidden)

    async def set_marks(self, now: int) -> None:
        while self._long and self._deployment.level >= RANK_MARKS:  # older nodes keep no marks up
            stretch: Stretch | None = self._long.pop()
            while stretch is not None:
                stretch = await self._store.write(_mark, stretch)


def _marks_of(tenant: str, ladder: Ladder) -> ColumnElement[bool]:
    return (rank_marks.c.tenant == tenant) & (rank_marks.c.game == ladder.key)


def _lines_of(tenant: str, ladder: Ladder) -> ColumnElement[bool]:
    return (standings.c.tenant == tenant) & (standings.c.game == ladder.key) & IS_LINE


def _mark(connection: Connection, stretch: Stretch) -> Stretch | None:
    """Gives what is left of the stretch."""
    take_lock(connection, Lock.FEED)
    tenant, ladder, after = stretch
    marks = _marks_of(tenant, ladder)
    if after != _TOP and not connection.scalar(
        select(exists().where(marks, tuple_(*MARK_PLACE) == after))
    ):
        return None  # a rebuild has taken it away
    following = select(*MARK_PLACE).where(marks, tuple_(*MARK_PLACE) > after).order_by(*MARK_PLACE)
    end = connection.execute(following.limit(1)).first()
    query = select(*PLACE, IS_ESTABLISHED).where(_lines_of(tenant, ladder), tuple_(*PLACE) > after)
    if end is not None:
        query = query.where(tuple_(*PLACE) < tuple(end))
    lines = connection.execute(query.order_by(*PLACE).limit(SPACING * MARKS_AT_ONCE)).all()
    new = [
        {
            "tenant": tenant,
            "game": ladder.key,
            "rank_key": lines[at - 1].rank_key,
            "after_id": lines[at - 1].player_id,
            "lines": SPACING,
            "established": sum(line[2] for line in lines[at - SPACING : at]),
        }
        for at in range(SPACING, len(lines) + 1, SPACING)
    ]
    put(connection, rank_marks, new)
    if end is not None:
        rest = {
            name: rank_marks.c[name] - sum(each[name] for each in new)
            for name in ("lines", "established")
        }
        connection.execute(
            update(rank_marks).where(marks, tuple_(*MARK_PLACE) == tuple(end)).values(rest)
        )
    connection.execute(delete(rank_marks).where(marks, rank_marks.c.lines == 0))
    if len(new) < MARKS_AT_ONCE:
        return None
    return stretch._replace(after=(lines[-1].rank_key, lines[-1].player_id))
