"""A match apart from its cards, and who may see which part of that."""

import base64
import hmac

from kozyr.match.model import AUDITOR, PLATFORM, PLAYER, Actor, Match, Terms
from kozyr.match.origins import is_rated, limits_too_short
from kozyr.match.times import timestamp
from kozyr.v1 import fairness_pb2, match_pb2
from kozyr.v1.settings_pb2 import Settings

# Crockford's base 32, which has no letters that are easily taken for digits.
_READABLE = bytes.maketrans(
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", b"0123456789ABCDEFGHJKMNPQRSTVWXYZ"
)
_LOOK_ALIKES = str.maketrans("OILАВЕЗКМНОРСТУХ", "011ABE3KMH0PCTYX")  # Latin, and then Cyrillic


def invite_code(terms: Terms) -> str:
    """It follows from the secret seed, so it needs no place in the log."""
    if not terms.settings.invite_only:
        return ""
    digest = hmac.digest(terms.server_seed, b"kozyr/v1/invite", "sha256")
    return base64.b32encode(digest)[:10].translate(_READABLE).decode()


def as_typed(code: str) -> str:
    """A code in any case, without what is no letter or digit, and with look-alikes forgiven."""
    return "".join(filter(str.isalnum, code.upper())).translate(_LOOK_ALIKES)


def summary(match: Match) -> match_pb2.Match:
    """All of it, as the platform sees it."""
    terms = match.terms
    out = match_pb2.Match(
        match_id=terms.match_id,
        version=match.version,
        status=match.status,
        settings=terms.settings,
        creator=match_pb2.Actor(role=terms.creator.role, subject=terms.creator.subject),
        labels=terms.labels,
        invite_code=invite_code(terms),
        create_time=timestamp(terms.created_at),
        start_time=None if match.started_at is None else timestamp(match.started_at),
        end_time=None if match.ended_at is None else timestamp(match.ended_at),
        commitment=terms.commitment,
        result=match.result,
        seeds=seeds(match) if match.over else None,
        rated=is_rated(match),
        voided=match.voided,
        new_host_id="" if match.host == terms.settings.host_id else match.host,
        limits_too_short=limits_too_short(terms),
        seats_locked=bool(match.locked_in),
    )
    for chair in match.chairs:
        out.seats.add(
            player_id=chair.player,
            taken=chair.taken,
            bot=chair.bot,
            seeded=bool(chair.seed),
            stand_in=chair.stand_in,
            quit=chair.quit,
            ejected=chair.ejected,
            public_key=chair.public_key,
        )
    return out


def seeds(match: Match) -> fairness_pb2.Seeds:
    seat_seeds = [chair.seed for chair in match.chairs]
    return fairness_pb2.Seeds(server_seed=match.terms.server_seed, seat_seeds=seat_seeds)


def sees_labels(reader: Actor, creator_role: int) -> bool:
    return reader.role != PLAYER or creator_role != PLATFORM


def is_member(match: Match, player: str) -> bool:
    at_table = any(chair.player == player and not chair.bot for chair in match.chairs)
    return at_table or player == match.terms.settings.host_id


def is_private(settings: Settings) -> bool:
    return settings.invite_only and not settings.open_to_spectators


def may_read(match: Match, reader: Actor) -> bool:
    if not is_private(match.terms.settings) or reader.role == PLATFORM:
        return True
    return match.over if reader.role == AUDITOR else is_member(match, reader.subject)


def shown_to(reader: Actor, whole: match_pb2.Match) -> match_pb2.Match:
    """Take out of a summary what this reader may not see."""
    if not sees_labels(reader, whole.creator.role):
        whole.ClearField("labels")
    members = {whole.settings.host_id, *(seat.player_id for seat in whole.seats if not seat.bot)}
    if reader.role != PLATFORM and (reader.role != PLAYER or reader.subject not in members):
        whole.ClearField("invite_code")
    return whole
