"""A match's summary without the ids of erased players."""

from collections.abc import Mapping

from google.protobuf.message import Message

from kozyr.match.model import PLAYER
from kozyr.v1.match_pb2 import Match

PSEUDONYM = "kozyr:erased-"  # how each begins. No token may have such a subject.

_ONE_ID = ("player_id", "host_id", "new_host_id")
_MANY_IDS = ("player_ids", "absent_player_ids")


def players_named(match: Match) -> set[str]:
    named = {seat.player_id for seat in match.seats if not seat.bot}
    named |= {plan.player_id for plan in match.settings.seats}
    named |= {match.settings.host_id, match.new_host_id, *match.result.player_ids}
    return (named | {match.creator.subject} if match.creator.role == PLAYER else named) - {""}


def has_pseudonym(match: Match) -> bool:
    return any(player.startswith(PSEUDONYM) for player in players_named(match))


def with_pseudonyms(match: Match, pseudonyms: Mapping[str, str]) -> Match:
    if not pseudonyms.keys() & players_named(match):
        return match
    (renamed := Match()).CopyFrom(match)
    settings, result = renamed.settings, renamed.result
    for part in (renamed, settings, *renamed.seats, *settings.seats, result, *result.sides):
        _rename(part, pseudonyms)
    for labels in (renamed.labels, settings.public_labels):
        labels.update({key: pseudonyms[text] for key, text in labels.items() if text in pseudonyms})
    if match.creator.role == PLAYER and match.creator.subject in pseudonyms:
        renamed.creator.subject = pseudonyms[match.creator.subject]
    if any(player in result.reason for player in pseudonyms):
        result.ClearField("reason")
    renamed.ClearField("commitment")  # it holds the settings as they were signed
    return renamed


def _rename(part: Message, pseudonyms: Mapping[str, str]) -> None:
    for field, value in part.ListFields():
        if field.name in _ONE_ID:
            setattr(part, field.name, pseudonyms.get(value, value))
        elif field.name in _MANY_IDS:
            value[:] = [pseudonyms.get(player, player) for player in value]
