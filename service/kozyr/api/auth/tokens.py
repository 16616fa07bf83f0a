"""Who is calling, and the tokens that Kozyr itself issues."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import jwt

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import either
from kozyr.match.fields import check_id, invalid
from kozyr.match.model import AUDITOR, PLATFORM, PLAYER, Actor
from kozyr.runtime.callers import Caller

DEFAULT_TENANT = "default"
ISSUER = "kozyr"
ROLES = {"player": PLAYER, "platform": PLATFORM, "backend": PLATFORM, "auditor": AUDITOR}

_TENANT = re.compile(r"[A-Za-z0-9._-]{1,64}")


def make_caller(tenant: object, role: object, subject: object, expires_at: float) -> Caller:
    """From claims, whoever signed them."""
    if not isinstance(tenant, str) or not _TENANT.fullmatch(tenant):
        raise invalid("The tenant", "must be 1 to 64 letters, digits, dots, hyphens or underscores")
    if not isinstance(role, str) or role not in ROLES:
        raise invalid("The role", f"must be {either(ROLES)}")
    if not isinstance(subject, str):
        raise invalid("The subject", "must be a string")
    check_id("The subject", subject)
    return Caller(tenant, Actor(ROLES[role], subject), expires_at, is_backend=role == "backend")


def bad_token(cause: object) -> Refusal:
    return Refusal(Reason.TOKEN_INVALID, "The token is not valid: {cause}", cause=cause)


def revoked_token() -> Refusal:
    return bad_token("its guest has been erased, or has moved to another device")


def expired_token() -> Refusal:
    return Refusal(Reason.TOKEN_EXPIRED, "The token has expired")


class Tokens:
    """HS256 JWTs."""

    def __init__(self, *keys: bytes) -> None:
        """The last key signs. The others are still accepted, so that keys can be rotated."""
        *self._other_keys, self._key = keys

    def issue(self, caller: Caller) -> str:
        role = next(name for name, role in ROLES.items() if role == caller.actor.role)
        claims = {
            "iss": ISSUER,
            "tenant": caller.tenant,
            "role": "backend" if caller.is_backend else role,
            "sub": caller.actor.subject,
            "exp": int(caller.expires_at),
        }
        return jwt.encode(claims | ({"guest": True} if caller.is_guest else {}), self._key, "HS256")

    def read(self, token: str) -> Caller:
        try:
            claims = self._claims(token)
            tenant = claims.get("tenant", DEFAULT_TENANT)
            caller = make_caller(tenant, claims.get("role"), claims["sub"], float(claims["exp"]))
            return replace(caller, is_guest="guest" in claims)
        except jwt.ExpiredSignatureError:
            raise expired_token() from None
        except jwt.InvalidSignatureError:
            raise bad_token("it was not signed with this server's key") from None
        except jwt.PyJWTError:
            raise bad_token("it is not a token that this server issued") from None
        except Refusal as refusal:
            raise bad_token(refusal) from None

    def _claims(self, token: str) -> Mapping[str, Any]:
        decode = partial(
            jwt.decode,
            token,
            algorithms=["HS256"],
            issuer=ISSUER,
            options={"require": ["exp", "sub"]},
        )
        for key in self._other_keys:
            with suppress(jwt.InvalidSignatureError):
                return decode(key)
        return decode(self._key)
