"""What is stored beside the log, as functions of a match's state."""

from kozyr.match.commands import clock
from kozyr.match.model import PLAYING, WAITING, Match
from kozyr.match.origins import rematch_of
from kozyr.match.times import SECOND
from kozyr.match.version import MatchVersion
from kozyr.match.views.feed import feed_events, seats_gone_out
from kozyr.match.views.summary import invite_code, is_private, summary
from kozyr.runtime.matches.rows import row_of
from kozyr.runtime.sealing.keys import MatchKey
from kozyr.store.log.changes import Change, Listing
from kozyr.store.log.match_list import Search
from kozyr.v1.match_pb2 import CAUSE_DECLINED

# The node that appends an entry makes the bot's move that follows. After this long, any node does.
BOT_OVERDUE = 5 * SECOND
DECLINED_REMATCH_TAG = "declined rematch"


def player_tag(player: str) -> str:
    return f"player:{player}"


def host_tag(player: str) -> str:
    return f"host:{player}"


def invite_tag(code: str) -> str:
    return f"invite:{code}"


def label_tag(key: str, value: str) -> str:
    return f"label:{key}\n{value}"  # neither may hold a line break


def public_label_tag(key: str, value: str) -> str:
    return f"public:{key}\n{value}"


def open_matches_of(tenant: str, player: str, *statuses: int) -> Search:
    """Those in which the player has a seat, or is expected."""
    tags = [player_tag(player)]
    return Search(
        tenant, statuses=statuses or (WAITING, PLAYING), tags=tags, only_open=True, sees_all=True
    )


def tags_of(match: Match) -> set[str]:
    terms = match.terms
    tags = {player_tag(chair.player) for chair in match.chairs if chair.player and not chair.bot}
    tags.update(label_tag(*label) for label in terms.labels.items())
    tags.update(public_label_tag(*label) for label in terms.settings.public_labels.items())
    if match.result and match.result.cause == CAUSE_DECLINED and rematch_of(terms):
        tags.add(DECLINED_REMATCH_TAG)
    if terms.settings.invite_only:
        tags |= {invite_tag(invite_code(terms)), host_tag(terms.settings.host_id)}
    return tags


def check_at(match: Match) -> int | None:
    """When the match needs looking at, if no command comes first."""
    return clock.deadline(match) if clock.bot_to_move(match) is None else match.time + BOT_OVERDUE


def listing_of(match: Match) -> Listing:
    terms = match.terms
    return Listing(
        tenant=terms.tenant,
        game=terms.game.name,
        creator=terms.creator.subject,
        creator_role=terms.creator.role,
        invite_only=is_private(terms.settings),
        created_at=terms.created_at,
        version=match.version,
        status=match.status,
        ending=match.result.ending if match.result else 0,
        check_at=check_at(match),
        summary=summary(match).SerializeToString(deterministic=True),
    )


def change_for(before: Match | None, version: MatchVersion, key: MatchKey | None = None) -> Change:
    """Most moves write their entry and nothing else."""
    match, row = version.match, row_of(version)
    if key is not None:
        row = key.seal_row(row, ends_match=match.over and not (before and before.over))
    if before and not (_is_news(before, version) or _due_sooner(before, match)):
        return Change(match.terms.match_id, row)
    had, has = tags_of(before) if before else set(), tags_of(match)
    has_just_ended = before and match.over and not before.over  # so its tags are no longer open
    return Change(
        match.terms.match_id,
        row,
        listing_of(match),
        {tag: tag in has for tag in sorted(had | has if has_just_ended else had ^ has)},
        [event.SerializeToString() for event in feed_events(before, version)],
    )


def _is_news(before: Match, version: MatchVersion) -> bool:
    return bool(version.signature or version.changes_match or seats_gone_out(before, version))


def _due_sooner(before: Match, match: Match) -> bool:
    if match.has_bots or before.has_bots:
        return (check_at(match) or 0) < (check_at(before) or 0)
    return bool(match.turn and before.turn and match.turn.deadline < before.turn.deadline)
