"""Joining and leaving a tournament."""

from collections.abc import Collection
from hashlib import sha256

from sqlalchemy import Connection, exists, func, insert, select, update

from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.text import counted, excerpt
from kozyr.features.accounts.tables import barred_among
from kozyr.features.entries import tournaments as entries
from kozyr.features.moderation.suspensions import suspended, unavailable
from kozyr.features.moderation.tables import blocks_between
from kozyr.features.tournaments import tables
from kozyr.features.tournaments.arena import REST_AFTER_WALKING_AWAY
from kozyr.features.tournaments.model import (
    AWAITING_PARTNERS,
    DISQUALIFIED,
    IN,
    OUT,
    RUNNING,
    SIGNED_UP,
    WITHDRAWN,
    Team,
)
from kozyr.features.tournaments.stored import StoredTournament, require_well_formed
from kozyr.features.tournaments.tables import IS_OPEN, entrants, tournaments
from kozyr.match.fields import invalid
from kozyr.match.model import PLAYER
from kozyr.store.log.erasures import erasures_of
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.tournament_pb2 import Entrant, Tournament

MOST_FOR_A_PLAYER = 20  # tournaments that are not over


def join(stored: StoredTournament, player: str, partners: Collection[str]) -> Team:
    team = stored.team_of(player)
    if team is not None and team.state == DISQUALIFIED:
        raise Refusal(Reason.PLAYER_REMOVED, "You have been put out of this tournament")
    if team is not None and team.state == IN and not stored.is_over:
        return _with_these(team, player, partners)
    require_open(stored.summary)
    _require_welcome(stored, player, partners)
    if team is None or team.state == AWAITING_PARTNERS:
        team = _sign_up(stored, player, partners, is_new=team is None)
    _with_these(team, player, partners if team.state != AWAITING_PARTNERS else ())
    are_all_here = _check_in(stored, team, player)
    if team.state == WITHDRAWN or (team.state == SIGNED_UP and are_all_here):
        team.state, team.free_since = IN, max(team.free_since, stored.now)
    return team


def leave(stored: StoredTournament, player: str, for_good: bool) -> str:
    """Gives the match that their team has now, if any."""
    if (team := stored.team_of(player)) is None or stored.is_over or team.state == DISQUALIFIED:
        return ""
    if not (team.has_played or team.match_id or team.free_since > stored.now):
        stored.remove([team], GrantedEntry.RELEASE_CAUSE_DECLINED)
    elif for_good:
        team.state = DISQUALIFIED
    elif team.state != OUT:
        team.state = WITHDRAWN
    if team.match_id:
        team.free_since = stored.now + REST_AFTER_WALKING_AWAY
    return team.match_id


def disqualify(stored: StoredTournament, player: str) -> str:
    """As `leave`. One who is simply taken out is remembered, without their partners."""
    was_in, match_id = stored.team_of(player), leave(stored, player, for_good=True)
    if was_in and not stored.team_of(player):
        stored.forget_teams()
        _insert(stored, player, DISQUALIFIED)
    return match_id


def require_open(summary: Tournament) -> None:
    if summary.status > RUNNING or (
        summary.status == RUNNING and summary.terms.HasField("knockout")
    ):
        why = "has started" if summary.status == RUNNING else "is over"
        raise Refusal(Reason.TOURNAMENT_CLOSED, f"The tournament {why}")


def require_takes_entries(connection: Connection, tenant: str, tournament_id: str) -> None:
    own = tables.of(tournaments, tenant, require_well_formed(tournament_id))
    if not (found := tables.summaries(connection, own)):
        raise tables.not_found(tournament_id)
    if not found[0].terms.entry_required:
        raise invalid("tournament_id", "names a tournament that requires no entry")
    require_open(found[0])


def open_tournaments_of(connection: Connection, tenant: str, player: str) -> list[str]:
    is_in = exists().where(
        entrants.c.tenant == tenant,
        entrants.c.tournament_id == tournaments.c.tournament_id,
        entrants.c.player_id == player,
    )
    query = select(tournaments.c.tournament_id).where(
        tournaments.c.tenant == tenant, IS_OPEN, is_in
    )
    return list(connection.scalars(query))


