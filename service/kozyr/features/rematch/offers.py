"""A rematch is a match of the lobby's, whose id follows from that of the old one."""

from collections.abc import Mapping

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.commands.creation import match_id_for
from kozyr.match.commands.endings import require_over
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import check_labels
from kozyr.match.model import LOBBY, PLAYER, Actor, CommandEnvelope, Match
from kozyr.match.origins import (
    ASKED_BY,
    BY_PLAYER,
    DIRECT,
    ORIGIN,
    ORIGIN_LABELS,
    REMATCH_OF,
    origin_of,
)
from kozyr.match.times import SECOND, duration, milliseconds
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import Settings

SHORTEST_REMATCH_WAIT = 120 * SECOND
REMATCH_OFFERS = 10


async def offered_rematch(
    matches: Matches, caller: Caller, old: Match
) -> tuple[Match | None, str | None]:
    """The rematch that stands, or else the request id that would make one, if any is left."""
    require_over(old)
    if old.started_at is None:
        raise Refusal(Reason.MATCH_NOT_STARTED, "A match that never started has no rematch")
    for attempt in range(REMATCH_OFFERS):
        request_id = f"rematch/{old.terms.match_id}/{attempt}"
        try:
            match_id = match_id_for(caller.tenant, LOBBY, request_id)
            offer = (await matches.reads.latest(caller, match_id)).match
        except Refusal as refusal:
            if refusal.reason is not Reason.MATCH_NOT_FOUND:
                raise
            return None, request_id
        if offer.started_at is not None or not offer.over:
            return offer, None
    return None, None


async def rematch(
    matches: Matches, caller: Caller, old: Match, asker: Actor, labels: Mapping[str, str]
) -> Match:
    labels = {**labels, REMATCH_OF: old.terms.match_id, ASKED_BY: asker.subject}
    check_labels(labels)
    labels = {key: value for key, value in labels.items() if key not in (ORIGIN, DIRECT)}
    if origin := ORIGIN_LABELS.get(BY_PLAYER if asker.role == PLAYER else origin_of(old.terms)):
        labels[ORIGIN] = origin
    if caller.actor.role == PLAYER:
        labels[DIRECT] = "true"
    while True:
        offer, request_id = await offered_rematch(matches, caller, old)
        if offer is not None:
            return offer
        if request_id is None:
            sentence = "{limit} rematches have lapsed, which is the limit"
            raise Refusal(Reason.LIMIT_REACHED, sentence, limit=REMATCH_OFFERS)
        envelope = CommandEnvelope(
            LOBBY, Command(create=create_command(_again(old), (), LOBBY)), request_id
        )
        try:
            return await matches.commands.create(caller, envelope, labels)
        except Refusal as refusal:
            if refusal.reason is not Reason.REQUEST_ID_REUSED:  # else another player was quicker
                raise


def _again(old: Match) -> Settings:
    settings = Settings()
    settings.CopyFrom(old.terms.settings)
    settings.ClearField("seats")
    settings.ClearField("start_at")
    if not settings.entry_required:  # they may show a stake that nobody has paid again
        settings.ClearField("public_labels")
    for chair in old.chairs:
        settings.seats.add(player_id="" if chair.bot else chair.player, bot=chair.bot)
    settings.min_seats = settings.max_seats = len(old.chairs)
    wait = max(milliseconds(settings.start_within), SHORTEST_REMATCH_WAIT)
    settings.start_within.CopyFrom(duration(wait))
    return settings
