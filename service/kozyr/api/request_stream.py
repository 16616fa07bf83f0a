"""The requests of a bidirectional stream, as they come from any transport."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from google.protobuf.message import Message

from kozyr.api.auth.authenticator import TOKEN_BYTES
from kozyr.api.request_body import BYTES_WITHOUT_A_TOKEN, JSON_VALUES_ON_THE_LOOP, RequestBody
from kozyr.core.refusals import Reason, Refusal

SIGN_IN_SECONDS = 5
SIGN_IN_BYTES = TOKEN_BYTES + BYTES_WITHOUT_A_TOKEN


class RequestStream:
    __slots__ = ("_first", "_read", "expects_greeting", "is_json")

    def __init__(
        self,
        read: Callable[[], Awaitable[RequestBody | None]],
        *,
        is_json: bool = False,
        expects_greeting: bool = False,
    ) -> None:
        """`read` gives None at the end. A greeting acknowledges the `authorization` header."""
        self.is_json = is_json
        self.expects_greeting = expects_greeting
        self._read = read
        self._first: RequestBody | None = None

    async def next(self) -> RequestBody | None:
        first, self._first = self._first, None
        return first or await self._read()

    async def first_token(self, request_type: type[Message]) -> str:
        """A caller without the header may send one small message. `next` gives it again."""
        try:
            async with asyncio.timeout(SIGN_IN_SECONDS):
                self._first = await self._read()
        except TimeoutError:
            pass
        if self._first is not None:
            self._first.require_within(SIGN_IN_BYTES, JSON_VALUES_ON_THE_LOOP)
            request: Any = await self._first.parse(request_type)
            if request.token:
                return str(request.token)
        sentence = (
            'The session needs the header "authorization: Bearer TOKEN", '
            "or a token in a first message within {seconds} seconds"
        )
        raise Refusal(Reason.TOKEN_MISSING, sentence, seconds=SIGN_IN_SECONDS)
