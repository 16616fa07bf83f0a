"""The expert bot's verdict on each move of a finished match."""

from kozyr.bots.pool import BotPool
from kozyr.features.disputes import Disputes
from kozyr.features.host import Host
from kozyr.features.reviews.handlers import ReviewCalls


class Reviews:
    def __init__(self, host: Host, disputes: Disputes, bots: BotPool) -> None:
        allowances = host.watches.allowances
        host.handlers.append(ReviewCalls(disputes.evidence, bots, allowances, host.streams))
