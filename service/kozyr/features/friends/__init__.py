"""Friends, and what they can see of one another."""

from kozyr.features.friends import friendships
from kozyr.features.friends.handlers import FriendCalls
from kozyr.features.friends.online import OnlinePlayers
from kozyr.features.host import Host
from kozyr.features.moderation import Moderation
from kozyr.features.tenants import Tenants
from kozyr.match.times import SECOND


class Friends:
    def __init__(self, host: Host, tenants: Tenants, moderation: Moderation) -> None:
        online = OnlinePlayers(host)
        moderation.with_block.append(friendships.part)
        host.handlers.append(FriendCalls(host, tenants))
        host.every(2 * SECOND, online.report)
        host.every(60 * SECOND, online.forget_dead_nodes)
        host.every(60 * SECOND, lambda now: host.store.write(friendships.forget_lapsed, now))
