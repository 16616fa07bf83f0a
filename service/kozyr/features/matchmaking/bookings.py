"""The match that a table of tickets gets."""

from collections.abc import Sequence

from kozyr.features.matchmaking.tables import Ticket
from kozyr.match.commands.settings import create_command, signed_play_of
from kozyr.match.model import LOBBY, CommandEnvelope, Match
from kozyr.match.origins import POOL
from kozyr.match.times import SECOND, duration
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.v1.lobby_service_pb2 import Pool, QuickMatchRequest
from kozyr.v1.log_pb2 import Annex, Command
from kozyr.v1.settings_pb2 import BotLevel, Clock, SeatPlan, Settings

QUICK_CLOCK = Clock(move_time=duration(30 * SECOND), on_timeout=Clock.ON_TIMEOUT_BOT)
QUICK_START = 30 * SECOND


def quick_terms(request: QuickMatchRequest, pool: Pool) -> Settings:
    """With every default filled in, so that two ways of asking for the same thing meet."""
    clocks = (each.clock for each in (request, pool) if each.HasField("clock"))
    asked = Settings(
        rules=request.rules if request.HasField("rules") else pool.rules,
        max_seats=request.seat_count or pool.seat_count,
        clock=next(clocks, QUICK_CLOCK),
        start_within=duration(QUICK_START),
        invite_only=pool.invite_only,
        public_labels=pool.public_labels,
        entry_required=pool.entry_required,
        signed_play=signed_play_of(pool),
    )
    terms = create_command(asked, (), LOBBY).settings
    terms.play_on = terms.max_seats > 2  # one stranger who quits should not end it for the rest
    return terms


def quick_labels(name: str, pool: Pool) -> bytes | None:
    labels = Annex(labels={**pool.labels, POOL: name})
    return labels.SerializeToString(deterministic=True) if name else None


def booking_for(table: Sequence[Ticket]) -> bytes:
    settings = Settings.FromString(table[0].terms)
    bot = SeatPlan(bot=BotLevel.ValueType(table[0].bot_level))
    settings.seats.extend(SeatPlan(player_id=ticket.player_id) for ticket in table)
    settings.seats.extend([bot] * (settings.max_seats - len(table)))
    return Command(create=create_command(settings, (), LOBBY)).SerializeToString()


async def booked_match(matches: Matches, ticket: Ticket) -> Match:
    """Every player's node sends the same command, so the match is made once, whichever dies."""
    envelope = CommandEnvelope(
        LOBBY, Command.FromString(ticket.booking or b""), ticket.booking_id or ""
    )
    lobby = Caller(ticket.tenant, LOBBY)
    created = await matches.commands.create(
        lobby, envelope, dict(Annex.FromString(ticket.labels or b"").labels)
    )
    return (await matches.reads.latest(lobby, created.terms.match_id)).match
