"""What a platform is told of an entry."""

from collections.abc import Iterator
from typing import Any

from kozyr.core.seats import Seat
from kozyr.match.model import LOBBY, Match
from kozyr.match.origins import asker_of, origin_of, rematch_of
from kozyr.match.times import timestamp
from kozyr.match.version import MatchVersion
from kozyr.match.views.summary import summary
from kozyr.match.views.updates import receipt_of
from kozyr.v1 import match_pb2
from kozyr.v1.feed_pb2 import FeedEvent, RatingBasis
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
    return fit_for_feed(summary(match))


def fit_for_feed(whole: match_pb2.Match) -> match_pb2.Match:
    """The feed is kept for good and sent to other systems, so it leaves out what it can."""
    for field in ("commitment", "seeds", "invite_code"):
        whole.ClearField(field)
    for seat in whole.seats:
        seat.ClearField("public_key")
    return whole


def seats_gone_out(before: Match, version: MatchVersion) -> list[Seat]:
    """Of a deal that goes on without them."""
    match = version.match
    if match.round_ended_in != match.version or match.over or match.table.deal != before.table.deal:
        return []
    return [event.seat for event in version.events if type(event) is match.terms.game.goes_out]


def _told(before: Match | None, version: MatchVersion) -> Iterator[FeedEvent]:
    match = version.match
    for event in version.events:
        if before and isinstance(event, before.terms.game.deal_end):
            yield _event("deal_scored", deal=before.table.deal, scores=match.table.scores)
        elif type(event) is Event:
            yield from _told_of(event, version)
    for seat in seats_gone_out(before, version) if before else ():
        yield _event("player_out", player_id=match.chairs[seat].player, deal=match.table.deal)


def _told_of(event: Event, version: MatchVersion) -> Iterator[FeedEvent]:
    match = version.match
    match event.WhichOneof("kind"):
        case "created":
            yield _event("created")
            for player in _invited(match):
                yield _event("player_invited", player_id=player)
        case "seats_locked" | "started" as step:
            yield _event(step)
        case "joined":
            yield _event("seat_taken", player_id=event.joined.player_id)
        case "left":
            reason = "declined" if event.left.declined else ""
            yield _event("seat_left", player_id=event.left.player_id, reason=reason)
        case "player_quit":
            yield _event("seat_left", player_id=match.chairs[event.player_quit.seat].player)
        case "player_ejected":
            player, reason = (
                match.chairs[event.player_ejected.seat].player,
                event.player_ejected.reason,
            )
            yield _event("player_ejected", player_id=player, reason=reason)
        case "ended":
            kind = "finished" if event.ended.sides else "aborted"
            yield _event(kind, reason=event.ended.reason, rating_basis=_rating_basis(match))
        case "voided":
            yield _event("voided", reason=event.voided.reason)


def _invited(match: Match) -> list[str]:
    """Those who have not asked for their seat themselves."""
    terms = match.terms
    if terms.creator == LOBBY and not rematch_of(terms):
        return []
    asker = asker_of(terms)
    return [plan.player_id for plan in terms.settings.seats if plan.player_id not in ("", asker)]


def _rating_basis(match: Match) -> RatingBasis | None:
    if match.started_at is None:
        return None
    return RatingBasis(
        origin=origin_of(match.terms), own_moves=match.own_moves, server_moves=match.server_moves
    )


def _event(kind: str, **fields: Any) -> FeedEvent:
    return FeedEvent(type=f"kozyr.match.{kind}", **fields)
