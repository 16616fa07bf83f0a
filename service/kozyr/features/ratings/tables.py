"""Statistics, ratings and history: what is folded from the feed."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    and_,
    bindparam,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    tuple_,
    update,
)
from sqlalchemy.schema import SchemaItem

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.store.horizons import exists_for_row, horizon
from kozyr.store.locks import put
from kozyr.store.log.expiry import expired_up_to
from kozyr.store.log.tables import matches, partial_index
from kozyr.store.shared_values import set_shared_value, shared_value

RANKED = text("rated > 0")
PROVISIONAL_MATCHES = 5


def _standings_table(name: str, *more: SchemaItem) -> Table:
    return feature_table(
        name,
        PlayerData(
            ["player_id"], kept_because="it gets a pseudonym, since others' ratings need it"
        ),
        Column("tenant", Text, primary_key=True),
        Column("player_id", Text, primary_key=True),
        Column("game", Text, primary_key=True),  # a `Ladder.key`
        *(Column(count, Integer, nullable=False) for count in ("played", "won", "lost", "rated")),
        Column("mu", BigInteger, nullable=False),
        Column("sigma", BigInteger, nullable=False),
        Column("rank_key", BigInteger, nullable=False),  # the best player has the lowest
        Column("rated_won", Integer, nullable=False, server_default="0"),
        Column("rated_lost", Integer, nullable=False, server_default="0"),
        *more,
    )


# A projection of the feed. Ratings are in millionths, so that taking one back is exact.
standings = _standings_table(
    "standings",
    partial_index("standings_by_rank", "tenant", "game", "rank_key", "player_id", where=RANKED),
)
Place = tuple[int, str]  # on a leaderboard
PLACE = standings.c.rank_key, standings.c.player_id
IS_LINE = and_(RANKED, ~standings.c.player_id.startswith(PSEUDONYM))
IS_ESTABLISHED = standings.c.rated >= PROVISIONAL_MATCHES

# See ranks.py. Each counts the lines after the mark before, up to its own place.
rank_marks = feature_table(
    "rank_marks",
    PlayerData(kept_because="`rename` takes away a mark that has an erased player's id"),
    Column("tenant", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rank_key", BigInteger, primary_key=True),
    Column("after_id", Text, primary_key=True),
    Column("lines", Integer, nullable=False),
    Column("established", Integer, nullable=False),
)
MARK_PLACE = rank_marks.c.rank_key, rank_marks.c.after_id

# What the events that have expired add up to. A rebuild begins with this.
expired_standings = _standings_table("expired_standings")

# Also a projection of the feed. `position` is that of the event that ended the match.
history = feature_table(
    "history",
    PlayerData(["player_id"], kept_because="it gets a pseudonym, since others' ratings need it"),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("match_id", LargeBinary, nullable=False),
    Column("mu_before", BigInteger),
    Column("sigma_before", BigInteger),
    Column("mu_after", BigInteger),
    Column("sigma_after", BigInteger),
    Column("counted", LargeBinary),  # a `Counted`
    # For a win that makes the next one over the same players earn less: their ids, a line each.
    Column("ended_at", BigInteger),
    Column("beaten", Text),
    Index("history_by_match", "match_id"),
    partial_index(
        "history_of_wins", "tenant", "player_id", "ended_at", where=text("beaten IS NOT NULL")
    ),
    sqlite_with_rowid=False,
)

UNIT = 1_000_000


class Skill(NamedTuple):
    """In millionths."""

    mu: int = 25 * UNIT
    sigma: int = 25 * UNIT // 3

    @property
    def value(self) -> int:
        return self.mu - 3 * self.sigma


class Standing(NamedTuple):
    played: int = 0
    won: int = 0
    lost: int = 0
    rated: int = 0
    mu: int = Skill().mu
    sigma: int = Skill().sigma
    rated_won: int = 0
    rated_lost: int = 0

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Played(NamedTuple):
    """One match of one player's history. The ratings are None if it moved none."""

    player_id: str
    position: int
    match_id: bytes
    mu_before: int | None = None
    sigma_before: int | None = None
    mu_after: int | None = None
    sigma_after: int | None = None
    counted: bytes | None = None
    ended_at: int | None = None
    beaten: str | None = None

    @property
    def change(self) -> tuple[Skill, Skill] | None:
        if self.mu_before is None:
            return None
        return Skill._make(self[3:5]), Skill._make(self[5:7])

    def with_change(self, before: Skill, after: Skill | None) -> "Played":
        return (
            Played(self.player_id, self.position, self.match_id, *before, *after)
            if after is not None
            else self
        )


