"""Turn reminders, from which a platform makes push notifications."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.reminders.jobs import TurnReminders, begin
from kozyr.match.times import SECOND


class Reminders:
    def __init__(self, host: Host, feed: Feed) -> None:
        feed.sequencer.after_numbering.append(begin)
        reminders = TurnReminders(host.matches, host.watches.presence, feed.sequencer.wake)
        # Resting first also lets a new node hear who is connected to the others.
        host.every(SECOND, reminders.remind)
