"""A player's data: giving it to them, and taking their id out of it once they are erased."""

from kozyr.features.accounts import Accounts
from kozyr.features.disputes import Disputes
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.privacy.erasing import Erasing, remove_ids_from_endings
from kozyr.features.privacy.handlers import PlayerExports
from kozyr.match.times import SECOND


class Privacy:
    def __init__(self, host: Host, feed: Feed, accounts: Accounts, disputes: Disputes) -> None:
        erasing = Erasing(host)
        accounts.players.after_erasure.append(erasing.finish)
        feed.sequencer.after_numbering.append(remove_ids_from_endings)
        host.watches.read_checks.append(erasing.require_may_open)
        host.handlers.append(PlayerExports(host, feed.sequencer, disputes.evidence))
        host.every(10 * SECOND, erasing.finish_all)
