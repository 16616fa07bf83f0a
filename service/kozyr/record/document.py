"""From a file's bytes to TOML values of known types, whoever wrote the file."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from kozyr.core.text import nearest, printable, quoted
from kozyr.record.model import RecordError

T = TypeVar("T")

MAX_BYTES = 32 * 2**20
MAX_CONTAINERS = 500_000

# The closing quotes are optional, so that a string left open is still scanned only once.
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#.*+"
)
# What typing and pasting leave outside the quotes: True, a no-break space, a Markdown fence.
_SLIP = r"(?<![\w-])(?!true|false)(?i:true|false)(?![\w-])|\u00a0|(?m:^```\w*+[ \t]*+$)"
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    float: "a fraction",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return _within_limit(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(f"cannot be read: {error.strerror}") from None


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise RecordError(f"is larger than the limit of {MAX_BYTES // 2**20} MiB")
    return data


def decode(data: bytes | str) -> str:
    """The text, without a BOM and with plain line ends."""
    data = _within_limit(data.encode(errors="surrogatepass") if isinstance(data, str) else data)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line, encoding = data.count(b"\n", 0, error.start) + 1, error.encoding.upper()
        raise RecordError(f"line {line} is not {encoding}; save it as UTF-8") from None
    if "\0" in text:
        raise RecordError("is not text")
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def load_toml(text: str) -> dict[str, Any]:
    outline = re.sub(_STRING_OR_COMMENT, " _ ", text)
    _check_outline(outline.replace("\u00a0", " "))
    if re.search(_SLIP, outline):
        text = re.sub(f"{_STRING_OR_COMMENT}|({_SLIP})", _forgiven, text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = printable(str(error)[:10_000]).partition(" (at ")
        raise RecordError(f"is not TOML: {cause[:200]}{place and ' (at '}{place[:40]}") from None
    except RecursionError:
        raise RecordError("has lists or tables nested too deeply") from None


def _forgiven(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    return found[1].lower() if found[1].isalpha() else " "


def _check_outline(outline: str) -> None:
    """Stop what no record has, and what would cost tomllib minutes or gigabytes."""
    if re.search("[“”„‘’«»]", outline):
        raise RecordError('has curly quotes where TOML needs straight ones, as in "9S"')
    if found := re.search(r"(?<![\w-])[\w-]{100}", outline):
        raise RecordError(f"the number or key {quoted(found[0])} is too long")
    if re.search(r"(?:\.[ \t]*+[\w-]++[ \t]*+){8}", outline):
        raise RecordError("has keys nested too deeply")
    if sum(map(outline.count, "[{.")) > MAX_CONTAINERS:
        raise RecordError(f"has more than {MAX_CONTAINERS:,} lists and tables")


def expect(value: object, kind: type[T], what: str) -> T:
    # Not isinstance, to which true is a whole number.
    if type(value) is not kind:
        found = _TYPE_NAMES.get(type(value), "a date or a time")
        raise RecordError(f"{what} must be {_TYPE_NAMES[kind]}, not {found}")
    return value


def required(table: Mapping[str, object], key: str) -> object:
    if key not in table:
        raise RecordError(f'the key "{key}" is missing')
    return table[key]


def field(table: Mapping[str, object], key: str, kind: type[T]) -> T:
    return expect(required(table, key), kind, f'"{key}"')


def check_keys(table: Mapping[str, object], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise RecordError(f'unknown key {quoted(key)}; did you mean "{nearest(key, known)}"?')
