"""Saying something to a table."""

from kozyr.api.limits import RateLimit
from kozyr.api.request_checks import player_meant
from kozyr.concurrency.listeners import Listeners
from kozyr.core.game import match_over
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.chat import tables
from kozyr.features.moderation.restrictions import Restrictions
from kozyr.features.tenants import Tenants
from kozyr.match.commands.playing import require_not_gone, require_seat
from kozyr.match.fields import check_shown_text, invalid
from kozyr.match.times import DAY, timestamp
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.lobby_service_pb2 import TenantPolicy
from kozyr.v1.signal_pb2 import Emote, Signal

TEXT_BYTES = 280
PER_SECOND, BURST_SECONDS = 1, 5
KEPT_UNREPORTED = DAY


class ChatCalls:
    def __init__(self, matches: Matches, tenants: Tenants, restrictions: Restrictions) -> None:
        self.on_message = Listeners[[str, bytes]]()  # is given the match and a `Signal`
        self._matches = matches
        self._tenants = tenants
        self._restrictions = restrictions
        self._rate = RateLimit(PER_SECOND, BURST_SECONDS)

    async def send_signal(
        self, caller: Caller, request: pb.SendSignalRequest
    ) -> pb.SendSignalResponse:
        tenant, player = caller.tenant, player_meant(caller, request.player_id)
        signal = _content_of(request, await self._tenants.policy(tenant))
        match = (await self._matches.reads.latest(caller, request.match_id)).match
        seat = require_seat(match, player)
        if match.over:
            raise match_over()
        require_not_gone(match, seat)
        await self._restrictions.require_not_suspended(tenant, player)
        self._rate.take((tenant, player))
        now = self._matches.time.now()
        signal.MergeFrom(Signal(player_id=player, time=timestamp(now)))
        payload, key = signal.SerializeToString(), bytes.fromhex(request.match_id)
        stored = tables.ChatMessage(key, now, tenant, player, payload, now + KEPT_UNREPORTED)
        await self._matches.store.write(tables.add, stored)
        self.on_message.tell(request.match_id, payload)
        return pb.SendSignalResponse()


def _content_of(request: pb.SendSignalRequest, policy: TenantPolicy) -> Signal:
    if policy.signals == TenantPolicy.SIGNALS_NONE:
        raise Refusal(Reason.SIGNAL_NOT_ALLOWED, "Signals are switched off here")
    if request.HasField("text"):
        if policy.signals != TenantPolicy.SIGNALS_TEXT:
            raise Refusal(Reason.SIGNAL_NOT_ALLOWED, "Only emotes are allowed here")
        check_shown_text("text", request.text, TEXT_BYTES)
        return Signal(text=request.text)
    if not request.emote or request.emote not in Emote.values():
        raise invalid("A signal", "needs a known emote or a text")
    return Signal(emote=request.emote)
