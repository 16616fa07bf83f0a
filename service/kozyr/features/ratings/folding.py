"""Folding the feed into history, statistics and ratings, and folding it again from its start."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from kozyr.features.feed.events import ABORTED, FINISHED, VOIDED
from kozyr.features.feed.tables import events_after, tenant_after
from kozyr.features.ratings import rerating, tables
from kozyr.features.ratings.ledger import Ledger
from kozyr.features.ratings.rules import VERSION
from kozyr.features.tenants.tables import policy_of
from kozyr.match.model import PLATFORM
from kozyr.match.origins import POOL
from kozyr.runtime.deployment.release import THIRD_RATING_RULES
from kozyr.store.engines.database import Database
from kozyr.store.levels import feature_level
from kozyr.store.locks import Lock, take_lock
from kozyr.v1.feed_pb2 import FeedEvent

PAGE = 1000

_ENDINGS = (FINISHED, ABORTED, VOIDED)


def complete_bases(connection: Connection, tenant: str, unnumbered: Sequence[FeedEvent]) -> None:
    """Write into each ending how it is rated, so that no later policy or release changes that."""
    if ended := [event for event in unnumbered if event.HasField("rating_basis")]:
        policy = policy_of(connection, tenant)
        version = VERSION if feature_level(connection) >= THIRD_RATING_RULES else 2
        for event in ended:
            basis, match = event.rating_basis, event.match
            basis.rules_version, basis.season = version, policy.season
            pool = match.labels.get(POOL, "") if match.creator.role == PLATFORM else ""
            if pool in policy.pools and policy.pools[pool].own_ratings:
                basis.pool = pool


def endings_in(page: Sequence[FeedEvent]) -> list[FeedEvent]:
    return [e for e in page if e.type in _ENDINGS and e.match.HasField("start_time")]


def fold(connection: Connection, tenant: str, newest: Sequence[FeedEvent] = ()) -> int:
    """Only in the feed's turn. Folds the next events, and says how many. They are `newest`, which
    then need not be read back, unless a rebuild has left the standings behind."""
    done = tables.folded_up_to(connection, tenant)
    in_step = newest and int(newest[0].cursor) == done + 1
    page = newest if in_step else events_after(connection, tenant, done, PAGE)
    if ended := endings_in(page):
        Ledger(connection, tenant).enter(ended)
    if page:
        tables.set_folded_up_to(connection, tenant, int(page[-1].cursor))
        rerating.step(connection, tenant, just_folded=page)
    return len(page)


async def rebuild_standings(database: Database) -> None:
    """Nodes may be serving meanwhile."""

    def step(connection: Connection, tenant: str, first: bool) -> int:
        take_lock(connection, Lock.FEED)
        if first:
            tables.start_over(connection, tenant)
        return fold(connection, tenant)

    tenant = await database.read(partial(tenant_after, tenant=""))
    while tenant is not None:
        first = True
        while await database.write(partial(step, tenant=tenant, first=first)) == PAGE:
            first = False
        while await database.write(partial(rerating.locked_step, tenant=tenant)):
            pass
        tenant = await database.read(partial(tenant_after, tenant=tenant))