class Ladder(NamedTuple):
    """A set of ratings that are compared with each other."""

    game: str
    season: str = ""
    pool: str = ""

    @property
    def key(self) -> str:
        return "\n".join(self).rstrip("\n")  # none of them may hold a line break


Standings = dict[tuple[str, str], Standing]  # by player and `Ladder.key`

_STANDING = [standings.c[name] for name in Standing._fields]
_PLAYED = [history.c[name] for name in Played._fields]


def standings_of(
    connection: Connection, tenant: str, players: Collection[str], table: Table = standings
) -> Standings:
    query = select(*(table.c[name] for name in ("player_id", "game", *Standing._fields)))
    rows = connection.execute(query.where(table.c.tenant == tenant, table.c.player_id.in_(players)))
    return {(player, game): Standing(*rest) for player, game, *rest in rows}


def save_standings(
    connection: Connection,
    tenant: str,
    changed: Mapping[tuple[str, str], Standing],
    table: Table = standings,
) -> None:
    rows = [
        {"tenant": tenant, "player_id": player, "game": game, "rank_key": -standing.skill.value}
        | standing._asdict()
        for (player, game), standing in changed.items()
    ]
    if table is standings and rows and _has_marks(connection, tenant):
        before = standings_of(connection, tenant, {player for player, _ in changed})
        _count_lines(connection, tenant, {k: v for k, v in before.items() if k in changed}, -1)
        _count_lines(connection, tenant, changed, 1)
    put(connection, table, rows)


def _has_marks(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(rank_marks.c.tenant == tenant))))


_OF_LADDER = rank_marks.c.tenant == bindparam("whose"), rank_marks.c.game == bindparam("ladder")
_NEXT_MARK = (
    select(*MARK_PLACE)
    .where(
        *_OF_LADDER,
        tuple_(*MARK_PLACE)
        >= tuple_(bindparam("key", type_=BigInteger), bindparam("id", type_=Text)),
    )
    .order_by(*MARK_PLACE)
    .limit(1)
    .correlate(None)
)
_ADD_TO_MARK = (
    update(rank_marks)
    .where(*_OF_LADDER, tuple_(*MARK_PLACE) == _NEXT_MARK.scalar_subquery())
    .values(
        lines=rank_marks.c.lines + bindparam("more"),
        established=rank_marks.c.established + bindparam("more_established"),
    )
)


def _count_lines(
    connection: Connection, tenant: str, lines: Mapping[tuple[str, str], Standing], sign: int
) -> None:
    changes = [
        {
            "whose": tenant,
            "ladder": ladder,
            "key": -standing.skill.value,
            "id": player,
            "more": sign,
        }
        | {"more_established": sign * (standing.rated >= PROVISIONAL_MATCHES)}
        for (player, ladder), standing in lines.items()
        if standing.rated and not player.startswith(PSEUDONYM)
    ]
    if changes:
        connection.execute(_ADD_TO_MARK, changes)


def _unmark(connection: Connection, tenant: str, player: str) -> None:
    """Their lines are no longer counted, and the next mark takes over from one that names them."""
    _count_lines(connection, tenant, standings_of(connection, tenant, [player]), -1)
    named = delete(rank_marks).filter_by(tenant=tenant, after_id=player).returning(rank_marks)
    for mark in connection.execute(named).all():
        place = {"whose": tenant, "ladder": mark.game, "key": mark.rank_key, "id": player}
        counts = {"more": mark.lines, "more_established": mark.established}
        connection.execute(_ADD_TO_MARK, place | counts)


def save_history(connection: Connection, tenant: str, played: Sequence[Played]) -> None:
    put(connection, history, [{"tenant": tenant} | row._asdict() for row in played])


def played_in(connection: Connection, tenant: str, keys: Collection[bytes]) -> list[Played]:
    query = select(*_PLAYED).where(history.c.tenant == tenant, history.c.match_id.in_(keys))
    return [Played(*row) for row in connection.execute(query)]


def strike_out(connection: Connection, tenant: str, key: bytes) -> int | None:
    """Clears what a voided match did to ratings. Gives its position, if it did anything."""
    own = update(history).where(
        history.c.tenant == tenant, history.c.match_id == key, history.c.mu_before.is_not(None)
    )
    cleared = dict.fromkeys(("mu_before", "sigma_before", "mu_after", "sigma_after", "beaten"))
    positions = connection.scalars(own.values(cleared).returning(history.c.position)).all()
    return min(positions, default=None)


