"""One stream that says what all of a player's matches want of them."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.inbox.handlers import InboxStreams
from kozyr.features.inbox.seat_news import SeatNews


class Inbox:
    def __init__(self, host: Host, feed: Feed) -> None:
        seat_news = SeatNews(host.store, feed.followers)
        host.handlers.append(InboxStreams(host.watches, seat_news, host.streams))
