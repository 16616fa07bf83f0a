"""Tables before their start, invitations, and the lists of matches."""

from kozyr.features.accounts import Accounts
from kozyr.features.entries import Entries
from kozyr.features.host import Host
from kozyr.features.lobby.handlers import TableCalls
from kozyr.features.lobby.lists import MatchLists
from kozyr.features.lobby.seating import Seating
from kozyr.features.lobby.waiting_tables import WaitingTables
from kozyr.features.moderation import Moderation
from kozyr.features.tenants import Tenants


class Lobby:
    def __init__(
        self,
        host: Host,
        tenants: Tenants,
        accounts: Accounts,
        moderation: Moderation,
        entries: Entries,
    ) -> None:
        self.seating = Seating(host.store)
        self.waiting = waiting = WaitingTables(host.matches, self.seating)
        tenants.after_change.append(waiting.after_policy_change)
        moderation.after_restricting.append(waiting.after_restricting)
        accounts.players.before_erasure.append(waiting.before_erasure)
        host.handlers += [
            TableCalls(host, tenants, self.seating, waiting, entries),
            MatchLists(host, tenants),
        ]
