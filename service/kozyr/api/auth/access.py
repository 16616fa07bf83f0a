"""Who may look at a match, and from which viewpoint."""

import hmac
from typing import NamedTuple

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import OPEN_CARDS, Viewer
from kozyr.match.commands.decide import acting_for
from kozyr.match.commands.endings import require_over
from kozyr.match.fields import check_id, check_size, invalid
from kozyr.match.model import PLAYER, WAITING, Actor, Match
from kozyr.match.views.summary import as_typed, invite_code, is_member, may_read, shown_to, summary
from kozyr.match.views.updates import viewer_for
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import invite_tag
from kozyr.store.log import match_list
from kozyr.store.store import Store
from kozyr.v1 import match_pb2
from kozyr.v1.match_service_pb2 import Perspective


class Viewpoint(NamedTuple):
    """A platform that reads for a player gets exactly what that player would, to pass on."""

    reader: Actor
    chosen: Viewer | None = None

    @property
    def player(self) -> str:
        return self.reader.subject if self.reader.role == PLAYER else ""

    def viewer(self, match: Match) -> Viewer:
        if self.chosen is None:
            return viewer_for(match, self.player)
        # Seats close up at the start, so before it a chosen seat may not be that player's.
        return self.chosen if match.table is not None else viewer_for(match, "")

    def summary(self, match: Match) -> match_pb2.Match:
        return shown_to(self.reader, summary(match))


def viewpoint_of(
    caller: Caller, latest: Match, player_id: str, perspective: Perspective, code: str = ""
) -> Viewpoint:
    reader = caller.actor
    if player_id:
        check_id("player_id", player_id)
        reader = Actor(PLAYER, acting_for(reader, player_id))
    if not may_read(latest, reader):
        require_invited(latest, code)
    kind = perspective.WhichOneof("kind")
    if kind is None or (kind == "open_cards" and not perspective.open_cards):
        return Viewpoint(reader)
    require_over(latest)
    if kind == "seat" and perspective.seat >= len(latest.chairs):
        raise invalid("perspective.seat", f"must be from 0 to {len(latest.chairs) - 1}")
    return Viewpoint(reader, perspective.seat if kind == "seat" else OPEN_CARDS)


def require_readable(match: Match, reader: Actor) -> None:
    if not may_read(match, reader):
        raise _private()


def require_may_join(match: Match, actor: Actor, code: str) -> None:
    is_stranger = actor.role == PLAYER and not is_member(match, actor.subject)
    if match.terms.settings.invite_only and is_stranger:
        require_invited(match, code)


def require_invited(match: Match, code: str) -> None:
    """Whoever has the right code is told why it no longer opens the match."""
    if not (
        code and hmac.compare_digest(as_typed(code).encode(), invite_code(match.terms).encode())
    ):
        raise _private()
    if match.result is not None:
        ending = match_pb2.Ending.Name(match.result.ending).removeprefix("ENDING_")
        sentence = "The match was called off" if match.started_at is None else "The match is over"
        raise Refusal(Reason.MATCH_OVER, sentence, ending=ending)
    if match.status != WAITING:
        raise Refusal(Reason.MATCH_STARTED, "The table is full, and the match has started")


def _private() -> Refusal:
    return Refusal(Reason.MATCH_PRIVATE, "The match is by invitation only")


async def match_meant(store: Store, caller: Caller, match_id: str, code: str) -> str:
    """The id that was given, or else that of the match which the invite code opens."""
    check_size("invite_code", len(code.encode()), 64, "bytes")
    if match_id or not code:
        return match_id
    search = match_list.Search(caller.tenant, tags=[invite_tag(as_typed(code))], sees_all=True)
    for place, _ in await store.read(match_list.find, search, limit=1):
        return place.match_id.hex()
    raise Refusal(Reason.MATCH_NOT_FOUND, "No match has that invite code")
