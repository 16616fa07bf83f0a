"""From a token to its caller, whether Kozyr signed it or a platform's own provider did."""

from collections.abc import Mapping, Sequence
from typing import Any

import jwt

from kozyr.api.auth.jwks import Key, KeySet
from kozyr.api.auth.providers import HIGHER_ROLES, Claim, Provider
from kozyr.api.auth.tokens import Tokens, bad_token, expired_token, make_caller
from kozyr.core.refusals import Refusal
from kozyr.core.text import either
from kozyr.match.model import LOBBY, OPERATOR, TOURNAMENTS
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.store import Store

CLOCK_SKEW_SECONDS = 60  # for `nbf` and `iat`; admission holds a token to its exact `exp`

Claims = Mapping[str, Any]

_MALFORMED = (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError)


class Identities:
    def __init__(
        self, tokens: Tokens, providers: Sequence[Provider], store: Store, time: Time
    ) -> None:
        self._tokens = tokens
        self._providers = {name: provider for provider in providers for name in provider.issuer}
        self.key_sets = {
            p.jwks_url: KeySet(p.jwks_url, store, time) for p in providers if p.jwks_url
        }

    async def identify(self, token: str) -> Caller:
        provider, header = self._issuer_of(token)
        if provider is None:
            caller = self._tokens.read(token)
        else:
            claims = _verified(token, provider, await self._keys(provider, header))
            _check_audience(provider, claims)
            caller = _caller(provider, claims)
        if caller.actor in (LOBBY, TOURNAMENTS, OPERATOR) or caller.actor.subject.startswith(
            PSEUDONYM
        ):
            raise bad_token("its subject is reserved")
        return caller

    def _issuer_of(self, token: str) -> tuple[Provider | None, Claims]:
        """Nothing is trusted yet: this only chooses whose keys to try."""
        if not self._providers:
            return None, {}
        try:
            parts = jwt.decode_complete(token, options={"verify_signature": False})
            return self._providers.get(parts["payload"].get("iss")), parts["header"]
        except _MALFORMED:
            raise bad_token("it is not a JWT") from None

    async def _keys(self, provider: Provider, header: Claims) -> list[Key]:
        algorithm = header.get("alg")
        if algorithm not in provider.algorithms:
            raise bad_token(f"its algorithm is not {either(provider.algorithms)}")
        keys = provider.public_keys or await self.key_sets[provider.jwks_url].named(
            header.get("kid")
        )
        return [key for key in keys if key.algorithm in (None, algorithm)]


def _verified(token: str, provider: Provider, keys: Sequence[Key]) -> Claims:
    for key in keys:
        try:
            jwt.api_jws.decode(token, key.public_key, provider.algorithms)
        except _MALFORMED:  # another key signed it, or this one is of another kind
            continue
        return _claims(token, provider, key)
    raise bad_token("it was not signed with a key of its issuer")


def _claims(token: str, provider: Provider, key: Key) -> Claims:
    try:
        return jwt.decode(
            token,
            key.public_key,
            provider.algorithms,
            issuer=provider.issuer,
            leeway=CLOCK_SKEW_SECONDS,
            options={"require": ["exp"], "verify_sub": False, "verify_aud": False},
        )
    except jwt.ExpiredSignatureError:
        raise expired_token() from None
    except jwt.ImmatureSignatureError:
        raise bad_token("its time has not come yet") from None
    except jwt.MissingRequiredClaimError as error:
        raise bad_token(f"it has no {error.claim} claim") from None
    except _MALFORMED:
        raise bad_token("a claim has the wrong type") from None


def _check_audience(provider: Provider, claims: Claims) -> None:
    if not (named := _claim(claims, provider.audience_claim)):
        raise bad_token(f"it has no {provider.audience_claim[-1]} claim")
    audiences = named if isinstance(named, list) else [named]
    if not any(audience in provider.audience for audience in audiences):
        raise bad_token("it is meant for another audience")


def _caller(provider: Provider, claims: Claims) -> Caller:
    tenant = _claim(claims, provider.tenant_claim) if provider.tenant_claim else provider.tenant
    subject = _claim(claims, provider.subject_claim)
    if type(subject) in (str, int) and subject != "":  # any other is refused below
        subject = f"{provider.subject_prefix}{subject}"
    try:
        return make_caller(
            tenant,
            _role(provider, claims),
            subject,
            min(int(claims["exp"]), 2**53),
        )
    except Refusal as refusal:
        raise bad_token(refusal) from None


def _role(provider: Provider, claims: Claims) -> str:
    """A token is a player's unless the provider's settings say otherwise."""
    if not provider.role_claim:
        return "player"
    held = _claim(claims, provider.role_claim)
    values = held.split() if isinstance(held, str) else held if isinstance(held, list) else []
    for role in HIGHER_ROLES:
        if role in provider.roles and provider.roles[role] in values:
            return role
    return "player"


def _claim(claims: Any, path: Claim) -> Any:
    for name in path:
        claims = claims.get(name) if isinstance(claims, dict) else None
    return claims
