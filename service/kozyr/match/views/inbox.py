"""What a match wants of one player."""

from kozyr.match.model import PLAYER, WAITING, Actor, Match
from kozyr.match.origins import asker_of, rematch_of, tournament_of
from kozyr.match.views.summary import may_read, shown_to, summary
from kozyr.v1 import match_pb2
from kozyr.v1.lobby_service_pb2 import InboxItem


def inbox_kind(match: Match, player: str) -> InboxItem.Kind.ValueType:
    seat = match.seat_of(player)
    if match.status == WAITING and match.keeps_seat_for(player):
        return (
            InboxItem.KIND_REMATCH_OFFER if rematch_of(match.terms) else InboxItem.KIND_INVITATION
        )
    if match.over or seat is None or match.chairs[seat].quit:
        return InboxItem.KIND_GONE
    if match.status == WAITING:
        return InboxItem.KIND_YOUR_TURN if player in match.seeds_due_from else InboxItem.KIND_SEATED
    return InboxItem.KIND_YOUR_TURN if seat in match.waiting_on else InboxItem.KIND_PLAYING


def inbox_item(match: Match, player: str, just_started: bool) -> InboxItem:
    reader, terms, kind = Actor(PLAYER, player), match.terms, inbox_kind(match, player)
    if not may_read(match, reader):
        return InboxItem(kind=kind, match=match_pb2.Match(match_id=terms.match_id))
    return InboxItem(
        kind=kind,
        match=shown_to(reader, summary(match)),
        just_started=just_started,
        rematch_of=rematch_of(terms),
        asked_by=asker_of(terms) if rematch_of(terms) else "",
        tournament_id=tournament_of(terms),
    )
