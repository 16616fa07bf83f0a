"""One page of one tenant's feed, entered into history and standings in a few statements."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection

from kozyr.core.seats import Seat
from kozyr.features.feed.events import VOIDED
from kozyr.features.ratings import first_rules, tables
from kozyr.features.ratings.rules import Effect, Scoring
from kozyr.features.ratings.tables import UNIT, Ladder, Played, Skill, Standing
from kozyr.games.wire import game_named_in
from kozyr.match.origins import BY_PLATFORM
from kozyr.match.times import DAY, milliseconds
from kozyr.match.views.pseudonyms import with_pseudonyms
from kozyr.runtime.matches.pseudonyms import pseudonyms_in
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Match
from kozyr.v1.player_service_pb2 import Counted

LEAST_SIGMA = UNIT // 100


class Ledger:
    def __init__(self, connection: Connection, tenant: str) -> None:
        self._connection = connection
        self._tenant = tenant
        self._known: tables.Standings = {}
        self._changed: tables.Standings = {}
        self._played: dict[tuple[str, bytes], Played] = {}
        self._wins: dict[tuple[str, str], list[int]] = defaultdict(list)  # times, by pair

    def enter(self, ended: Sequence[FeedEvent]) -> None:
        ended = self._with_pseudonyms(ended)
        self._known = tables.standings_of(self._connection, self._tenant, _players_in(ended))
        self._load_wins(ended)
        for event in ended:
            if event.type == VOIDED:
                self._take_back(event.match)
            else:
                self._count(event)
        self._save()

    def enter_again(self, ended: Sequence[FeedEvent], folded: int) -> None:
        """Rates these anew. Standings are sums of changes, so later matches just stay in them."""
        connection, tenant = self._connection, self._tenant
        keys = [bytes.fromhex(event.match.match_id) for event in ended]
        rows = tables.played_in(connection, tenant, keys)
        rated = {row.match_id for row in rows if row.change}  # and so not voided
        ended = [event for event, key in zip(ended, keys, strict=True) if key in rated]
        if not (ended := self._with_pseudonyms(ended)):
            return
        players = _players_in(ended)
        self._known = tables.standings_of(connection, tenant, players)
        later = tables.changes_after(connection, tenant, players, int(ended[-1].cursor), folded)
        self._shift(later, sign=-1)
        self._played = {(row.player_id, row.match_id): row for row in rows if row.match_id in rated}
        for event in reversed(ended):
            self._take_back(event.match)
        self._load_wins(ended)
        for event in ended:
            self._count(event)
        self._shift(later, sign=1)
        self._save()

    def carry_over(self, ended: Sequence[FeedEvent]) -> None:
        """Adds events that expire to what a rebuild begins with, as history has them."""
        self._change_expired([(event, -1 if event.type == VOIDED else 1) for event in ended])

    @contextmanager
    def rewriting_expired(self, void: FeedEvent) -> Iterator[None]:
        """For a change to the history of a match whose ending has been carried over."""
        self._change_expired([(void, -1)])
        yield
        self._change_expired([(void, 1)])

    def _change_expired(self, signed: Sequence[tuple[FeedEvent, int]]) -> None:
        connection, tenant, table = self._connection, self._tenant, tables.expired_standings
        ended = self._with_pseudonyms([event for event, _ in signed])
        self._known = tables.standings_of(connection, tenant, _players_in(ended), table)
        for event, (_, sign) in zip(ended, signed, strict=True):
            self._add_as_stored(event.match, sign)
        tables.save_standings(connection, tenant, self._changed, table)

    def _with_pseudonyms(self, ended: Sequence[FeedEvent]) -> list[FeedEvent]:
        found = pseudonyms_in(self._connection, self._tenant, [event.match for event in ended])
        renamed = list(ended)
        for index, pseudonyms in enumerate(found):
            if pseudonyms:
                renamed[index] = copy.deepcopy(ended[index])
                renamed[index].match.CopyFrom(with_pseudonyms(ended[index].match, pseudonyms))
        return renamed

    def _shift(self, changes: Sequence[tables.Changes], sign: int) -> None:
        for player, game, stored, count, mu, sigma in changes:
            counted = Counted.FromString(stored or b"")
            key = player, Ladder(game, counted.season, counted.pool).key
            old = self._known[key]
            self._known[key] = self._changed[key] = old._replace(
                rated=old.rated + sign * count,
                mu=old.mu + sign * mu,
                sigma=old.sigma + sign * sigma,
            )

    def _save(self) -> None:
        tables.save_standings(self._connection, self._tenant, self._changed)
        tables.save_history(self._connection, self._tenant, list(self._played.values()))

    def _load_wins(self, all_ended: Sequence[FeedEvent]) -> None:
        if ended := [e for e in all_ended if e.rating_basis.origin > BY_PLATFORM and e.match.rated]:
            since = min(milliseconds(event.time) for event in ended) - DAY
            players, first = _players_in(ended), int(all_ended[0].cursor)
            for won in tables.wins_since(self._connection, self._tenant, players, since, first):
                self._note_win(won)

    def _note_win(self, played: Played) -> None:
        for loser in played.beaten.split("\n") if played.beaten else ():
            self._wins[played.player_id, loser].append(played.ended_at or 0)

    def _count(self, event: FeedEvent) -> None:
        match, basis, time = event.match, event.rating_basis, milliseconds(event.time)
        ladder = Ladder(game_named_in(match.settings.rules), basis.season, basis.pool)
        ids = [seat.player_id for seat in match.seats]
        before = [self._known.get((player, ladder.key), Standing()) for player in ids]

        def recent_wins(winner: Seat, loser: Seat) -> int:
            return sum(then > time - DAY for then in self._wins[ids[winner], ids[loser]])

        if basis.rules_version:
            effects = Scoring(match, basis, before, recent_wins).effects()
        else:
            effects = _by_first_rules(match, [standing.skill for standing in before])
        for seat in (seat for seat, chair in enumerate(match.seats) if not chair.bot):
            played = Played(ids[seat], int(event.cursor), bytes.fromhex(match.match_id))
            if (effect := effects.get(seat)) is not None:
                played = played.with_change(before[seat].skill, effect.skill)
                if basis.rules_version:
                    played = played._replace(counted=effect.counted.SerializeToString())
                if effect.beaten:
                    beaten = "\n".join(ids[loser] for loser in effect.beaten)
                    played = played._replace(ended_at=time, beaten=beaten)
                self._add(match, played, effect.counted, sign=1)
                self._note_win(played)
            self._played[played.player_id, played.match_id] = played

    def _take_back(self, match: Match) -> None:
        """The match's own difference is undone. `rerating.py` sees to the later ones."""
        self._add_as_stored(match, sign=-1)

    def _add_as_stored(self, match: Match, sign: int) -> None:
        key, stored = bytes.fromhex(match.match_id), {}
        if not any((seat.player_id, key) in self._played for seat in match.seats):
            rows = tables.played_in(self._connection, self._tenant, [key])
            stored = {row.player_id: row for row in rows}
        for seat, verdict in first_rules.verdicts(match).items():
            player = match.seats[seat].player_id
            if (played := self._played.get((player, key)) or stored.get(player)) is not None:
                counted = (
                    Counted.FromString(played.counted) if played.counted else _counted(verdict)
                )
                self._add(match, played, counted, sign)

    def _add(self, match: Match, played: Played, counted: Counted, sign: int) -> None:
        if counted.rule == Counted.RULE_SCRIPTED:
            return
        ladder = Ladder(game_named_in(match.settings.rules), counted.season, counted.pool)
        key = played.player_id, ladder.key
        old, rated = self._known.get(key, Standing()), sign * (played.change is not None)
        before, after = played.change or (Skill(), Skill())
        self._known[key] = self._changed[key] = Standing(
            played=old.played + sign,
            won=old.won + sign * counted.won,
            lost=old.lost + sign * counted.lost,
            rated=old.rated + rated,
            mu=old.mu + sign * (after.mu - before.mu),
            sigma=max(old.sigma + sign * (after.sigma - before.sigma), LEAST_SIGMA),
            rated_won=old.rated_won + rated * counted.won,
            rated_lost=old.rated_lost + rated * counted.lost,
        )


def _players_in(ended: Sequence[FeedEvent]) -> set[str]:
    return {seat.player_id for event in ended for seat in event.match.seats if not seat.bot}


def _by_first_rules(match: Match, skills: Sequence[Skill]) -> dict[Seat, Effect]:
    judged = first_rules.verdicts(match)
    after = first_rules.new_skills(match, skills) if match.rated and judged else {}
    return {seat: Effect(_counted(verdict), after.get(seat)) for seat, verdict in judged.items()}


def _counted(verdict: first_rules.Verdict) -> Counted:
    return Counted(won=verdict.won, lost=verdict.lost)
