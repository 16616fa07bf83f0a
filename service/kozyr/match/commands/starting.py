"""The start. With signed play, the seats are locked first, and the seeds are then revealed."""

from kozyr.core.game import match_over
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import either
from kozyr.fair.devices import seat_seed_hash
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.match.commands import playing
from kozyr.match.commands.signatures import not_signed_play, require_signed
from kozyr.match.fold import Draft
from kozyr.match.model import WAITING, Actor, Match
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Event


def require_waiting(match: Match) -> None:
    if match.over:
        raise match_over()
    if match.status != WAITING:
        raise Refusal(Reason.MATCH_STARTED, "The match has already started")


def start(draft: Draft) -> None:
    match = draft.match
    require_waiting(match)
    if match.locked_in:
        raise Refusal(Reason.MATCH_STARTED, "The match starts as soon as all the seeds are in")
    came, counts = sum(chair.taken for chair in match.chairs), match.terms.starting_counts
    if came not in counts:
        sentence = "The match needs {counts} players, and has {came}"
        raise Refusal(Reason.NOT_ENOUGH_PLAYERS, sentence, counts=either(counts), came=came)
    if match.terms.signed_play:
        draft.add(Event(seats_locked=Event.SeatsLocked()))
    _deal_unless_seeds_are_due(draft)


def reveal(draft: Draft, actor: Actor, player: str, command: Command.Reveal) -> None:
    match = draft.before
    if not match.terms.signed_play:
        raise not_signed_play("seed")
    if match.over:
        raise match_over()
    seat, seed = playing.require_seat(match, player), command.seed
    if player not in match.seeds_due_from:
        why = "Your seed is in already" if match.locked_in else "The seats are not locked yet"
        raise Refusal(Reason.SEED_REFUSED, why)
    promised = match.chairs[seat].seed_hash
    if len(seed) != SEED_SIZE or seat_seed_hash(match.terms.match_id, seed) != promised:
        raise Refusal(Reason.SEED_REFUSED, "The seed is not the one whose hash was named")
    require_signed(match, actor, seat, command)
    draft.add(Event(seed_revealed=Event.SeedRevealed(seat=seat, seed=seed)))
    _deal_unless_seeds_are_due(draft)


def _deal_unless_seeds_are_due(draft: Draft) -> None:
    match, settings = draft.match, draft.match.terms.settings
    if not match.seeds_due_from:
        is_friendly = settings.unrated or settings.scripted or settings.hints
        rated = not (is_friendly or any(chair.bot for chair in match.chairs))
        draft.add(Event(started=Event.Started(rated=rated)))
        playing.carry_on(draft)
