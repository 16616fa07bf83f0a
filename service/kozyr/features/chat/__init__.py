"""Emotes and text between the players of a match."""

from kozyr.features.accounts import Accounts
from kozyr.features.chat import tables
from kozyr.features.chat.delivery import ChatDelivery
from kozyr.features.chat.handlers import ChatCalls
from kozyr.features.host import Host
from kozyr.features.moderation import Moderation
from kozyr.features.tenants import Tenants
from kozyr.match.times import SECOND


class Chat:
    def __init__(
        self, host: Host, tenants: Tenants, accounts: Accounts, moderation: Moderation
    ) -> None:
        calls = ChatCalls(host.matches, tenants)
        delivery = ChatDelivery(host, tenants)
        calls.on_message.append(delivery.deliver_soon)
        if host.peers is not None:
            calls.on_message.append(host.peers.pass_on_signal)
            host.peers.on_signal.append(delivery.deliver_soon)
        host.watches.on_open.append(delivery.add)
        host.watches.on_end.append(delivery.remove)
        accounts.players.with_erasure.append(tables.mark_erased)
        moderation.reports.keep_evidence.append(tables.keep_for_report)
        moderation.reports.add_evidence.append(tables.add_to_report)
        host.handlers.append(calls)
        host.jobs.append(delivery.run)
        host.every(60 * SECOND, lambda now: host.store.write(tables.forget_old, now))
