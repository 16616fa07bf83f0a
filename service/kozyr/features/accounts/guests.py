"""Signing guests in, on their first device and on later ones."""

import secrets
import time
from hashlib import sha256

from kozyr.api.auth.tokens import Tokens, bad_token
from kozyr.api.limits import Limits, RateLimit
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.accounts import tables
from kozyr.features.accounts.handlers import GUEST_TOKEN_SECONDS, check_display_name
from kozyr.match.fields import check_text
from kozyr.match.model import PLAYER, Actor
from kozyr.match.times import SECOND, timestamp
from kozyr.match.views.summary import as_typed
from kozyr.runtime.callers import Caller
from kozyr.store.store import Store
from kozyr.v1 import player_service_pb2 as pb

# Six groups of four of Crockford's base 32 are 120 bits, too many to guess even from a hash.
CODE_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_GROUPS = 6


class Guests:
    def __init__(self, store: Store, tokens: Tokens, allowed: bool, limits: Limits) -> None:
        self._store = store
        self._tokens = tokens
        self._allowed = allowed
        self._sign_ins = RateLimit(limits.max_guest_sign_ins / 60, burst_seconds=60)

    @admitted(needs_token=False)
    async def sign_in_as_guest(
        self, caller: Caller, request: pb.SignInAsGuestRequest
    ) -> pb.SignInAsGuestResponse:
        self._require_allowed()
        check_display_name(request.display_name)
        self._sign_ins.take(caller.actor.subject)
        guest, secret = f"guest-{secrets.token_hex(8)}", secrets.token_urlsafe()
        await self._store.write(
            tables.add_guest, caller.tenant, guest, request.display_name, _hashed(secret)
        )
        return pb.SignInAsGuestResponse(credentials=self._credentials(caller.tenant, guest, secret))

    @admitted(needs_token=False)
    async def refresh_token(
        self, caller: Caller, request: pb.RefreshTokenRequest
    ) -> pb.RefreshTokenResponse:
        self._require_allowed()
        guest, _, secret = request.refresh_token.partition(".")
        known = guest.isprintable() and await self._store.read(
            tables.has_refresh_hash, caller.tenant, guest, _hashed(secret)
        )
        if not known:
            raise bad_token("it is no guest's present refresh token")
        return pb.RefreshTokenResponse(credentials=self._credentials(caller.tenant, guest, secret))

    async def create_recovery_code(
        self, caller: Caller, request: pb.CreateRecoveryCodeRequest
    ) -> pb.CreateRecoveryCodeResponse:
        if caller.actor.role != PLAYER:
            raise Refusal(Reason.WRONG_ROLE, "Only a guest may make a recovery code")
        groups = [
            "".join(secrets.choice(CODE_SYMBOLS) for _ in range(4)) for _ in range(CODE_GROUPS)
        ]
        guest, code = caller.actor.subject, _hashed("".join(groups))
        if not await self._store.write(tables.set_recovery_hash, caller.tenant, guest, code):
            raise Refusal(Reason.NOT_A_GUEST, "Only a guest has a recovery code")
        return pb.CreateRecoveryCodeResponse(recovery_code="-".join(groups))

    @admitted(needs_token=False)
    async def recover_guest(
        self, caller: Caller, request: pb.RecoverGuestRequest
    ) -> pb.RecoverGuestResponse:
        self._require_allowed()
        check_text("recovery_code", request.recovery_code, 64, required=True)
        self._sign_ins.take(caller.actor.subject)
        code, secret = _hashed(as_typed(request.recovery_code)), secrets.token_urlsafe()
        guest = await self._store.write(tables.recover, caller.tenant, code, _hashed(secret))
        if guest is None:
            raise Refusal(Reason.RECOVERY_CODE_INVALID, "No guest has that recovery code")
        return pb.RecoverGuestResponse(credentials=self._credentials(caller.tenant, guest, secret))

    def _require_allowed(self) -> None:
        if not self._allowed:
            raise Refusal(Reason.GUESTS_OFF, "This server does not allow guests")

    def _credentials(self, tenant: str, guest: str, secret: str) -> pb.Credentials:
        expiry = int(time.time()) + GUEST_TOKEN_SECONDS
        return pb.Credentials(
            player_id=guest,
            access_token=self._tokens.issue(Caller(tenant, Actor(PLAYER, guest), expiry)),
            expire_time=timestamp(expiry * SECOND),
            refresh_token=f"{guest}.{secret}",
        )


def _hashed(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
