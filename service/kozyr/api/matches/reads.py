"""Reading one match."""

from kozyr.api.auth.access import match_meant, viewpoint_of
from kozyr.api.request_checks import seat_meant
from kozyr.api.streams.watch import WatchContext
from kozyr.core.moves import not_your_turn
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.commands.playing import (
    require_not_gone,
    require_playing,
    require_seat,
)
from kozyr.match.commands.signatures import no_such_version
from kozyr.match.encoder.updates import update_for
from kozyr.match.fields import invalid
from kozyr.match.views.updates import as_held
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.bot_seats import BotSeats
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.settings_pb2 import BotLevel


class MatchReads:
    def __init__(self, context: WatchContext, bots: BotSeats) -> None:
        self._context = context
        self._matches = context.matches
        self._bots = bots

    async def get_match(self, caller: Caller, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
        code = request.invite_code
        match_id = await match_meant(self._matches.store, caller, request.match_id, code)
        history = await self._matches.reads.history(caller, match_id)
        version = history.latest
        viewpoint = viewpoint_of(
            caller, version.match, request.player_id, request.perspective, code
        )
        await self._context.require_may_read(version.match, viewpoint.reader)
        self._context.before_showing_hand(caller, version.match, viewpoint.player)
        if request.HasField("version"):
            if not 1 <= request.version <= version.number:
                raise no_such_version(request.version, version.match)
            self._context.allowances.take_replay(caller, version.number)
            version = await history.at(request.version)
        update = update_for(version, viewpoint.viewer(version.match), self._matches.time.now())
        response = pb.GetMatchResponse(match=viewpoint.summary(version.match), update=update)
        if version is history.latest and self._matches.interruptions.is_held(version.match):
            response.match.held = True
            as_held(response.update)
        return response

    async def get_hint(self, caller: Caller, request: pb.GetHintRequest) -> pb.GetHintResponse:
        player = seat_meant(caller, request.player_id)
        if request.level not in BotLevel.values():
            raise invalid("level", "is not a bot's level")
        match = (await self._matches.reads.latest(caller, request.match_id)).match
        seat = require_seat(match, player)
        if not match.terms.settings.hints:
            raise Refusal(Reason.HINTS_OFF, "This table does not allow hints")
        require_playing(match)
        require_not_gone(match, seat)
        if seat not in match.waiting_on:
            raise not_your_turn()
        self._context.before_showing_hand(caller, match, player)
        move = await self._bots.choose(caller, match, seat, request.level)
        return pb.GetHintResponse(move=move, version=match.version)
