"""Which tickets may still be paired, and with whom. Every round asks the database anew."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from sqlalchemy import Connection

from kozyr.core.refusals import Refusal
from kozyr.features.accounts.tables import barred_among
from kozyr.features.entries.lifecycle import entry_required
from kozyr.features.entries.tables import entitled_among
from kozyr.features.matchmaking.tables import Ticket
from kozyr.features.moderation.suspensions import suspended, unavailable
from kozyr.features.moderation.tables import blocks_between
from kozyr.features.tenants.policy import require_open_to_players, require_same_pool
from kozyr.match.model import LOBBY, PLAYING
from kozyr.match.origins import POOL, REMATCH_OF
from kozyr.match.times import SECOND, milliseconds
from kozyr.runtime.matches.projections import player_tag
from kozyr.store.log.match_list import open_matches_tagged
from kozyr.v1.lobby_service_pb2 import TenantPolicy
from kozyr.v1.log_pb2 import Annex
from kozyr.v1.match_pb2 import Match
from kozyr.v1.settings_pb2 import Settings

LONGEST_LIVE_MOVE = 300 * SECOND


def ruled_out(
    connection: Connection, policy: TenantPolicy, queue: Sequence[Ticket], now: int
) -> dict[Ticket, Refusal]:
    """Of tickets that ask for the same terms in the same pool."""
    first, ids = queue[0], [ticket.player_id for ticket in queue]
    barred = barred_among(connection, first.tenant, ids)
    terms, labels = Settings.FromString(first.terms), Annex.FromString(first.labels or b"").labels

    entitled = set(ids)
    if terms.entry_required:
        entitled = entitled_among(connection, first.tenant, labels[POOL], ids, now)

    @cache
    def objection(direct: bool | None, bots: int) -> Refusal | None:
        try:
            require_same_pool(policy, terms, labels, bots)
            if direct:
                require_open_to_players(policy, "quick_match")
        except Refusal as refusal:
            return refusal
        return None

    found = {}
    for ticket in queue:
        if (player := ticket.player_id) in barred:
            found[ticket] = suspended(player) if barred[player] else unavailable(player)
        elif refusal := objection(
            ticket.direct, 0 if ticket.bots_after is None else ticket.bot_level
        ):
            found[ticket] = refusal
        elif player not in entitled:
            found[ticket] = entry_required(pool=labels[POOL])
    return found


def kept_apart(connection: Connection, queue: Sequence[Ticket]) -> set[frozenset[str]]:
    """Those who are at one table right now, and those of whom one has blocked the other."""
    tenant, ids = queue[0].tenant, [ticket.player_id for ticket in queue]
    if len(ids) < 2:
        return set()
    pairs = blocks_between(connection, tenant, ids, ids)
    for summary in open_matches_tagged(connection, tenant, list(map(player_tag, ids))):
        if _is_live(match := Match.FromString(summary)):
            pairs += combinations((seat.player_id for seat in match.seats), 2)
    return set(map(frozenset, pairs))


def _is_live(match: Match) -> bool:
    """Unlike an offer that nobody answers, and a match by correspondence."""
    if match.status != PLAYING:
        is_lobbys = (match.creator.role, match.creator.subject) == LOBBY
        return is_lobbys and REMATCH_OF not in match.labels
    return 0 < milliseconds(match.settings.clock.move_time) <= LONGEST_LIVE_MOVE
