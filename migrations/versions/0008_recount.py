"""An index of when nodes last served, and the right counts in the standings.

Release 0.1.0 did not count rated wins and losses. While it served beside 0.2.0, it also took a
voided match back by its own rules, and from the wrong season or pool. So the counts are taken again
from the history, for a few players at a time, while nodes go on folding the feed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

from kozyr.features.feed.events import VOIDED
from kozyr.features.feed.tables import events_after
from kozyr.features.ratings.first_rules import verdicts
from kozyr.features.ratings.ledger import LEAST_SIGMA
from kozyr.features.ratings.tables import Ladder, Skill, folded_up_to
from kozyr.games.wire import game_named_in
from kozyr.store.locks import Lock, take_lock
from kozyr.store.migrating.steps import Index, Steps
from kozyr.store.shared_values import shared_value
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Match
from kozyr.v1.player_service_pb2 import Counted

revision = "0008"
down_revision = "0007"

PLAYERS, PAGE = 100, 1000
COUNTS, SKILL = ("played", "won", "lost", "rated", "rated_won", "rated_lost"), ("mu", "sigma")

_NEXT_TENANT = sa.text("SELECT min(tenant) FROM standings WHERE tenant > :tenant")
_NEXT_PLAYERS = sa.text(
    "SELECT DISTINCT player_id FROM standings WHERE tenant = :tenant AND player_id > :after"
    " ORDER BY player_id LIMIT :limit"
)
_STANDINGS = sa.text(
    f"SELECT player_id, game, {', '.join(COUNTS + SKILL)} FROM standings"
    " WHERE tenant = :tenant AND player_id BETWEEN :first AND :last"
)
_HISTORY = sa.text(
    "SELECT player_id, position, counted, mu_after - mu_before AS mu,"
    " sigma_after - sigma_before AS sigma,"
    " (SELECT summary FROM matches WHERE matches.match_id = history.match_id) AS summary"
    " FROM history WHERE tenant = :tenant AND player_id = :player"
    " AND position > :after AND position <= :folded ORDER BY position LIMIT :limit"
)
_OUTBOX = sa.text("SELECT payload FROM outbox WHERE tenant = :tenant")
_OWN_ROW = "tenant = :tenant AND player_id = :player AND game = :ladder"
_ADD = sa.text(
    f"UPDATE standings SET {', '.join(f'{name} = {name} + :{name}' for name in COUNTS + SKILL)},"
    f" rank_key = rank_key - :value WHERE {_OWN_ROW}"
)
_DELETE = sa.text(f"DELETE FROM standings WHERE {_OWN_ROW} AND played = 0")


class Corrections(NamedTuple):
    last_player: str
    differences: list[dict[str, Any]]
    needless: list[dict[str, Any]]  # rows of ladders on which their player has never played


async def prepare(steps: Steps) -> None:
    await steps.build_index(Index("uptime_by_end", "uptime", "ended_at"))
    # Only a database that 0.1.0 has used has this value.
    if await steps.database.read(partial(shared_value, name="journal_since")) is not None:
        steps.tell("Counting each player's results again.")
        tenant = ""
        while tenant := await steps.database.read(partial(_tenant_after, tenant=tenant)):
            await _recount(steps, tenant)


def upgrade() -> None:
    op.create_index("uptime_by_end", "uptime", ["ended_at"], if_not_exists=True)


def _tenant_after(connection: sa.Connection, tenant: str) -> str:
    return connection.scalar(_NEXT_TENANT, {"tenant": tenant}) or ""


async def _recount(steps: Steps, tenant: str) -> None:
    """Players are compared again after a correction, in case a rebuild has run in between."""
    after = ""
    while found := await steps.database.write(partial(_compare, tenant=tenant, after=after)):
        if found.differences or found.needless:
            await steps.briefly(partial(_correct, found=found))
        else:
            after = found.last_player


def _compare(connection: sa.Connection, tenant: str, after: str) -> Corrections | None:
    """All of one moment. The differences still hold later, since nodes only add to the rows."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
    own = {"tenant": tenant}
    players = connection.scalars(_NEXT_PLAYERS, own | {"after": after, "limit": PLAYERS}).all()
    if not players:
        return None
    found, folded = Corrections(players[-1], [], []), folded_up_to(connection, tenant)
    pending = {e.match.match_id for e in _unfolded(connection, tenant) if e.type == VOIDED}
    totals = {each: _totals(connection, tenant, each, folded, pending) for each in players}
    span = {"first": players[0], "last": players[-1]}
    for row in connection.execute(_STANDINGS, own | span).all():
        if (ladders := totals[row.player_id]) is not None:
            key = own | {"player": row.player_id, "ladder": row.game}
            if any((difference := _difference(row, ladders.get(row.game, Counter()))).values()):
                found.differences.append(key | difference)
            if row.game not in ladders:
                found.needless.append(key)
    return found


def _unfolded(connection: sa.Connection, tenant: str) -> Iterator[FeedEvent]:
    """Events of the feed itself are unfolded only during a rebuild."""
    yield from map(FeedEvent.FromString, connection.scalars(_OUTBOX, {"tenant": tenant}).all())
    after = folded_up_to(connection, tenant)
    while page := events_after(connection, tenant, after, PAGE):
        yield from page
        after = int(page[-1].cursor)


def _totals(
    connection: sa.Connection, tenant: str, player: str, folded: int, pending_voids: set[str]
) -> dict[str, Counter[str]] | None:
    """By ladder. None if the match list lacks one of the matches, which takes a rebuild."""
    totals = defaultdict[str, Counter[str]](Counter)
    values = {"tenant": tenant, "player": player, "folded": folded, "after": 0, "limit": PAGE}
    while True:
        rows = connection.execute(_HISTORY, values).all()
        for row in rows:
            if row.summary is None:
                return None
            match = Match.FromString(row.summary)
            if (counted := _counted(row, match)) is not None:
                ladder = Ladder(game_named_in(match.settings.rules), counted.season, counted.pool)
                total = totals[ladder.key]
                if not match.voided or match.match_id in pending_voids:
                    total.update(played=1, won=counted.won, lost=counted.lost)
                    if row.mu is not None:
                        total.update(rated=1, rated_won=counted.won, rated_lost=counted.lost)
                        total.update(mu=row.mu, sigma=row.sigma)
        if len(rows) < PAGE:
            return totals
        values["after"] = rows[-1].position


def _counted(row: sa.Row[Any], match: Match) -> Counted | None:
    if row.counted:
        return Counted.FromString(row.counted)
    for seat, verdict in verdicts(match).items():
        if match.seats[seat].player_id == row.player_id:
            return Counted(won=verdict.won, lost=verdict.lost)
    return None


def _difference(row: sa.Row[Any], total: Counter[str]) -> dict[str, int]:
    difference = {name: total[name] - getattr(row, name) for name in COUNTS}
    change = Skill(0, 0)
    if difference["rated"]:  # a rating was taken back from the wrong ladder
        sigma = max(Skill().sigma + total["sigma"], LEAST_SIGMA)
        change = Skill(Skill().mu + total["mu"] - row.mu, sigma - row.sigma)
    return difference | change._asdict() | {"value": change.value}


def _correct(connection: sa.Connection, found: Corrections) -> None:
    take_lock(connection, Lock.FEED)
    for statement, rows in ((_ADD, found.differences), (_DELETE, found.needless)):
        if rows:
            connection.execute(statement, rows)
