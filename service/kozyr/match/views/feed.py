"""What a platform is told of an entry."""

from collections.abc import Iterator
from typing import Any

from kozyr.match.model import Match
from kozyr.match.times import timestamp
from kozyr.match.version import MatchVersion
from kozyr.match.views.summary import summary
from kozyr.match.views.updates import receipt_of
from kozyr.v1 import match_pb2
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Event


def feed_events(before: Match | None, version: MatchVersion) -> list[FeedEvent]:
    match = version.match
    events = list(_told(before, version))
    if events:
        receipt = receipt_of(version) if version.signature else None
        actor = version.envelope.actor
        common = FeedEvent(
            time=timestamp(match.time),
            actor=match_pb2.Actor(role=actor.role, subject=actor.subject),
            match=told_summary(match),
            receipt=receipt,
        )
        for event in events:
            event.MergeFrom(common)
    return events


def told_summary(match: Match) -> match_pb2.Match:
    """The feed is kept for good and sent to other systems, so it leaves out what it can."""
    whole = summary(match)
    for field in ("commitment", "seeds", "invite_code"):
        whole.ClearField(field)
    return whole


def _told(before: Match | None, version: MatchVersion) -> Iterator[FeedEvent]:
    for event in version.events:
        if before and isinstance(event, before.terms.game.deal_end):
            yield _event("deal_scored", deal=before.table.deal, scores=version.match.table.scores)
        elif type(event) is Event:
            match event.WhichOneof("kind"):
                case "created" | "started" as kind:
                    yield _event(kind)
                case "joined":
                    yield _event("seat_taken", player_id=event.joined.player_id)
                case "left":
                    yield _event("seat_left", player_id=event.left.player_id)
                case "player_quit":
                    quitter = version.match.chairs[event.player_quit.seat]
                    yield _event("seat_left", player_id=quitter.player)
                case "ended":
                    result = event.ended
                    yield _event("finished" if result.sides else "aborted", reason=result.reason)
                case "voided":
                    yield _event("voided", reason=event.voided.reason)


def _event(kind: str, **fields: Any) -> FeedEvent:
    return FeedEvent(type=f"kozyr.match.{kind}", **fields)
