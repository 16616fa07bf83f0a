"""The public keys of an identity provider, kept through its rotations and its outages."""

import asyncio
import json
import logging
from contextlib import aclosing, suppress
from typing import Any, NamedTuple

import jwt

from kozyr.api.outbound import HttpClient, NoAnswer
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.times import SECOND
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.engines.database import StoreError
from kozyr.store.shared_values import set_shared_value, shared_value
from kozyr.store.store import Store

REFRESH_EVERY = 300 * SECOND
LEAST_PAUSE = SECOND  # between fetches, however many tokens name unknown keys
FETCH_SECONDS = 5
DOCUMENT_BYTES = 256 * 1024

logger = logging.getLogger(__name__)


class Key(NamedTuple):
    key_id: str | None
    algorithm: str | None  # the only one that it may be used with, if its provider says
    public_key: Any


def keys_in(document: str) -> list[Key]:
    """The keys that can check a signature. Raises ValueError if this is no key set."""
    listed = json.loads(document)
    if not isinstance(listed, dict) or not isinstance(listed.get("keys"), list):
        raise ValueError("it has no list of keys")
    keys = []
    for jwk in listed["keys"]:
        # One key of a kind that is not known here must not spoil the others.
        with suppress(jwt.PyJWTError, AttributeError, KeyError, TypeError, ValueError):
            if jwk.get("use", "sig") == "sig" and jwk["kty"] != "oct" and "d" not in jwk:
                keys.append(Key(jwk.get("kid"), jwk.get("alg"), jwt.PyJWK(jwk).key))
    return keys


class KeySet:
    """The last good document is also stored, for a node that starts while the provider is down."""

    def __init__(self, url: str, store: Store, time: Time) -> None:
        self._url = url
        self._fact = f"jwks:{url}"
        self._store = store
        self._time = time
        self._document = ""
        self._keys: list[Key] = []
        self._reachable = False
        self._fetches = self._fetched_at = 0
        self._fetching: asyncio.Task[None] | None = None

    async def named(self, key_id: str | None) -> list[Key]:
        """All keys, for a token that names none."""
        await self._recall()
        too_early = self._fetches  # one that is under way may be older than the key
        while not self._known(key_id):
            await self._refresh()
            if self._fetches > too_early or not self._reachable:
                break
        keys = self._known(key_id)
        if not keys and not self._reachable:
            sentence = "The keys of the token's issuer cannot be fetched now"
            raise Refusal(Reason.IDENTITY_UNAVAILABLE, sentence, retry_after=1)
        return keys

    async def run(self) -> None:
        """Notices that a key has been withdrawn."""
        try:
            while True:
                await self._refresh()
                await self._time.sleep_until(self._fetched_at + REFRESH_EVERY)
        finally:
            if self._fetching is not None:
                self._fetching.cancel()

    def _known(self, key_id: str | None) -> list[Key]:
        return [key for key in self._keys if key_id in (None, key.key_id)]

    async def _recall(self) -> None:
        if not self._document:
            with suppress(StoreError):
                stored = await self._store.read(shared_value, self._fact)
                if stored and not self._document:  # a fetch may have been quicker
                    self._adopt(stored)

    async def _refresh(self) -> None:
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())
        await asyncio.wait([self._fetching])  # a caller that hangs up does not cancel it

    async def _fetch(self) -> None:
        await self._time.sleep_until(self._fetched_at + LEAST_PAUSE)
        self._fetches, self._fetched_at = self._fetches + 1, self._time.now()
        await self._recall()
        known = self._document
        try:
            self._adopt(await self._download())
            self._reachable = True
        except (NoAnswer, ValueError, RecursionError) as error:
            self._reachable = False
            cause = error if isinstance(error, NoAnswer) else "the answer is not a key set"
            logger.warning("Cannot fetch the keys at %s: %s", self._url, cause)
        if self._document != known:
            with suppress(StoreError):
                await self._store.write(set_shared_value, self._fact, self._document)

    def _adopt(self, document: str) -> None:
        self._keys, self._document = keys_in(document), document

    async def _download(self) -> str:
        async with aclosing(HttpClient(FETCH_SECONDS, DOCUMENT_BYTES)) as http:
            status, body, _ = await http.ask("GET", self._url, {"accept": "application/json"})
        if status != 200:
            raise NoAnswer(f"HTTP status {status}")
        if body is None:
            raise NoAnswer(f"the answer is longer than {DOCUMENT_BYTES} bytes")
        return body.decode()
