"""A request as it came. It is parsed only once its caller has been admitted and charged (P8)."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from kozyr.api.limits import Limits
from kozyr.core.text import excerpt
from kozyr.match.fields import check_size, invalid
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs

BYTES_WITHOUT_A_TOKEN = 4096
# JSON is parsed in Python, so its cost goes by its values. Only a platform's scripts need many.
PLAYER_JSON_BYTES, PLAYER_JSON_VALUES = 128 * 1024, 8192
JSON_VALUES_ON_THE_LOOP = 256
COMPLAINT_LIMIT = 1000

_parser = ThreadPoolExecutor(1, "json-parser")


def byte_limit(caller: Caller, limits: Limits, is_json: bool) -> int:
    if not caller.has_token:
        return min(limits.max_message_bytes, BYTES_WITHOUT_A_TOKEN)
    if is_json and not caller.trusted:
        return min(limits.max_message_bytes, PLAYER_JSON_BYTES)
    return limits.max_message_bytes


class RequestBody:
    __slots__ = ("_data", "_json_values", "message")

    def __init__(self, data: bytes, is_json: bool = False) -> None:
        self.message: Message | None = None  # once it is parsed
        self._data = data
        self._json_values = 1 + sum(map(data.count, b",[{")) if is_json else 0  # at the most

    @property
    def cost(self) -> float:
        return len(self._data) * costs.PARSED_BYTE + self._json_values * costs.PARSED_JSON_VALUE

    def check_size(self, caller: Caller, limits: Limits) -> None:
        size = byte_limit(caller, limits, is_json=bool(self._json_values))
        self.require_within(size, size + 1 if caller.trusted else PLAYER_JSON_VALUES)

    def require_within(self, size: int, json_values: int) -> None:
        check_size("The request", len(self._data), size, "bytes")
        check_size("The request", self._json_values, json_values, "JSON values")

    async def parse(self, request_type: type[Message]) -> Message:
        if not self._json_values:
            self.message = parse_binary(self._data, request_type)
        elif self._json_values <= JSON_VALUES_ON_THE_LOOP:
            self.message = parse_json(self._data, request_type)
        else:
            parsing = _parser.submit(parse_json, self._data, request_type)
            self.message = await asyncio.wrap_future(parsing)
        return self.message


def parse_binary(data: bytes, request_type: type[Message]) -> Message:
    try:
        return request_type.FromString(data)
    except DecodeError:
        raise invalid("The request", f"is not a {request_type.__name__}") from None


def parse_json(data: bytes, request_type: type[Message]) -> Message:
    """An unknown field is refused, so that a mistyped option cannot pass for its default."""
    try:
        return json_format.Parse(data, request_type())
    except (json_format.ParseError, UnicodeDecodeError) as error:
        cause = excerpt(" ".join(str(error).split()), COMPLAINT_LIMIT)
        raise invalid("The request", f"is not a {request_type.__name__}: {cause}") from None
