"""Rating again what came after a voided match, so that it is as if that had never counted.

The fold subtracts a voided match's own change at once. This follows it through the feed, a page at
a time and from any node, and keeps its place in the database.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import nullcontext

from sqlalchemy import Connection, exists, func, select

from kozyr.features.feed.events import ABORTED, FINISHED, VOIDED
from kozyr.features.feed.tables import events_after
from kozyr.features.ratings import tables
from kozyr.features.ratings.ledger import Ledger
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.expiry import expired_up_to
from kozyr.store.log.tables import shared_values
from kozyr.store.shared_values import set_shared_value, shared_value
from kozyr.store.store import Store
from kozyr.v1.feed_pb2 import FeedEvent

PAGE = 200  # events, whose matches are rated while the node does nothing else
REST = 3  # times as long as a page took

# A tenant's value is the position up to which voids are known, and then any from which to rate.
_folded, _rerated = shared_values.alias(), shared_values.alias()
_tenant = func.substr(_folded.c.name, len("standings:") + 1, type_=shared_values.c.name.type)
_BEHIND = select(_tenant).where(
    _folded.c.name.startswith("standings:"),
    ~exists().where(_rerated.c.name == "rerating:" + _tenant, _rerated.c.value == _folded.c.value),
)


def is_behind(connection: Connection, tenant: str) -> bool:
    return connection.scalar(_BEHIND.where(_folded.c.name == f"standings:{tenant}")) is not None


def _progress_of(connection: Connection, tenant: str) -> tuple[int, int]:
    known, _, start = (shared_value(connection, f"rerating:{tenant}") or "0").partition(" ")
    return int(known), int(start or 0)


def step(connection: Connection, tenant: str, just_folded: Sequence[FeedEvent] = ()) -> bool:
    """Only in the feed's turn. Says whether more is to be done. After a fold it rates a page only
    if that had a void, which is all that a recent match needs."""
    known, start = _progress_of(connection, tenant)
    folded, may_rate = tables.folded_up_to(connection, tenant), not just_folded

    def page_after(position: int) -> list[FeedEvent]:
        page = events_after(connection, tenant, position, PAGE)
        return [event for event in page if int(event.cursor) <= folded]

    if known < folded:
        in_step = just_folded and int(just_folded[0].cursor) == known + 1
        for event in just_folded if in_step else page_after(known):
            known = int(event.cursor)
            if event.type == VOIDED and (ended_at := _strike_out(connection, tenant, event)):
                start, may_rate = min(start or ended_at, ended_at), True
    if start and may_rate and known >= folded:
        page = page_after(start - 1)
        ended = [event for event in page if event.type in (FINISHED, ABORTED)]
        Ledger(connection, tenant).enter_again(ended, folded)
        start = int(page[-1].cursor) + 1 if int(page[-1].cursor) < folded else 0
    set_shared_value(connection, f"rerating:{tenant}", f"{known} {start}" if start else str(known))
    return bool(start) or known < folded


def _strike_out(connection: Connection, tenant: str, void: FeedEvent) -> int | None:
    key, expired = bytes.fromhex(void.match.match_id), expired_up_to(connection, tenant)
    has_expired = any(
        row.position <= expired for row in tables.played_in(connection, tenant, [key])
    )
    with Ledger(connection, tenant).rewriting_expired(void) if has_expired else nullcontext():
        return tables.strike_out(connection, tenant, key)


def settled_up_to(connection: Connection, tenant: str) -> int:
    """The position up to which history will change no more, unless another void comes."""
    known, start = _progress_of(connection, tenant)
    return min(known, start - 1) if start else known


def locked_step(connection: Connection, tenant: str) -> bool:
    take_lock(connection, Lock.FEED)
    return step(connection, tenant)


async def catch_up(store: Store) -> None:
    while tenants := await store.read(lambda connection: connection.scalars(_BEHIND).all()):
        for tenant in tenants:
            began = time.monotonic()
            await store.write(locked_step, tenant)
            await asyncio.sleep(REST * (time.monotonic() - began))