class Changes(NamedTuple):
    """The sum of a player's rated matches that counted alike."""

    player_id: str
    game: str
    counted: bytes | None
    matches: int
    mu: int
    sigma: int


def changes_after(
    connection: Connection, tenant: str, players: Collection[str], after: int, until: int
) -> list[Changes]:
    row = history.c
    alike = row.player_id, matches.c.game, row.counted
    sums = func.sum(row.mu_after - row.mu_before), func.sum(row.sigma_after - row.sigma_before)
    query = (
        select(*alike, func.count(), *(cast(each, BigInteger) for each in sums))
        .join_from(history, matches, row.match_id == matches.c.match_id)
        .where(row.tenant == tenant, row.player_id.in_(players), row.mu_before.is_not(None))
        .where(row.position.between(after + 1, until))
    )
    return [Changes(*found) for found in connection.execute(query.group_by(*alike))]


def wins_since(
    connection: Connection, tenant: str, players: Collection[str], since: int, before_position: int
) -> list[Played]:
    query = select(*_PLAYED).where(
        history.c.tenant == tenant,
        history.c.player_id.in_(players),
        history.c.beaten.is_not(None),
        history.c.ended_at > since,
        history.c.position < before_position,  # a rebuild finds the later ones still there
    )
    return [Played(*row) for row in connection.execute(query)]


def history_of(
    connection: Connection,
    tenant: str,
    player: str,
    game: str,
    size: int,
    before: int | None,
    match_id: str = "",
) -> tuple[list[tuple[Played, bytes]], int | None]:
    """Each with its match's summary, the last to end first. And where the next page begins."""
    row = history.c
    walk = select(row.position).where(row.tenant == tenant, row.player_id == player)
    if match_id:
        walk = walk.where(row.match_id == bytes.fromhex(match_id))
    if before is not None:
        walk = walk.where(row.position < before)
    walk, last = walk.order_by(row.position.desc()), None
    is_listed = matches.c.match_id == row.match_id
    summary = select(matches.c.summary).where(is_listed).scalar_subquery()
    query = walk.with_only_columns(summary, *_PLAYED)
    if game:
        (last,) = horizon(connection, walk) or [None]
        query = query.where(
            exists_for_row(is_listed, matches.c.game == game), row.position >= (last or 0)
        )
    rows = connection.execute(query.limit(size + 1)).all()
    found = [(Played(*rest), stored) for stored, *rest in rows[:size] if stored]
    return found, rows[size - 1].position if len(rows) > size else last


def folded_up_to(connection: Connection, tenant: str) -> int:
    return int(shared_value(connection, f"standings:{tenant}") or 0)


def set_folded_up_to(connection: Connection, tenant: str, position: int) -> None:
    set_shared_value(connection, f"standings:{tenant}", str(position))


def start_over(connection: Connection, tenant: str) -> None:
    """History is left to be overwritten, so that it stays readable meanwhile."""
    for table in (standings, rank_marks):
        connection.execute(delete(table).where(table.c.tenant == tenant))
    expired = select(expired_standings).where(expired_standings.c.tenant == tenant)
    connection.execute(insert(standings).from_select(expired_standings.c.keys(), expired))
    set_folded_up_to(connection, tenant, position := expired_up_to(connection, tenant))
    set_shared_value(connection, f"rerating:{tenant}", str(position))


def rename(connection: Connection, tenant: str, player: str, pseudonym: str) -> None:
    """Only in the feed's turn."""
    own = select(history.c.match_id).where(
        history.c.tenant == tenant, history.c.player_id == player
    )
    wins = select(*_PLAYED).where(history.c.match_id.in_(own), history.c.beaten.is_not(None))
    renamed = [
        row._replace(beaten="\n".join(pseudonym if name == player else name for name in losers))
        for row in map(Played._make, connection.execute(wins).all())
        if player in (losers := (row.beaten or "").split("\n"))
    ]
    save_history(connection, tenant, renamed)
    _unmark(connection, tenant, player)
    for table in (standings, expired_standings, history):
        theirs = update(table).where(table.c.tenant == tenant, table.c.player_id == player)
        connection.execute(theirs.values(player_id=pseudonym))
