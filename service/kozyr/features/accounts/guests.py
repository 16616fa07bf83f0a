"""Signing guests in, on their first device and on later ones."""

import secrets
import time
from hashlib import sha256

from sqlalchemy import Connection

from kozyr.api.auth.tokens import Tokens, bad_token
from kozyr.api.limits import RateLimit
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.accounts import tables
from kozyr.features.accounts.handlers import check_display_name
from kozyr.features.accounts.revocations import (
    GUEST_TOKEN_SECONDS,
    Revocations,
    require_not_revoked,
    tokens_expire_by,
)
from kozyr.features.host import Host
from kozyr.match.fields import check_size, check_text
from kozyr.match.model import PLAYER, Actor
from kozyr.match.times import HOUR, SECOND, timestamp
from kozyr.match.views.summary import as_typed
from kozyr.runtime.callers import Caller
from kozyr.v1 import player_service_pb2 as pb

# Six groups of four of Crockford's base 32 are 120 bits, too many to guess even from a hash.
CODE_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_GROUPS = 6


class Guests:
    def __init__(self, host: Host, tokens: Tokens, allowed: bool, revocations: Revocations) -> None:
        self._store = host.store
        self._time = host.time
        self._revocations = revocations
        self._tokens = tokens
        self._allowed = allowed
        self._sign_ins = RateLimit(host.limits.max_guest_sign_ins / 60, burst_seconds=60)

    @admitted(needs_token=False)
    async def sign_in_as_guest(
        self, caller: Caller, request: pb.SignInAsGuestRequest
    ) -> pb.SignInAsGuestResponse:
        self._require_allowed()
        check_display_name(request.display_name)
        self._sign_ins.take(caller.actor.subject)
        guest, secret = f"guest-{secrets.token_hex(8)}", secrets.token_urlsafe()
        await self._store.write(
            tables.add_guest,
            caller.tenant,
            guest,
            request.display_name,
            _hashed(secret),
            self._time.now(),
        )
        return pb.SignInAsGuestResponse(credentials=self._credentials(caller.tenant, guest, secret))

    @admitted(needs_token=False)
    async def refresh_token(
        self, caller: Caller, request: pb.RefreshTokenRequest
    ) -> pb.RefreshTokenResponse:
        self._require_allowed()
        guest, _, secret = request.refresh_token.partition(".")
        found = None
        if guest.isprintable():
            found = await self._store.read(tables.guest_with, caller.tenant, guest, _hashed(secret))
        if found is None:
            raise bad_token("it is no guest's present refresh token")
        (until, seen_at), now = found, self._time.now()
        if seen_at < now - HOUR:
            await self._store.write(tables.note_visit, caller.tenant, guest, now)
        credentials = self._credentials(caller.tenant, guest, secret, until)
        return pb.RefreshTokenResponse(credentials=credentials)

    async def create_recovery_code(
        self, caller: Caller, request: pb.CreateRecoveryCodeRequest
    ) -> pb.CreateRecoveryCodeResponse:
        if caller.actor.role != PLAYER:
            raise Refusal(Reason.WRONG_ROLE, "Only a guest may make a recovery code")
        groups = [
            "".join(secrets.choice(CODE_SYMBOLS) for _ in range(4)) for _ in range(CODE_GROUPS)
        ]
        guest, code = caller.actor.subject, _hashed("".join(groups))

        def keep(connection: Connection) -> bool:
            require_not_revoked(connection, caller)
            return tables.set_recovery_hash(connection, caller.tenant, guest, code)

        if not await self._store.write(keep):
            raise Refusal(Reason.NOT_A_GUEST, "Only a guest has a recovery code")
        return pb.CreateRecoveryCodeResponse(recovery_code="-".join(groups))

    @admitted(needs_token=False)
    async def recover_guest(
        self, caller: Caller, request: pb.RecoverGuestRequest
    ) -> pb.RecoverGuestResponse:
        self._require_allowed()
        check_size("recovery_code", len(request.recovery_code.encode()), 128, "bytes")
        check_text("recovery_code", as_typed(request.recovery_code), 128, required=True)
        self._sign_ins.take(caller.actor.subject)
        code, secret = _hashed(as_typed(request.recovery_code)), secrets.token_urlsafe()
        found = await self._store.write(
            tables.recover, caller.tenant, code, _hashed(secret), tokens_expire_by()
        )
        if found is None:
            raise Refusal(Reason.RECOVERY_CODE_INVALID, "No guest has that recovery code")
        await self._revocations.refresh()
        await self._store.write(tables.note_visit, caller.tenant, found[0], self._time.now())
        credentials = self._credentials(caller.tenant, found[0], secret, found[1])
        return pb.RecoverGuestResponse(credentials=credentials)

    def _require_allowed(self) -> None:
        if not self._allowed:
            raise Refusal(Reason.GUESTS_OFF, "This server does not allow guests")

    def _credentials(
        self, tenant: str, guest: str, secret: str, revoked_until: int = 0
    ) -> pb.Credentials:
        expiry = max(int(time.time()) + GUEST_TOKEN_SECONDS, revoked_until // SECOND + 1)
        return pb.Credentials(
            player_id=guest,
            access_token=self._tokens.issue(
                Caller(tenant, Actor(PLAYER, guest), expiry, is_guest=True)
            ),
            expire_time=timestamp(expiry * SECOND),
            refresh_token=f"{guest}.{secret}",
        )


def _hashed(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
