"""Guests, display names and erasure."""

from kozyr.api.auth.tokens import Tokens
from kozyr.features.accounts.guests import Guests
from kozyr.features.accounts.handlers import Players
from kozyr.features.accounts.revocations import Revocations
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.match.times import SECOND


class Accounts:
    def __init__(self, host: Host, feed: Feed, tokens: Tokens, guests_allowed: bool) -> None:
        self.revocations = Revocations(host)
        self.players = Players(host, feed, self.revocations)
        host.handlers += [Guests(host.store, tokens, guests_allowed, host.limits), self.players]
        host.every(SECOND, lambda _: self.revocations.refresh())
