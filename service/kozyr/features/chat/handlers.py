"""Saying something to a table."""

import secrets
from hashlib import sha256

from sqlalchemy import Connection

from kozyr.api.limits import RateLimit
from kozyr.api.request_checks import player_meant, seat_meant
from kozyr.api.streams.watch import CHAT_AFTER_END
from kozyr.concurrency.listeners import Listeners
from kozyr.core.game import match_over
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.features.chat import tables
from kozyr.features.moderation.suspensions import require_not_suspended
from kozyr.features.tenants import Tenants
from kozyr.match.commands.playing import require_not_gone, require_seat
from kozyr.match.fields import check_request_id, check_shown_text, invalid
from kozyr.match.times import DAY, timestamp
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.lobby_service_pb2 import TenantPolicy
from kozyr.v1.signal_pb2 import Emote, Signal

TEXT_BYTES = 280
PER_SECOND, BURST_SECONDS = 1, 5
MOST_IN_A_DAY = 500  # by one player in one match, all of which a report keeps


class ChatCalls:
    def __init__(self, matches: Matches, tenants: Tenants) -> None:
        self.on_message = Listeners[[str, bytes]]()  # is given the match and a `Signal`
        self._matches = matches
        self._tenants = tenants
        self._rate = RateLimit(PER_SECOND, BURST_SECONDS)

    async def send_signal(
        self, caller: Caller, request: pb.SendSignalRequest
    ) -> pb.SendSignalResponse:
        tenant, player = caller.tenant, player_meant(caller, seat_meant(caller, request.player_id))
        check_request_id(request.request_id)
        signal, store = _content_of(request), self._matches.store
        identity = f"{player}\0{request.request_id or secrets.token_urlsafe()}"
        signal.player_id, signal.signal_id = player, sha256(identity.encode()).hexdigest()[:20]
        match = (await self._matches.reads.latest(caller, request.match_id)).match
        key, now = bytes.fromhex(request.match_id), self._matches.time.now()
        if request.request_id and (
            first := await store.read(tables.payload_of, key, signal.signal_id)
        ):
            _require_same(signal, Signal.FromString(first))
            return pb.SendSignalResponse()

        if refusal := refusal_of(signal, await self._tenants.policy(tenant)):
            raise refusal
        seat = require_seat(match, player)
        if match.ended_at is not None and now > match.ended_at + CHAT_AFTER_END:
            raise match_over()
        require_not_gone(match, seat)
        self._rate.take((tenant, player))
        signal.time.CopyFrom(timestamp(now))
        payload = signal.SerializeToString()
        if await store.write(
            _add, tables.ChatMessage(key, signal.signal_id, now, tenant, player, payload)
        ):
            self.on_message.tell(request.match_id, payload)
        return pb.SendSignalResponse()


def _add(connection: Connection, message: tables.ChatMessage) -> bool:
    require_not_suspended(connection, message.tenant, message.player_id)
    since = message.sent_at - DAY
    if tables.count_by(connection, message.match_id, message.player_id, since) >= MOST_IN_A_DAY:
        raise limit_reached("messages a day by one player in one match", MOST_IN_A_DAY, 3600)
    return tables.add(connection, message)


def _content_of(request: pb.SendSignalRequest) -> Signal:
    if request.HasField("text"):
        check_shown_text("text", request.text, TEXT_BYTES)
        return Signal(text=request.text)
    if not request.emote or request.emote not in Emote.values():
        raise invalid("A signal", "needs a known emote or a text")
    return Signal(emote=request.emote)


def _require_same(signal: Signal, first: Signal) -> None:
    if (signal.emote, signal.text) != (first.emote, first.text):
        raise Refusal(Reason.REQUEST_ID_REUSED, "The request id was already used for other words")


def refusal_of(signal: Signal, policy: TenantPolicy) -> Refusal | None:
    if policy.signals == TenantPolicy.SIGNALS_NONE:
        return Refusal(Reason.SIGNAL_NOT_ALLOWED, "Chat is switched off here")
    if signal.HasField("text") and policy.signals != TenantPolicy.SIGNALS_TEXT:
        return Refusal(Reason.SIGNAL_NOT_ALLOWED, "Only emotes are allowed here")
    return None
