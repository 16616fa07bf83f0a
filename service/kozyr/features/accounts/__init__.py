"""Guests, display names and erasure."""

from kozyr.api.auth.tokens import Tokens
from kozyr.features.accounts.guests import Guests
from kozyr.features.accounts.handlers import Players
from kozyr.features.accounts.revocations import Revocations
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.tenants import Tenants
from kozyr.match.times import SECOND


class Accounts:
    def __init__(
        self, host: Host, feed: Feed, tenants: Tenants, tokens: Tokens, guests_allowed: bool
    ) -> None:
        self.revocations = Revocations(host)
        self.players = Players(host, feed, tenants, self.revocations)
        host.handlers += [Guests(host, tokens, guests_allowed, self.revocations), self.players]
        host.every(SECOND, lambda _: self.revocations.refresh())
