"""From a Mini App's launch data to a player's token."""

import time

from kozyr.api.auth.tokens import Tokens
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.accounts.handlers import NAME_BYTES, check_display_name
from kozyr.features.host import Host
from kozyr.features.telegram import tables
from kozyr.features.telegram.launch import user_of
from kozyr.match.fields import check_size
from kozyr.match.model import PLAYER, Actor
from kozyr.match.times import SECOND, timestamp
from kozyr.runtime.callers import Caller
from kozyr.v1 import player_service_pb2 as pb

INIT_DATA_BYTES = 8192
TOKEN_SECONDS = 3600


class TelegramSignIn:
    def __init__(self, host: Host, tokens: Tokens, bot_token: str) -> None:
        self._store, self._tokens, self._bot_token = host.store, tokens, bot_token

    @admitted(needs_token=False)
    async def sign_in_with_telegram(
        self, caller: Caller, request: pb.SignInWithTelegramRequest
    ) -> pb.SignInWithTelegramResponse:
        if not self._bot_token:
            raise Refusal(Reason.TELEGRAM_OFF, "This server is not set up for Telegram")
        check_size("init_data", len(request.init_data.encode()), INIT_DATA_BYTES, "bytes")
        tenant, user = caller.tenant, user_of(request.init_data, self._bot_token, time.time())
        player = await self._store.read(tables.player_for, tenant, user.id)
        player = player or await self._store.write(
            tables.link, tenant, user.id, _display_name(user.first_name)
        )
        expiry = int(time.time()) + TOKEN_SECONDS
        token = self._tokens.issue(Caller(tenant, Actor(PLAYER, player), expiry))
        credentials = pb.Credentials(
            player_id=player, access_token=token, expire_time=timestamp(expiry * SECOND)
        )
        return pb.SignInWithTelegramResponse(credentials=credentials)


def _display_name(first_name: str) -> str:
    """A name that Kozyr cannot show must not keep its owner out."""
    name = first_name.encode(errors="ignore")[:NAME_BYTES].decode(errors="ignore")
    try:
        check_display_name(name)
    except Refusal:
        return ""
    return name
