"""The rows of one match."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import islice, pairwise
from typing import Any

from kozyr.core.cards import Card
from kozyr.core.table import Dealt
from kozyr.match.causes import cause_name
from kozyr.match.model import Match
from kozyr.match.origins import is_rated
from kozyr.match.version import MatchVersion
from kozyr.match.views.updates import MOST_LISTED_MOVES
from kozyr.record.transcript import EPOCH, move_in
from kozyr.v1.audit_service_pb2 import MatchLog
from kozyr.v1.match_pb2 import Ending, Role
from kozyr.v1.settings_pb2 import BotLevel
from kozyr.warehouse.tables import DealRow, MatchRow, MoveRow, Row, SeatRow

RATING_COLUMNS = "rating_before", "rating_after", "rating_change"


def rows_of(versions: Sequence[MatchVersion], cursor: int, told: MatchLog) -> Iterator[Row]:
    match = versions[-1].match
    yield _match_row(match, cursor)._replace(voided=told.voided)
    yield from _seat_rows(match, cursor, told)
    yield from _deal_rows(versions, cursor)
    yield from _move_rows(versions, cursor)


def _match_row(match: Match, cursor: int) -> MatchRow:
    terms, result = match.terms, match.result
    assert result is not None
    return MatchRow(
        match_id=terms.match_id,
        cursor=cursor,
        tenant=terms.tenant,
        game=terms.game.name,
        options=_json({name: getattr(terms.options, name) for name in terms.game.option_values}),
        seats=sum(chair.taken for chair in match.chairs),
        deals=match.table.deal + 1 if match.table else 0,
        creator_role=_word(Role.Name(terms.creator.role), "ROLE_"),
        creator=terms.creator.subject,
        created_at=_instant(terms.created_at),
        started_at=None if match.started_at is None else _instant(match.started_at),
        ended_at=_instant(match.ended_at or match.time),
        ending=_word(Ending.Name(result.ending), "ENDING_"),
        reason=result.reason or None,
        rated=is_rated(match),
        scripted=terms.settings.scripted,
        voided=match.voided,
        move_time_ms=terms.move_time or None,
        labels=_json(terms.labels),
        public_labels=_json(terms.settings.public_labels),
        cause=cause_name(result),
    )


def _seat_rows(match: Match, cursor: int, told: MatchLog) -> Iterator[SeatRow]:
    result = match.result
    assert result is not None
    for seat, chair in enumerate(match.chairs):
        if not chair.taken:
            continue
        side = match.table.sides[seat] if match.table else None
        outcome = result.sides[side] if side is not None and result.sides else None
        yield SeatRow(
            match_id=match.terms.match_id,
            cursor=cursor,
            seat=seat,
            player_id=chair.player,
            bot=_word(BotLevel.Name(chair.bot), "BOT_LEVEL_") if chair.bot else None,
            side=side,
            place=result.seat_places[seat] if outcome else None,
            score=outcome.score if outcome else None,
            lost=outcome.lost if outcome else None,
            quit=chair.quit,
            ejected=chair.ejected,
            **rating_columns(told, chair.player),
            caused_ending=chair.player in result.player_ids,
        )


def rating_columns(told: MatchLog, player: str) -> dict[str, Any]:
    rating = told.ratings.get(player)
    if rating is not None:
        return dict(
            zip(
                RATING_COLUMNS,
                (rating.before, rating.after, round(rating.after - rating.before, 6)),
                strict=True,
            )
        )
    return dict.fromkeys(RATING_COLUMNS)


def _deal_rows(versions: Sequence[MatchVersion], cursor: int) -> Iterator[DealRow]:
    dealt = ((each.match, e.deal) for each in versions for e in each.events if isinstance(e, Dealt))
    for index, (match, deal) in enumerate(dealt):
        has_trumps = match.terms.game.has_trumps
        for seat, hand in enumerate(deal.hands):
            yield DealRow(
                match_id=match.terms.match_id,
                cursor=cursor,
                deal=index,
                seat=seat,
                player_id=match.chairs[seat].player,
                dealt_at=_instant(match.time),
                dealer=deal.dealer,
                trump=str(deal.trump) if has_trumps else None,
                hand=_cards(hand),
                trumps=sum(card.suit == deal.trump.suit for card in hand) if has_trumps else None,
                led_first=seat in match.waiting_on,
                stock=_cards(deal.stock),
            )


def _move_rows(versions: Sequence[MatchVersion], cursor: int) -> Iterator[MoveRow]:
    for before, version in pairwise(versions):
        if (move := move_in(version)) is not None:
            match, legal = version.match, _legal_moves(before.match, move.seat)
            yield MoveRow(
                match_id=match.terms.match_id,
                cursor=cursor,
                version=version.number,
                deal=before.match.table.deal,
                seat=move.seat,
                player_id=match.chairs[move.seat].player,
                made_by=_word(Role.Name(version.envelope.actor.role), "ROLE_"),
                verb=move.verb,
                cards=_cards(move.cards) or None,
                moved_at=_instant(match.time),
                think_ms=match.time - before.match.time,
                hand=_cards(before.match.table.hands[move.seat]),
                legal_moves=legal[:MOST_LISTED_MOVES],
                more_legal_moves=len(legal) > MOST_LISTED_MOVES,
            )


def _legal_moves(match: Match, seat: int) -> list[str]:
    """One more than are listed, if there are so many."""
    game = match.terms.game
    legal = game.legal(match.table, seat)
    moves = () if legal is None else islice(game.moves(seat, legal), MOST_LISTED_MOVES + 1)
    return [f"{move.verb} {_cards(move.cards)}".strip() for move in map(game.notation.tidy, moves)]


def _word(name: str, prefix: str) -> str:
    return name.removeprefix(prefix).lower()


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _json(values: Mapping[str, object]) -> str:
    return json.dumps(dict(values), sort_keys=True, ensure_ascii=False)


def _instant(time: int) -> datetime:
    return EPOCH + timedelta(milliseconds=time)
