"""Arenas and knockouts.

`arena.py`, `knockout.py` and `scoring.py` are the rules, and know no database. Every change is made
in the feed's turn, so a result is counted once and nobody is paired twice, whichever nodes are up.
"""

from kozyr.features.entries import Entries
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.lobby import Lobby
from kozyr.features.tournaments.director import Director
from kozyr.features.tournaments.following import follow_events
from kozyr.features.tournaments.handlers import TournamentCalls
from kozyr.features.tournaments.reading import TournamentReads
from kozyr.features.tournaments.signing_up import require_takes_entries
from kozyr.match.times import SECOND


class Tournaments:
    def __init__(self, host: Host, feed: Feed, entries: Entries, lobby: Lobby) -> None:
        director = Director(host, feed.sequencer, lobby.waiting)
        feed.sequencer.after_numbering.append(follow_events)
        entries.tournament_checks.append(require_takes_entries)
        host.handlers += [TournamentCalls(host, feed.sequencer), TournamentReads(host)]
        host.every(SECOND // 2, director.attend)