def _with_these(team: Team, player: str, partners: Collection[str]) -> Team:
    if partners and {player, *partners} != set(team.players):
        raise invalid("partner_ids", "are not those with whom the player has entered")
    return team


def _require_welcome(stored: StoredTournament, player: str, partners: Collection[str]) -> None:
    """A block keeps nobody from an opponent, or it would be a way round the strongest."""
    connection, tenant, creator = stored.connection, stored.tenant, stored.summary.creator
    if barred := barred_among(connection, tenant, [player]):
        raise suspended(player) if barred[player] else unavailable(player)
    others = [*partners, *([creator.subject] if creator.role == PLAYER else [])]
    for blocker, _ in blocks_between(connection, tenant, others, [player]) if others else ():
        sentence = '"{player}" does not want to play with you'
        raise Refusal(Reason.PLAYER_BLOCKED, sentence, player=excerpt(blocker))


def _sign_up(
    stored: StoredTournament, player: str, partners: Collection[str], is_new: bool
) -> Team:
    """Until all have named one another, each is a team of their own, and may name others."""
    connection, size = stored.connection, stored.summary.team_size
    if len(members := sorted({player, *partners})) != size or len(partners) != size - 1:
        raise invalid("partner_ids", f"must name {counted(size - 1, 'other player')}")
    if is_new:
        _add(stored, player)
    named = sha256("\n".join(members).encode()).digest()
    own = update(entrants).where(stored.owns(entrants))
    connection.execute(own.where(entrants.c.player_id == player).values(awaited_team=named))
    agreed = entrants.c.player_id.in_(members), entrants.c.awaited_team == named
    numbers = connection.scalars(
        select(entrants.c.number).where(stored.owns(entrants), *agreed)
    ).all()
    if len(numbers) == size:
        connection.execute(
            own.where(*agreed).values(number=min(numbers), state=SIGNED_UP, awaited_team=None)
        )
    stored.has_news = True
    stored.forget_teams()
    team = stored.team_of(player)
    assert team is not None
    return team


def _add(stored: StoredTournament, player: str) -> None:
    connection, tenant, summary = stored.connection, stored.tenant, stored.summary
    if summary.player_count >= stored.terms.max_players:
        sentence = "The tournament has its {limit} players"
        raise Refusal(Reason.TOURNAMENT_FULL, sentence, limit=stored.terms.max_players)
    erased = erasures_of(connection, tenant, [player]).get(player, ())
    if any(stored.team_of(each.pseudonym) for each in erased):
        raise Refusal(Reason.PLAYER_REMOVED, "You were in this tournament before you were erased")
    if len(open_tournaments_of(connection, tenant, player)) >= MOST_FOR_A_PLAYER:
        raise limit_reached("tournaments for one player", MOST_FOR_A_PLAYER, retry_after=3600)
    if stored.terms.entry_required:
        entries.seat(connection, tenant, stored.id, player, stored.now)
    _insert(stored, player, AWAITING_PARTNERS)


def _insert(stored: StoredTournament, player: str, state: Entrant.State.ValueType) -> None:
    connection = stored.connection
    last = connection.scalar(select(func.max(entrants.c.number)).where(stored.owns(entrants)))
    team = Team((last or 0) + 1, state=state)
    row = {"tenant": stored.tenant, "tournament_id": stored.id, "player_id": player}
    connection.execute(
        insert(entrants),
        row | {"checked_in": False, **tables.values_of(team)},
    )
    stored.summary.player_count += 1


def _check_in(stored: StoredTournament, team: Team, player: str) -> bool:
    """Whether the whole team has checked in now."""
    if stored.terms.HasField("knockout") and stored.now < stored.opens_at:
        return False
    own = stored.owns(entrants), entrants.c.player_id == player
    stored.connection.execute(update(entrants).where(*own).values(checked_in=True))
    missing = stored.owns(entrants), entrants.c.player_id.in_(team.players), ~entrants.c.checked_in
    return not stored.connection.scalar(select(exists().where(*missing)))
