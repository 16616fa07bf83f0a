"""Writing a record."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain

from kozyr.core.cards import Cards
from kozyr.record.model import Record, RecordedDeal

LINE_WIDTH = 100


def write_record(record: Record) -> str:
    return "".join(f"{line}\n" for line in record_lines(record))


def record_lines(record: Record) -> Iterator[str]:
    """Each is made only when it is asked for, so that a server can do other work in between."""
    yield from _assignments({"game": record.game.name, "players": list(record.players)})
    rules = record.game.stated_options(record.options)
    deals = (("[[deals]]", deal_table(recorded)) for recorded in record.deals)
    ending = ("[match]", record.match), ("[proof]", record.proof)
    for heading, table in chain([("[rules]", rules)], deals, ending):
        if table:
            yield from ("", heading)
            yield from _assignments(table)


def deal_table(recorded: RecordedDeal) -> dict[str, object]:
    deal = recorded.deal
    table = {
        "dealer": deal.dealer,
        "leader": deal.leader,
        "hands": list(map(_cards, deal.hands)),
        "stock": _cards(deal.stock),
        "trump": str(deal.trump) if deal.trump else None,
        "piles": list(map(_cards, deal.piles)) or None,
        "scores": list(deal.scores) or None,
        "moves": list(map(str, recorded.moves)),
    }
    return without_none(table)


def without_none(table: Mapping[str, object]) -> dict[str, object]:
    """TOML has no null, so what is absent has no key."""
    return {key: value for key, value in table.items() if value is not None}


def _cards(cards: Cards) -> str:
    return " ".join(map(str, cards))


def _assignments(table: Mapping[str, object]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, list) and value and (key == "moves" or _is_long(value)):
            yield f"{key} = ["
            yield from (f"  {_inline(item)}," for item in value)
            yield "]"
        else:
            yield f"{key} = {_inline(value)}"


def _is_long(items: list[object]) -> bool:
    return any(width > LINE_WIDTH for width in accumulate(len(_inline(item)) for item in items))


def _inline(value: object) -> str:
    match value:
        case str():
            return _string(value)
        case list():
            return f"[{', '.join(map(_inline, value))}]"
        case dict():
            pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
        case _:
            return str(value).lower()


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_]{1,40}", key) else _string(key)


def _string(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = "".join(char if char.isprintable() else f"\\U{ord(char):08X}" for char in text)
    return f'"{text}"'
