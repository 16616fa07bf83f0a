"""One look at a tournament: starting it, counting its results, booking its tables and ending it."""

from statistics import mean

from sqlalchemy import Connection, bindparam, select, update

from kozyr.features.feed.events import TOURNAMENT_STARTED
from kozyr.features.ratings.tables import Ladder, Standing, standings_of
from kozyr.features.tenants.tables import policy_of
from kozyr.features.tournaments import arena, knockout
from kozyr.features.tournaments.bookings import Booked, MatchToCreate, book, matches_for
from kozyr.features.tournaments.knockout import Heat
from kozyr.features.tournaments.model import CHECK_IN, IN, RUNNING, Team
from kozyr.features.tournaments.stored import StoredTournament
from kozyr.features.tournaments.tables import NEEDS_WORK, Stage, players_in, tables
from kozyr.features.tournaments.terms import side_count
from kozyr.games.wire import game_named_in
from kozyr.match.model import CLOCK
from kozyr.match.times import SECOND, milliseconds, timestamp
from kozyr.runtime.clocks.outages import Outages
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.tournament_pb2 import Tournament, TournamentTable

# Those who finish within this time are paired together, and so by their points.
LOOK_EVERY = 2 * SECOND
# A table whose node died before it could create the match is taken up again after this long.
CREATION_OVERDUE = 5 * SECOND
# A move that was made just before an arena's end may still be on its way to the feed.
LAST_RESULTS = 2 * SECOND


def look_at(
    connection: Connection,
    tenant: str,
    tournament_id: str,
    now: int,
    outages: Outages,
    restored_at: int,
) -> list[MatchToCreate]:
    stored = StoredTournament(connection, tenant, tournament_id, CLOCK, now)
    if stored.due_at is None or stored.due_at > now:  # another node was quicker
        return []
    stored.due_at, to_create = now + LOOK_EVERY, []
    if stored.terms.entry_required and milliseconds(stored.summary.create_time) < restored_at:
        if stored.summary.status != RUNNING:
            stored.schedule_next()
        stored.end(Tournament.CANCEL_CAUSE_RESTORED)
    else:
        to_create = Look(stored, outages).take()
    stored.save()
    return to_create


class Look:
    def __init__(self, stored: StoredTournament, outages: Outages) -> None:
        self._stored, self._summary, self._terms = stored, stored.summary, stored.terms
        self._connection, self._now = stored.connection, stored.now
        self._outages = outages
        self._sides = side_count(stored.terms)
        self._teams: dict[int, Team] = {}

    def take(self) -> list[MatchToCreate]:
        summary, is_arena = self._summary, self._terms.HasField("arena")
        if summary.status != RUNNING and not self._start_if_due():
            return []
        self._teams = self._stored.teams()
        if is_arena:
            self._extend_arena()
        overdue, replays = self._count_results()
        heats = self._pair_arena() if is_arena else replays or self._next_round()
        if self._stored.is_over:
            return []
        return matches_for(self._stored, overdue | book(self._stored, heats), self._teams)

    def _start_if_due(self) -> bool:
        stored, summary = self._stored, self._summary
        if self._now < stored.opens_at:
            stored.due_at = stored.opens_at
            return False
        if self._terms.HasField("knockout"):
            start = stored.planned_start + self._outages.time_lost_since(stored.opens_at)
            summary.status = CHECK_IN
            summary.start_time.CopyFrom(timestamp(start))
            if self._now < start:
                stored.due_at = min(start, self._now + LOOK_EVERY)
                return False
        stored.schedule_next()
        if self._terms.HasField("knockout") and not self._seed():
            stored.end(Tournament.CANCEL_CAUSE_TOO_FEW_PLAYERS)
            return False
        summary.status = RUNNING
        stored.tell(TOURNAMENT_STARTED)
        return True

    def _seed(self) -> bool:
        stored, teams = self._stored, self._stored.teams().values()
        if len(came := [team for team in teams if team.state == IN]) < 2:
            return False
        stored.remove((t for t in teams if t.state != IN), GrantedEntry.RELEASE_CAUSE_TABLE_CLOSED)
        season = policy_of(self._connection, stored.tenant).season
        ladder = Ladder(game_named_in(self._terms.rules), season).key
        known = standings_of(self._connection, stored.tenant, players_in(came))

        def strength(team: Team) -> tuple[float, int]:
            ratings = (known.get((each, ladder), Standing()).skill.value for each in team.players)
            return -mean(ratings), team.number

        for seed, team in enumerate(sorted(came, key=strength), 1):
            team.seed = seed
        stored.admit(came)
        stored.close_entries()
        return True

    def _extend_arena(self) -> None:
        start = self._stored.planned_start
        lasts = milliseconds(self._terms.arena.duration) + self._outages.time_lost_since(start)
        self._summary.end_time.CopyFrom(timestamp(start + lasts))

    def _count_results(self) -> tuple[Booked, list[Heat]]:
        """Gives the tables whose matches are overdue, and those who must play again."""
        own = self._stored.owns(tables)
        overdue, replays, changed = {}, list[Heat](), []
        for row in self._connection.execute(select(tables).where(own, NEEDS_WORK)).all():
            table, stage = TournamentTable.FromString(row.summary), Stage.COUNTED
            if row.stage == Stage.BOOKED:
                if self._now < row.booked_at + CREATION_OVERDUE:
                    continue
                overdue[row.request_id] = table
                stage = Stage.BOOKED
            elif self._terms.HasField("knockout"):
                is_final = table.round == self._summary.round and self._is_final()
                replays += filter(None, [knockout.count(table, self._teams, is_final)])
            elif row.stage == Stage.ENDED:
                arena.count(table, self._teams, milliseconds(self._summary.end_time))
                self._stored.admit(self._teams[side.entrant] for side in table.sides if side.place)
            else:
                arena.take_back(table, self._teams)
            summary = table.SerializeToString()
            changed.append(
                {"its": row.number, "stage": stage, "summary": summary, "booked_at": self._now}
            )
        if changed:
            self._connection.execute(
                update(tables).where(own, tables.c.number == bindparam("its")), changed
            )
            self._stored.has_news = True
        return overdue, replays

    def _is_final(self) -> bool:
        in_this_round = sum(team.round == self._summary.round for team in self._teams.values())
        return in_this_round <= self._sides

    def _pair_arena(self) -> list[Heat]:
        ends_at, teams = milliseconds(self._summary.end_time), list(self._teams.values())
        if self._now < ends_at:
            return [Heat(table, 0) for table in arena.pair(teams, self._sides, self._now)]
        if self._now >= ends_at + LAST_RESULTS:
            has_played = any(team.has_played for team in teams)
            self._stored.end(*([] if has_played else [Tournament.CANCEL_CAUSE_TOO_FEW_PLAYERS]))
        return []

    def _next_round(self) -> list[Heat]:
        if any(team.match_id for team in self._teams.values()):
            return []
        if len(left := [team for team in self._teams.values() if team.state == IN]) < 2:
            self._stored.end()
            return []
        self._summary.round += 1
        for team in left:
            team.round = self._summary.round
        return knockout.next_round(left, self._sides, self._terms.knockout.advancing)
