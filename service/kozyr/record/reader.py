"""Reading a record, with every check that needs no play."""

import os
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from kozyr.core.cards import NO_TRUMP, Cards, in_order
from kozyr.core.deals import Deal
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.core.text import either, printable, quoted
from kozyr.games import GAMES
from kozyr.record.document import check_keys, decode, expect, field, load_toml, read_bytes, required
from kozyr.record.model import Record, RecordedDeal, RecordError, within
from kozyr.record.words import mix_up_of_ten_and_ace, parse_cards, parse_move

RECORD_KEYS = ("game", "players", "rules", "deals", "match", "proof")
DEAL_KEYS = ("dealer", "hands", "stock", "trump", "moves", "leader", "piles", "scores")


def read_record(path: str | os.PathLike[str]) -> Record:
    """The record in a file, or a RecordError that names the file."""
    source = printable(os.fspath(path))
    with within(source):
        data = read_bytes(path)
    return parse_record(data, source)


def parse_record(data: bytes | str, source: str = "the record") -> Record:
    with within(source):
        top = load_toml(decode(data))
        check_keys(top, RECORD_KEYS)
        game = _game(field(top, "game", str))
        players = tuple(expect(name, str, "a player") for name in field(top, "players", list))
        options = _options(game, expect(top.get("rules", {}), dict, '"rules"'))
        tables = expect(top.get("deals", []), list, '"deals", each headed [[deals]],')
        # A match that never started may have had too few players, but never too many.
        if len(players) > max(game.seat_counts(options), default=0) or tables:
            game.check_seats(options, len(players))
        deals = tuple(
            _recorded_deal(game, options, len(players), index, table)
            for index, table in enumerate(tables)
        )
        match, proof = (expect(top.get(key, {}), dict, f'"{key}"') for key in ("match", "proof"))
    return Record(game, options, players, deals, match, proof, source)


def _game(name: str) -> AnyGame:
    if (game := GAMES.get(name.strip().lower())) is None:
        known = f"it must be {either(GAMES)}, unless you install its package"
        raise RecordError(f"there is no game {quoted(name)}; {known}")
    return game


def _options(game: AnyGame, rules: Mapping[str, object]) -> Any:
    with within("rules"):
        for key, value in rules.items():
            if isinstance(value, list | dict):
                raise RecordError(f"the option {quoted(key)} must be a single value")
        return game.make_options(
            {
                key: value.strip().lower() if isinstance(value, str) else value
                for key, value in rules.items()
            }
        )


def _recorded_deal(
    game: AnyGame, options: Any, seats: int, index: int, given: object
) -> RecordedDeal:
    place = f"deal {index + 1}"
    with within(place):
        table = expect(given, dict, "a deal")
        check_keys(table, DEAL_KEYS)
        if index and "leader" in table:
            raise RecordError('only the first deal may be a position, with a "leader"')
        deal = _deal(game, table, seats)
        _check_deal(game, options, seats, deal, table)
        texts = expect(table.get("moves", []), list, '"moves"')
    return RecordedDeal(deal, _moves(game, seats, place, texts))


def _check_deal(
    game: AnyGame, options: Any, seats: int, deal: Deal, table: Mapping[str, object]
) -> None:
    try:
        game.check_deal(options, seats, deal)
    except Refusal as refusal:
        counts = Counter(chain(*deal.hands, deal.stock, *deal.piles))
        written = str([table.get(key, "") for key in ("hands", "stock", "piles")])
        hints = {mix_up_of_ten_and_ace(card, written) for card in counts if counts[card] > 1}
        raise RecordError(f"{refusal}{''.join(hints)}") from None


def _deal(game: AnyGame, table: Mapping[str, object], seats: int) -> Deal:
    leader = field(table, "leader", int) if "leader" in table else None
    by_default = leader is not None and "dealer" not in table
    dealer = ((leader or 0) - 1) % seats if by_default else field(table, "dealer", int)
    hands = _groups(field(table, "hands", list), "the hand of seat")
    is_due = game.has_trumps or "trump" in table
    trump = _cards(required(table, "trump"), "trump") if is_due else (NO_TRUMP,)
    if len(trump) != 1:
        raise RecordError(f"the trump must be one card, not {len(trump)}")
    return Deal(
        dealer,
        hands,
        _cards(table.get("stock", ""), "stock"),
        trump[0],
        leader,
        _groups(_by_side(table, "piles"), "the pile of side"),
        tuple(expect(score, int, "a score") for score in _by_side(table, "scores")),
    )


def _by_side(table: Mapping[str, object], key: str) -> list[object]:
    if table.get(key) == []:
        raise RecordError(f'"{key}" is empty; give one for each side, or leave it out')
    return expect(table.get(key, []), list, f'"{key}"')


def _groups(values: list[object], what: str) -> tuple[Cards, ...]:
    return tuple(in_order(_cards(value, f"{what} {index}")) for index, value in enumerate(values))


def _cards(value: object, what: str) -> Cards:
    with within(what):
        parts = value if isinstance(value, list) else [value]
        return parse_cards(" ".join(expect(part, str, "cards") for part in parts))


def _moves(game: AnyGame, seats: int, place: str, texts: list[object]) -> tuple[Move, ...]:
    parse = lru_cache(partial(parse_move, game, seats=seats))
    moves = []
    for number, text in enumerate(texts, start=1):
        try:
            moves.append(parse(expect(text, str, "a move")))
        except RecordError as fault:
            written = f" ({quoted(text)})" if isinstance(text, str) else ""
            raise RecordError(f"{place}, move {number}{written}: {fault}") from None
    return tuple(moves)
