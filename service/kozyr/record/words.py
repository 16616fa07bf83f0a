"""Cards and moves, in all the ways that people type them."""

import re

from kozyr.core.cards import ACE, CARD_BY_NAME, Card, Cards
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.core.seats import Seat
from kozyr.core.text import quoted
from kozyr.record.model import RecordError

MAX_WORDS = 200

_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
# The Russian ranks, and then the letters that only look like a Latin rank or suit.
_CYRILLIC = str.maketrans("ТКДВАСН", "AKQJACH")
# Emoji variation selectors vanish, and commas only separate.
_SPACING = str.maketrans(",", " ", "\ufe0e\ufe0f")


def _words(text: str) -> list[str]:
    words = text.translate(_SPACING).split(maxsplit=MAX_WORDS)
    if len(words) > MAX_WORDS:
        raise RecordError(f"it has more than {MAX_WORDS} words, far more than a deck has cards")
    return words


def _card(word: str) -> Card:
    name = word.translate(_SUITS).upper().translate(_CYRILLIC).replace("10", "T", 1)
    if name in CARD_BY_NAME:
        return CARD_BY_NAME[name]
    if ord(word[0]) in _SUITS and name[::-1] in CARD_BY_NAME:
        return CARD_BY_NAME[name[::-1]]
    raise RecordError(
        f"{quoted(word)} is not a card; write a rank (2-9, T or 10, J, Q, K, A, or В, Д, К, Т) "
        "and then a suit (C, D, H, S, or its symbol), as in 9S"
    )


def mix_up_of_ten_and_ace(twice: Card, written: str) -> str:
    """The likely reason for which a card is twice in this text, if it is the two alphabets."""
    letters = set(written.upper())
    is_russian = any(ord(letter) in _CYRILLIC for letter in letters)
    if (twice.rank == ACE and "Т" in letters) or (
        twice.rank == 10 and is_russian and "T" in letters
    ):
        return "; a Cyrillic Т is always the ace, and a Latin T always the ten"
    return ""


def parse_cards(text: str) -> Cards:
    """The cards of "9S, 10♥ jc", in the order given."""
    return tuple(map(_card, _words(text)))


def parse_move(game: AnyGame, text: str, seats: int) -> Move:
    """A move as a record has it: "1 beat 9S TS"."""
    words = _words(text)
    if len(words) < 2 or not re.fullmatch(r"-?[0-9]+", words[0]):
        raise RecordError("a move is a seat's number, a verb and any cards, in that order")
    if len(words[0]) > 3 or not 0 <= int(words[0]) < seats:
        raise RecordError(f"there is no seat {quoted(words[0])}; the seats are 0 to {seats - 1}")
    return _move(game, int(words[0]), words[1:])


def parse_own_move(game: AnyGame, text: str, seat: Seat) -> Move:
    """A move as the player in a seat types it: "beat 9S TS"."""
    if words := _words(text):
        return _move(game, seat, words)
    raise RecordError("a move is a verb and any cards")


def _move(game: AnyGame, seat: Seat, words: list[str]) -> Move:
    move = Move(seat, words[0].lower(), tuple(map(_card, words[1:])))
    try:
        game.check_form(move)
    except Refusal as refusal:
        raise RecordError(str(refusal)) from None
    return game.notation.tidy(move)
