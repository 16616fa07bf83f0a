"""Statistics, ratings and history: what is folded from the feed."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    LargeBinary,
    Text,
    bindparam,
    delete,
    select,
    text,
    tuple_,
)

from kozyr.features.accounts.tables import unlisted_in
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.locks import put
from kozyr.store.log.tables import matches, partial_index
from kozyr.store.shared_values import set_shared_value, shared_value

RANKED = text("rated > 0")

# A projection of the feed. Ratings are in millionths, so that taking one back is exact.
standings = feature_table(
    "standings",
    PlayerData(["player_id"], kept_because="it follows from the feed, and is hidden"),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),  # a `Ladder.key`
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("mu", BigInteger, nullable=False),
    Column("sigma", BigInteger, nullable=False),
    Column("rank_key", BigInteger, nullable=False),  # the best player has the lowest
    Column("rated_won", Integer, nullable=False, server_default="0"),
    Column("rated_lost", Integer, nullable=False, server_default="0"),
    partial_index("standings_by_rank", "tenant", "game", "rank_key", "player_id", where=RANKED),
)

# Also a projection of the feed. `position` is that of the event that ended the match.
history = feature_table(
    "history",
    PlayerData(["player_id"], kept_because="it follows from the feed, and is hidden"),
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
_OF_PLAYERS = select(standings.c.player_id, standings.c.game, *_STANDING).where(
    standings.c.tenant == bindparam("tenant"),
    standings.c.player_id.in_(bindparam("players", expanding=True)),
)


def standings_of(connection: Connection, tenant: str, players: Collection[str]) -> Standings:
    rows = connection.execute(_OF_PLAYERS, {"tenant": tenant, "players": list(players)})
    return {(player, game): Standing(*rest) for player, game, *rest in rows}


def save_standings(
    connection: Connection, tenant: str, changed: Mapping[tuple[str, str], Standing]
) -> None:
    rows = [
        {"tenant": tenant, "player_id": player, "game": game, "rank_key": -standing.skill.value}
        | standing._asdict()
        for (player, game), standing in changed.items()
    ]
    put(connection, standings, rows)


def leaderboard(
    connection: Connection,
    tenant: str,
    ladder: Ladder,
    least_rated: int,
    limit: int,
    after: tuple[int, str] | None,
) -> list[tuple[str, Standing]]:
    """`after` is a rating's value and its player."""
    order = standings.c.rank_key, standings.c.player_id
    query = select(standings.c.player_id, *_STANDING).where(
        standings.c.tenant == tenant,
        standings.c.game == ladder.key,
        RANKED,
        standings.c.rated >= least_rated,
        ~unlisted_in(standings),
    )
    if after is not None:
        query = query.where(tuple_(*order) > (-after[0], after[1]))
    rows = connection.execute(query.order_by(*order).limit(limit))
    return [(player, Standing(*rest)) for player, *rest in rows]


def save_history(connection: Connection, tenant: str, played: Sequence[Played]) -> None:
    put(connection, history, [{"tenant": tenant} | row._asdict() for row in played])


def played_in(connection: Connection, tenant: str, player: str, match_id: bytes) -> Played | None:
    query = select(*_PLAYED).where(
        history.c.tenant == tenant, history.c.player_id == player, history.c.match_id == match_id
    )
    row = connection.execute(query.order_by(history.c.position.desc()).limit(1)).first()
    return Played(*row) if row else None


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
    limit: int,
    before: int | None,
    match_id: str = "",
) -> list[tuple[Played, bytes]]:
    """Each with its match's summary, the last to end first."""
    query = (
        select(matches.c.summary, *_PLAYED)
        .join_from(history, matches, history.c.match_id == matches.c.match_id)
        .where(history.c.tenant == tenant, history.c.player_id == player)
    )
    if game:
        query = query.where(matches.c.game == game)
    if match_id:
        query = query.where(history.c.match_id == bytes.fromhex(match_id))
    if before is not None:
        query = query.where(history.c.position < before)
    rows = connection.execute(query.order_by(history.c.position.desc()).limit(limit))
    return [(Played(*rest), summary) for summary, *rest in rows]


def folded_up_to(connection: Connection, tenant: str) -> int:
    return int(shared_value(connection, f"standings:{tenant}") or 0)


def set_folded_up_to(connection: Connection, tenant: str, position: int) -> None:
    set_shared_value(connection, f"standings:{tenant}", str(position))


def start_over(connection: Connection, tenant: str) -> None:
    """History is left to be overwritten, so that it stays readable meanwhile."""
    connection.execute(delete(standings).where(standings.c.tenant == tenant))
    set_folded_up_to(connection, tenant, 0)
