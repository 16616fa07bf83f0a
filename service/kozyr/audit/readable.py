"""Whether the part of a record that people read says exactly what its entries say."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from kozyr.audit.log import Fault
from kozyr.core.text import printable, quoted
from kozyr.record.model import Record
from kozyr.record.proof import disclosure
from kozyr.record.transcript import Transcript
from kozyr.record.writer import deal_table


def check_readable(record: Record, transcript: Transcript) -> None:
    logged = transcript.record()
    _same("the game", record.game.name, logged.game.name, 1)
    for name in logged.game.option_values:
        _same(f"the option {name}", getattr(record.options, name), getattr(logged.options, name), 1)
    _same("players", list(record.players), list(logged.players), None)
    _same("the number of deals", len(record.deals), len(logged.deals), None)
    for index, (dealt_in, _) in enumerate(transcript.deals):
        written, true = (deal_table(each.deals[index]) for each in (record, logged))
        moves: Any = (written.pop("moves"), true.pop("moves"))
        _same(f"deal {index + 1}", written, true, dealt_in)
        sent = (move.version for move in transcript.moves if move.deal == index and not move.quit)
        for number, (move, made, version) in enumerate(zip_longest(*moves, sent), start=1):
            _same(f"deal {index + 1}, move {number}", move, made, version)
    _check_match(record.match, logged.match, transcript)
    for key, value in disclosure(transcript.match).items():
        _same(f"proof.{key}", record.proof.get(key), value, None)


def _check_match(written: Mapping[str, Any], true: Mapping[str, Any], told: Transcript) -> None:
    if isinstance(moves := written.get("moves"), list):
        for index, (move, sent) in enumerate(zip(moves, told.moves, strict=False)):
            _same(f"match.moves[{index}]", move, true["moves"][index], sent.version)
    _same("match", written, true, None)


def _same(what: str, written: object, true: object, entry: int | None) -> None:
    if isinstance(written, dict) and isinstance(true, dict):
        for key in {**true, **written}:
            _same(f"{what}.{printable(key[:64])}", written.get(key), true.get(key), entry)
    elif isinstance(written, list) and isinstance(true, list):
        for index, (item, other) in enumerate(zip_longest(written, true)):
            _same(f"{what}[{index}]", item, other, entry)
    elif type(written) is not type(true) or written != true:
        cause = f"{what} is {_shown(written)} in the record, but {_shown(true)} in the entries"
        raise Fault("readable", entry, cause)


def _shown(value: object) -> str:
    match value:
        case None:
            return "absent"
        case str():
            return quoted(value)
        case list() | dict():
            return "a list" if isinstance(value, list) else "a table"
        case _:
            return str(value).lower()
