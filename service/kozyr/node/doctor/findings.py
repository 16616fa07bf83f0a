"""What a check has to say. An unsafe finding also says what to do."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    SAFE = "ok"
    UNSAFE = "UNSAFE"
    UNCHECKED = "unchecked"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


Findings = Iterator[Finding]


def safe(text: str) -> Finding:
    return Finding(Verdict.SAFE, text)


def unsafe(text: str) -> Finding:
    return Finding(Verdict.UNSAFE, text)


def unchecked(text: str) -> Finding:
    return Finding(Verdict.UNCHECKED, text)
