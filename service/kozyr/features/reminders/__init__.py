"""Turn reminders, from which a platform makes push notifications."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.reminders.jobs import TurnReminders, begin


class Reminders:
    def __init__(self, host: Host, feed: Feed) -> None:
        feed.sequencer.after_numbering.append(begin)
        host.jobs.append(
            TurnReminders(host.matches, host.watches.presence, feed.sequencer.wake).run
        )
