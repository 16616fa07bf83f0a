"""Receipts: the server's signed word on a history, kept by somebody else."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from google.protobuf.json_format import ParseDict, ParseError

from kozyr.audit.log import Fault, signature_fault
from kozyr.core.text import quoted
from kozyr.fair.signing import head_statement
from kozyr.record.document import decode
from kozyr.record.model import RecordError
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.log_pb2 import Entry

_SPACE = re.compile(r"\s*")


def parse_receipts(data: bytes | str) -> list[Receipt]:
    """From protobuf JSON: one receipt, a list of them, or one on each line."""
    try:
        values = list(_json_values(decode(data)))
    except json.JSONDecodeError as error:
        raise RecordError(f"is not JSON: {error}") from None
    except RecordError:
        raise
    except (RecursionError, ValueError):
        raise RecordError("has lists nested too deeply, or a number that is too long") from None
    if not values:
        raise RecordError("holds no receipt")
    return [_receipt(number, value) for number, value in enumerate(values, start=1)]


def _json_values(text: str) -> Iterator[object]:
    decoder, position = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        yield from value if isinstance(value, list) else [value]


def _receipt(number: int, value: object) -> Receipt:
    # GetReceipt's whole answer will do, as grpcurl prints it.
    fields = value.get("receipt", value) if isinstance(value, dict) else None
    if not isinstance(fields, dict):
        raise RecordError(f"receipt {number} is not a JSON object")
    try:
        receipt = ParseDict(fields, Receipt())
    except (ParseError, ArithmeticError, SystemError, UnicodeError) as error:
        raise RecordError(f"receipt {number} cannot be read: {quoted(str(error))}") from None
    if not (receipt.match_id and receipt.version and receipt.hash and receipt.signature):
        raise RecordError(f"receipt {number} needs matchId, version, hash, keyId and signature")
    return receipt


def check_receipts(
    match_id: str, entries: Sequence[Entry], receipts: Sequence[Receipt], keys: Mapping[str, bytes]
) -> int:
    """The latest version that a receipt vouches for. Other matches' receipts are left aside."""
    own = sorted((r for r in receipts if r.match_id == match_id), key=lambda r: r.version)
    if not own:
        raise Fault("receipts", None, "none of the receipts is for this match")
    for receipt in own:
        version = receipt.version
        head = head_statement(match_id, version, receipt.hash)
        if cause := signature_fault(keys, receipt.key_id, head, receipt.signature):
            raise Fault("receipts", version, f"its receipt {cause}")
        if not 1 <= version <= len(entries):
            raise Fault("receipts", version, "the server gave a receipt for it, and it is missing")
        if receipt.hash != entries[version - 1].hash:
            cause = "the server gave a receipt for another history, so it rewrote this one"
            raise Fault("receipts", version, cause)
    return own[-1].version
