"""The moves of a record, each with what its seat had seen."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from kozyr.core.moves import RESIGN, Move
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.sight import Sight
from kozyr.record.model import Record
from kozyr.record.replay import replay
from kozyr.record.timeline import sent_moves

MOST_MOVES = 10_000
BOTS_NAME = re.compile(r"bot-\d+-[a-z]+")


class Decision(NamedTuple):
    deal: int
    number: int  # in the deal, from 1
    version: int
    by_server: bool
    sight: Sight
    move: Move


def moves_in_each_deal(record: Record) -> list[int]:
    """That a review will judge. It refuses a record that it cannot judge."""
    if not record.game.bot.expert:
        sentence = "{game} has no expert bot, so its matches cannot be reviewed"
        raise Refusal(Reason.REVIEW_UNAVAILABLE, sentence, game=record.game.name)
    counts = [sum(move.verb != RESIGN for move in moves) for _, moves in record.deals]
    if sum(counts) > MOST_MOVES:
        sentence = "The match has {count} moves, and a review takes at most {limit}"
        raise Refusal(Reason.REVIEW_UNAVAILABLE, sentence, count=sum(counts), limit=MOST_MOVES)
    return counts


def decisions(record: Record) -> Iterator[Decision]:
    game, sent, events = record.game, sent_moves(record), list[Any]()
    for before, after in pairwise(replay(record)):
        events = [*events, *before.events] if before.moves else list(before.events)
        if not after.moves:
            continue
        move = record.deals[after.deal].moves[before.moves]
        if move.verb != RESIGN:
            role, _, version = sent[after.deal, after.moves]
            is_bots_seat = BOTS_NAME.fullmatch(record.players[move.seat])
            by_server = role == "clock" or (role == "bot" and not is_bots_seat)
            sight = game.sight(record.options, before.state, move.seat, events)
            yield Decision(
                after.deal, after.moves, version, by_server, sight, game.notation.tidy(move)
            )
