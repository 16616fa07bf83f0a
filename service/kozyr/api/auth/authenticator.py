"""From an `authorization` header to its caller, without checking a signature on every call."""

import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable

from kozyr.api.auth.tokens import bad_token, expired_token, revoked_token
from kozyr.core.refusals import Reason, Refusal
from kozyr.runtime.callers import Caller

TOKEN_BYTES = 8192
REMEMBERED_TOKENS = 50_000
REMEMBER_SECONDS = 60  # how long a token outlives the withdrawal of its key

Identify = Callable[[str], Awaitable[Caller]]


class Authenticator:
    def __init__(self, identify: Identify, is_revoked: Callable[[Caller], bool]) -> None:
        self._is_revoked = is_revoked
        self._identify = identify
        self._known: OrderedDict[str, tuple[Caller, float]] = OrderedDict()

    async def authenticate(self, authorization: str) -> Caller:
        now = time.time()
        caller, trusted_until = self._known.get(authorization, (None, 0))
        if caller is None or now >= trusted_until:
            caller = await self._identify(_bearer_token(authorization))
            self._known[authorization] = caller, now + REMEMBER_SECONDS
            if len(self._known) > REMEMBERED_TOKENS:
                self._known.popitem(last=False)
        if now >= caller.expires_at:
            raise expired_token()
        if self._is_revoked(caller):
            raise revoked_token()
        return caller


def _bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        sentence = 'The call needs the header "authorization: Bearer TOKEN"'
        raise Refusal(Reason.TOKEN_MISSING, sentence)
    if len(token) > TOKEN_BYTES:
        raise bad_token(f"it is longer than {TOKEN_BYTES} bytes")
    return token.strip()
