"""Writing a record."""

import re
from collections.abc import Iterator, Mapping

from kozyr.core.cards import Cards
from kozyr.record.model import Record, RecordedDeal

LINE_WIDTH = 100


def write_record(record: Record) -> str:
    rules = {name: getattr(record.options, name) for name in record.game.option_values}
    tables = [
        ("[rules]", rules),
        *(("[[deals]]", deal_table(recorded)) for recorded in record.deals),
        ("[match]", record.match),
        ("[proof]", record.proof),
    ]
    lines = list(_assignments({"game": record.game.name, "players": list(record.players)}))
    for heading, table in tables:
        if table:
            lines += ["", heading, *_assignments(table)]
    return "\n".join(lines) + "\n"


def deal_table(recorded: RecordedDeal) -> dict[str, object]:
    deal = recorded.deal
    table = {
        "dealer": deal.dealer,
        "leader": deal.leader,
        "hands": list(map(_cards, deal.hands)),
        "stock": _cards(deal.stock),
        "trump": str(deal.trump),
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
        if isinstance(value, list) and value:
            items = list(map(_inline, value))
            if key == "moves" or sum(map(len, items)) > LINE_WIDTH:
                yield from (f"{key} = [", *(f"  {item}," for item in items), "]")
                continue
        yield f"{key} = {_inline(value)}"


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
