"""Tables before their start, invitations, and the lists of matches."""

from kozyr.features.accounts import Accounts
from kozyr.features.host import Host
from kozyr.features.lobby.handlers import TableCalls
from kozyr.features.lobby.lists import MatchLists
from kozyr.features.lobby.seating import Seating
from kozyr.features.moderation import Moderation
from kozyr.features.tenants import Tenants


class Lobby:
    def __init__(
        self, host: Host, tenants: Tenants, accounts: Accounts, moderation: Moderation
    ) -> None:
        self.seating = Seating(tenants, moderation.restrictions)
        tables = TableCalls(host, tenants, moderation.restrictions, self.seating)
        host.handlers += [tables, MatchLists(host, tenants, accounts)]
