"""How long a tenant's past is kept. `kozyr archive` carries out `expiry.py`."""

from functools import partial

from kozyr.features.accounts import Accounts
from kozyr.features.host import Host
from kozyr.features.retention.guests import erase_absent_guests
from kozyr.features.retention.handlers import RetentionHolds, check_retention
from kozyr.features.tenants import Tenants
from kozyr.match.times import SECOND


class Retention:
    def __init__(self, host: Host, tenants: Tenants, accounts: Accounts) -> None:
        longest = host.watches.journal.keeps_for
        tenants.with_change.append(lambda _, __, ___, policy: check_retention(policy, longest))
        host.handlers.append(RetentionHolds(host))
        host.every(60 * SECOND, partial(erase_absent_guests, host.store, accounts.players))
