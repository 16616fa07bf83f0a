"""The token that goes with each call, and getting the next one."""

import asyncio
from collections.abc import Awaitable, Callable

TokenSource = Callable[[], str | Awaitable[str]]

MAX_TOKEN_BYTES = 8192


class Tokens:
    def __init__(self, token: str = "", source: TokenSource | None = None) -> None:
        self._token = _checked(token)
        self._source = source
        self._renewing = asyncio.Lock()

    async def current(self) -> str:
        if not self._token:
            await self.renew("")
        return self._token

    async def renew(self, expired: str) -> bool:
        """Whether there is another token now. Calls that fail together ask for it once."""
        async with self._renewing:
            if self._token == expired and self._source is not None:
                # A plain function may block, on the user's own sign-in service.
                given = await asyncio.to_thread(self._source)
                self._token = _checked(given if isinstance(given, str) else await given)
        return self._token != expired


def _checked(token: str) -> str:
    token = token.strip()
    if not (token.isascii() and token.isprintable()) or len(token) > MAX_TOKEN_BYTES:
        raise ValueError(f"A token is one line of up to {MAX_TOKEN_BYTES} ASCII characters")
    return token
