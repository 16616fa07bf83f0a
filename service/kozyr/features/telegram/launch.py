"""The data with which Telegram opens a Mini App, checked as its Bot API describes."""

import hmac
import json
from typing import NamedTuple
from urllib.parse import parse_qsl

from kozyr.api.auth.tokens import bad_token
from kozyr.core.refusals import Reason, Refusal

LAUNCH_SECONDS = 24 * 3600  # Telegram signs only once, however long the app stays open


class User(NamedTuple):
    id: int
    first_name: str


def user_of(init_data: str, bot_token: str, now: float) -> User:
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    given = fields.pop("hash", "").encode()
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
    if not hmac.compare_digest(given, hmac.digest(key, signed.encode(), "sha256").hex().encode()):
        raise bad_token("Telegram did not sign this launch for the server's bot")
    try:
        user, launched = json.loads(fields["user"]), int(fields["auth_date"])
        found = User(int(user["id"]), str(user.get("first_name", "")))
    except (KeyError, TypeError, ValueError):
        raise bad_token("the launch names no user or no time") from None
    if now > launched + LAUNCH_SECONDS:
        raise Refusal(Reason.TOKEN_EXPIRED, "The Mini App was opened more than 24 hours ago")
    return found
