"""The file that says whose tokens are accepted beside Kozyr's own."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from kozyr.api.auth.jwks import Key
from kozyr.api.auth.tokens import DEFAULT_TENANT, ISSUER, make_caller
from kozyr.api.outbound import place_of
from kozyr.core.refusals import Refusal
from kozyr.core.text import either, nearest, quoted

# None of them has a shared secret, so a public key can never be used to sign.
ALGORITHMS = (
    *(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
)
DEFAULT_ALGORITHMS = ("RS256", "ES256", "EdDSA")
HIGHER_ROLES = ("platform", "backend", "auditor")
# Tokens that have "backend" among their roles for another reason must gain nothing by it.
DEFAULT_ROLES = {"platform": "platform", "auditor": "auditor"}

Claim = tuple[str, ...]  # a name, or the names that lead into nested objects


class Provider(NamedTuple):
    issuer: tuple[str, ...]  # its spellings
    audience: tuple[str, ...]
    audience_claim: Claim
    jwks_url: str
    public_keys: list[Key]
    algorithms: tuple[str, ...]
    tenant: str
    tenant_claim: Claim
    subject_claim: Claim
    subject_prefix: str
    shares_players_with: tuple[str, ...]  # other issuers
    role_claim: Claim
    roles: Mapping[str, str]  # the value of `role_claim` that gives each role


def read_providers(path: Path) -> list[Provider]:
    """A ValueError says what is wrong with the file."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ValueError(error.strerror) from None
    document = tomllib.loads(data.decode(json.detect_encoding(data)))
    tables = document.pop("provider", None)
    if document or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise ValueError("it must hold [[provider]] tables, and nothing else")
    providers, issuers = [], {ISSUER}
    for number, table in enumerate(tables, 1):
        try:
            provider = _provider(table, path.parent)
            for issuer in issuers.intersection(provider.issuer):
                raise ValueError(f"the issuer {quoted(issuer)} is already in use")
        except (ValueError, Refusal) as error:
            raise ValueError(f"provider {number}: {error}") from None
        providers.append(provider)
        issuers.update(provider.issuer)
    _check_sharing(providers)
    return providers


def _check_sharing(providers: Sequence[Provider]) -> None:
    for number, provider in enumerate(providers, 1):
        others = {name for other in providers if other is not provider for name in other.issuer}
        for name in set(provider.shares_players_with) - others:
            cause = f"shares_players_with names {quoted(name)}, which is no other issuer here"
            raise ValueError(f"provider {number}: {cause}")
    for one, other in combinations(providers, 2):
        if _may_share_players(one, other) and not (_names(one, other) or _names(other, one)):
            first, second = (json.dumps(provider.issuer[0]) for provider in (one, other))
            raise ValueError(
                f"the issuers {first} and {second} can name the same player, so a user of one "
                "could see the hand of a user of the other. Give each a tenant of its own, or each "
                "a subject_prefix that does not begin with the other's; either makes their users "
                "new players. If they are meant to share, give the second "
                f"shares_players_with = {first}"
            )


def _may_share_players(one: Provider, other: Provider) -> bool:
    """With the prefixes "a" and "a1", the subjects 142 and 42 are one player."""
    may_meet = one.tenant == other.tenant or bool(one.tenant_claim or other.tenant_claim)
    shorter, longer = sorted((one.subject_prefix, other.subject_prefix), key=len)
    return may_meet and longer.startswith(shorter)


def _names(one: Provider, other: Provider) -> bool:
    return any(name in other.issuer for name in one.shares_players_with)


def _provider(table: dict[str, Any], folder: Path) -> Provider:
    for name in table.keys() - set(Provider._fields):
        raise ValueError(f"{quoted(name)} is unknown; is {nearest(name, Provider._fields)} meant?")
    if ("jwks_url" in table) == ("public_keys" in table):
        raise ValueError("it needs either jwks_url or public_keys")
    if "tenant" in table and "tenant_claim" in table:
        raise ValueError("it cannot have both tenant and tenant_claim")
    provider = Provider(
        issuer=_texts(table, "issuer") or (_text(table, "issuer"),),
        audience=_texts(table, "audience") or (_text(table, "audience"),),
        audience_claim=_texts(table, "audience_claim") or ("aud",),
        jwks_url=_url(_text(table, "jwks_url")) if "jwks_url" in table else "",
        public_keys=[_public_key(folder / name) for name in _texts(table, "public_keys")],
        algorithms=_texts(table, "algorithms") or DEFAULT_ALGORITHMS,
        tenant=_text(table, "tenant", DEFAULT_TENANT),
        tenant_claim=_texts(table, "tenant_claim"),
        subject_claim=_texts(table, "subject_claim") or ("sub",),
        subject_prefix=_text(table, "subject_prefix") if "subject_prefix" in table else "",
        shares_players_with=_texts(table, "shares_players_with"),
        role_claim=_texts(table, "role_claim"),
        roles=_roles(table),
    )
    for algorithm in set(provider.algorithms) - set(ALGORITHMS):
        raise ValueError(f"the algorithm {quoted(algorithm)} is not {either(ALGORITHMS)}")
    make_caller(provider.tenant, "player", f"{provider.subject_prefix}1", 0)
    return provider


def _text(table: Mapping[str, Any], name: str, default: str | None = None) -> str:
    value = table.get(name, default)
    if not isinstance(value, str) or not value:
        raise ValueError(f"{name} must be given, as a string")
    return value


def _texts(table: Mapping[str, Any], name: str) -> tuple[str, ...]:
    if name not in table:
        return ()
    values = table[name] if isinstance(table[name], list) else [table[name]]
    if not values or not all(isinstance(value, str) and value for value in values):
        raise ValueError(f"{name} must be a string or a list of strings")
    return tuple(values)


def _url(url: str) -> str:
    try:
        place_of(url)
    except ValueError as problem:
        raise ValueError(f"jwks_url {problem}") from None
    return url


def _public_key(path: Path) -> Key:
    try:
        return Key(None, None, load_pem_public_key(path.read_bytes()))
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, UnsupportedAlgorithm):
        raise ValueError(f"{path} is not a PEM public key") from None


def _roles(table: Mapping[str, Any]) -> dict[str, str]:
    roles = table.get("roles", DEFAULT_ROLES)
    if "roles" in table and "role_claim" not in table:
        raise ValueError("roles needs a role_claim")
    if not isinstance(roles, dict) or not roles.keys() <= set(HIGHER_ROLES):
        raise ValueError(f"roles must be a table whose keys are {either(HIGHER_ROLES)}")
    return {role: _text(roles, role) for role in roles}
