"""Ratings, statistics and history, which are folded from the feed."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.ratings import rerating
from kozyr.features.ratings.folding import complete_bases, fold
from kozyr.features.ratings.handlers import RatingCalls
from kozyr.features.ratings.ranks import Ranks
from kozyr.features.tenants import Tenants
from kozyr.match.times import SECOND


class Ratings:
    def __init__(self, host: Host, feed: Feed, tenants: Tenants) -> None:
        feed.sequencer.before_numbering.append(complete_bases)
        feed.sequencer.after_numbering.append(fold)
        ranks = Ranks(host)
        host.handlers.append(RatingCalls(host.store, feed.sequencer, tenants, ranks))
        host.every(SECOND, ranks.set_marks)
        host.every(SECOND, lambda _: rerating.catch_up(host.store))
