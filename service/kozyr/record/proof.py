"""An export's [proof] table. docs/reference/proof.md gives its layout."""

import base64
import re
from collections.abc import Mapping
from typing import NamedTuple

from kozyr.core.text import either, quoted
from kozyr.fair.signing import key_id
from kozyr.match.model import Match
from kozyr.record.document import check_keys, expect, field
from kozyr.record.model import RecordError, within
from kozyr.v1.log_pb2 import Entry
from kozyr.v1.settings_pb2 import Settings

FORMATS = (1, 2)  # without signed play, and with it
PROOF_KEYS = ("format", "keys", "commitment", "server_seed", "seat_seeds", "entries")
ENTRY_KEYS = ("version", "body", "hash", "key_id", "signature", "annex")


class Proof(NamedTuple):
    entries: list[Entry]
    keys: dict[str, bytes]  # by id
    format: int


def proof_table(
    match: Match, entries: list[dict[str, object]], public_keys: Mapping[str, bytes]
) -> dict[str, object]:
    """The entries are given as `entry_table` makes them."""
    signers = {match.terms.commitment.key_id, *(entry.get("key_id") for entry in entries)}
    return {
        "format": format_of(match.terms.settings),
        "keys": [key.hex() for name, key in sorted(public_keys.items()) if name in signers],
        **disclosure(match),
        "entries": entries,
    }


def format_of(settings: Settings) -> int:
    return FORMATS[settings.signed_play]


def disclosure(match: Match) -> dict[str, object]:
    """The commitment and the seeds. The entries hold them too, where nobody can read them."""
    commitment = match.terms.commitment
    return {
        "commitment": {
            "seed_hash": commitment.seed_hash.hex(),
            "settings": _base64(commitment.settings),
            "key_id": commitment.key_id,
            "signature": commitment.signature.hex(),
        },
        "server_seed": match.terms.server_seed.hex(),
        "seat_seeds": [chair.seed.hex() for chair in match.chairs if chair.taken],
    }


def entry_table(entry: Entry) -> dict[str, object]:
    table = {
        "version": entry.version,
        "body": _base64(entry.body),
        "hash": entry.hash.hex(),
        "key_id": entry.key_id,
        "signature": entry.signature.hex(),
        "annex": _base64(entry.annex),
    }
    return {key: value for key, value in table.items() if value}


def read_proof(table: Mapping[str, object]) -> Proof:
    """Strictly: each value has one spelling, so no change to the text goes unnoticed."""
    if not table:
        raise RecordError("the record has no [proof]; only an export has one")
    if (written := field(table, "format", int)) not in FORMATS:
        raise RecordError(f"the proof has format {written}, and this Kozyr reads {either(FORMATS)}")
    check_keys(table, PROOF_KEYS)
    keys = [_from_hex(key, "a key") for key in field(table, "keys", list)]
    if len(set(keys)) < len(keys):
        raise RecordError("a key is listed twice")
    entries = []
    for position, given in enumerate(field(table, "entries", list), start=1):
        with within(f"entry {position}"):
            entries.append(_read_entry(expect(given, dict, "it")))
    return Proof(entries, {key_id(key): key for key in keys}, written)


def _read_entry(table: Mapping[str, object]) -> Entry:
    check_keys(table, ENTRY_KEYS)
    if not 0 < (version := field(table, "version", int)) < 2**32:
        raise RecordError(f"{version} is no version")
    return Entry(
        version=version,
        body=_from_base64(field(table, "body", str), '"body"'),
        hash=_from_hex(field(table, "hash", str), '"hash"'),
        key_id=expect(table.get("key_id", ""), str, '"key_id"'),
        signature=_from_hex(table.get("signature", ""), '"signature"'),
        annex=_from_base64(table.get("annex", ""), '"annex"'),
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _from_hex(value: object, what: str) -> bytes:
    text = expect(value, str, what)
    if len(text) % 2 or not re.fullmatch("[0-9a-f]*", text):
        raise RecordError(f"{what} must be lower-case hex, not {quoted(text)}")
    return bytes.fromhex(text)


def _from_base64(value: object, what: str) -> bytes:
    text = expect(value, str, what)
    try:
        data = base64.b64decode(text)
    except ValueError:
        data = b""
    if _base64(data) != text:
        raise RecordError(f"{what} must be padded base64, not {quoted(text)}")
    return data
