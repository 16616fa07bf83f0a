"""Folding the feed into history, statistics and ratings, and folding it again from its start."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from kozyr.games.wire import game_named_in
from kozyr.platform.feed import events
from kozyr.platform.ratings.skill import Verdict, new_skills, verdicts
from kozyr.store.engines.database import Database
from kozyr.store.locks import Lock, take_lock
from kozyr.store.platform import feed, standings
from kozyr.store.platform.standings import UNIT, Played, Skill, Standing
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Match

PAGE = 1000
LEAST_SIGMA = UNIT // 100

_ENDINGS = (events.FINISHED, events.ABORTED, events.VOIDED)


def fold(connection: Connection, tenant: str, newest: Sequence[FeedEvent] = ()) -> int:
    """Only in the feed's turn. Folds the next events, and says how many. They are `newest`, which
    then need not be read back, unless a rebuild has left the standings behind."""
    done = standings.folded_up_to(connection, tenant)
    in_step = newest and int(newest[0].cursor) == done + 1
    page = newest if in_step else feed.events_after(connection, tenant, done, PAGE)
    ended = [e for e in page if e.type in _ENDINGS and e.match.HasField("start_time")]
    if ended:
        _Ledger(connection, tenant).enter(ended)
    standings.set_folded_up_to(connection, tenant, done + len(page))
    return len(page)


async def rebuild_standings(database: Database) -> None:
    """Nodes may be serving meanwhile."""

    def step(connection: Connection, tenant: str, first: bool) -> int:
        take_lock(connection, Lock.FEED)
        if first:
            standings.start_over(connection, tenant)
        return fold(connection, tenant)

    tenant = await database.read(partial(feed.tenant_after, tenant=""))
    while tenant is not None:
        first = True
        while await database.write(partial(step, tenant=tenant, first=first)) == PAGE:
            first = False
        tenant = await database.read(partial(feed.tenant_after, tenant=tenant))


class _Ledger:
    """One page of one tenant's feed, read and written in a few statements."""

    def __init__(self, connection: Connection, tenant: str) -> None:
        self._connection = connection
        self._tenant = tenant
        self._known: standings.Standings = {}
        self._changed: standings.Standings = {}
        self._played: dict[tuple[str, bytes], Played] = {}

    def enter(self, ended: Sequence[FeedEvent]) -> None:
        players = {seat.player_id for event in ended for seat in event.match.seats if not seat.bot}
        self._known = standings.standings_of(self._connection, self._tenant, players)
        for event in ended:
            if event.type == events.VOIDED:
                self._take_back(event.match)
            else:
                self._count(event.match, int(event.cursor))
        standings.save_standings(self._connection, self._tenant, self._changed)
        standings.save_history(self._connection, self._tenant, list(self._played.values()))

    def _count(self, match: Match, position: int) -> None:
        key, judged = bytes.fromhex(match.match_id), verdicts(match)
        before = [self._standing(seat.player_id, match).skill for seat in match.seats]
        after = new_skills(match, before) if match.rated and judged else {}
        for index, seat in enumerate(match.seats):
            if not seat.bot:
                change = (*before[index], *after[index]) if index in after else ()
                played = Played(seat.player_id, position, key, *change)
                self._played[seat.player_id, key] = played
                if index in judged:
                    self._add(match, played, judged[index], sign=1)

    def _take_back(self, match: Match) -> None:
        """The match's own difference is undone. Later matches keep what they gave."""
        key = bytes.fromhex(match.match_id)
        for index, verdict in verdicts(match).items():
            player = match.seats[index].player_id
            played = self._played.get((player, key)) or standings.played_in(
                self._connection, self._tenant, player, key
            )
            if played is not None:
                self._add(match, played, verdict, sign=-1)

    def _add(self, match: Match, played: Played, verdict: Verdict, sign: int) -> None:
        old = self._standing(played.player_id, match)
        before, after = played.change or (Skill(), Skill())
        key = played.player_id, _game_of(match)
        self._known[key] = self._changed[key] = Standing(
            played=old.played + sign,
            won=old.won + sign * verdict.won,
            lost=old.lost + sign * verdict.lost,
            rated=old.rated + sign * (played.change is not None),
            mu=old.mu + sign * (after.mu - before.mu),
            sigma=max(old.sigma + sign * (after.sigma - before.sigma), LEAST_SIGMA),
        )

    def _standing(self, player: str, match: Match) -> Standing:
        return self._known.get((player, _game_of(match)), Standing())


def _game_of(match: Match) -> str:
    return game_named_in(match.settings.rules)
