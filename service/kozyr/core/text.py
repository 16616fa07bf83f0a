"""Putting values, and other people's text, into sentences."""

import difflib
from collections.abc import Iterable

QUOTE_LIMIT = 60
LONGEST_ID = 128


def printable(text: str) -> str:
    """The text with whatever could steer a terminal or split a log line escaped."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def excerpt(text: str, limit: int = LONGEST_ID) -> str:
    return printable(text if len(text) <= limit else text[:limit] + "…")


def quoted(text: str) -> str:
    """Not for a refusal's value, whose quotation marks belong in the sentence."""
    return f'"{excerpt(text, QUOTE_LIMIT)}"'


def either(choices: Iterable[object]) -> str:
    """As in "4, 6 or 8"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that a mistyped one was most likely meant to be."""
    return difflib.get_close_matches(word[:QUOTE_LIMIT].lower(), list(known), n=1, cutoff=0)[0]
