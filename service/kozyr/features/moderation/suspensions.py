"""Refusing a suspended player, and ending the suspensions whose time is up."""

from sqlalchemy import Connection

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.feed import Feed
from kozyr.features.feed.events import REINSTATED
from kozyr.features.feed.tables import announce
from kozyr.features.moderation import tables
from kozyr.match.model import CLOCK
from kozyr.match.times import timestamp
from kozyr.store.store import Store
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Actor


def suspended(player: str) -> Refusal:
    sentence = 'The player "{player}" is suspended'
    return Refusal(Reason.PLAYER_SUSPENDED, sentence, player=excerpt(player))


def unavailable(player: str) -> Refusal:
    sentence = '"{player}" cannot take a seat at this table'
    return Refusal(Reason.PLAYER_UNAVAILABLE, sentence, player=excerpt(player))


def require_not_suspended(connection: Connection, tenant: str, player: str) -> None:
    if tables.suspension_of(connection, tenant, player):
        raise suspended(player)


async def end_suspensions(store: Store, feed: Feed, now: int) -> None:
    if await store.read(tables.any_suspension_over, now):
        await store.write(_end_suspensions, now)
        feed.sequencer.wake()


def _end_suspensions(connection: Connection, now: int) -> None:
    for tenant, player in tables.end_suspensions(connection, now):
        event = FeedEvent(
            type=REINSTATED, time=timestamp(now), actor=Actor(role=CLOCK.role), player_id=player
        )
        announce(connection, tenant, event)
