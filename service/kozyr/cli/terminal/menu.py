"""A seat's legal moves as a numbered list, and which of them a typed line means."""

from rich.columns import Columns

from kozyr.cli.terminal.drawing import coloured
from kozyr.client import legal_moves
from kozyr.core.cards import pretty
from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.text import either, quoted
from kozyr.games.wire import decode_move
from kozyr.record.model import RecordError
from kozyr.record.words import parse_cards, parse_own_move
from kozyr.v1.match_pb2 import Update

LONGEST_LIST = 30


class Unclear(Exception):
    """What was typed names no one move. Its text says why."""


def spelled(move: Move) -> str:
    return f"{move.verb} {pretty(move.cards)}".strip()


class Menu:
    def __init__(self, game: AnyGame, update: Update) -> None:
        self._game = game
        self._seat = update.seat
        self._hand = set(update.view.hand)
        self._moves = [decode_move(game, update.seat, move) for move in legal_moves(update.legal)]
        shortest = set(sorted(self._moves, key=lambda move: len(move.cards))[:LONGEST_LIST])
        self._listed = [move for move in self._moves if move in shortest]

    def drawn(self) -> Columns:
        items = [f"{number:>4}) {spelled(move)}" for number, move in enumerate(self._listed, 1)]
        if unlisted := len(self._moves) - len(self._listed):
            items.append(f"   and {unlisted} more: type their cards")
        return Columns(map(coloured, items), equal=True)

    def meant(self, line: str) -> Move:
        """By its number, its cards, or its verb and cards. It may be one that the rules refuse."""
        first, _, rest = " ".join(line.lower().split()).partition(" ")
        if first.isdecimal() and not rest:
            if not 1 <= int(first) <= len(self._listed):
                raise Unclear(f"The moves are numbered from 1 to {len(self._listed)}.")
            return self._listed[int(first) - 1]
        verb = first if first in self._game.verbs else None
        try:
            return self._by_cards(verb, rest if verb else line)
        except RecordError as fault:
            if not verb and first.isalpha() and len(first) > 2:
                raise Unclear(f"{quoted(first)} is not a move. Type help for help.") from None
            raise Unclear(f"{fault}.") from None

    def _by_cards(self, verb: str | None, text: str) -> Move:
        cards = sorted(parse_cards(text))
        open_moves = [move for move in self._moves if verb in (None, move.verb)]
        # A move that names a card on the table is also known by the player's own card alone.
        fitting = [
            move
            for move in open_moves
            if cards in (sorted(move.cards), sorted(self._hand.intersection(move.cards)))
        ]
        if len(fitting) == 1 and (cards or verb):
            return fitting[0]
        if len(fitting) > 1:
            raise Unclear(f"That could be {either(quoted(spelled(move)) for move in fitting)}.")
        verbs = {verb} if verb else {move.verb for move in open_moves if move.cards}
        if len(verbs) == 1 and (verb or len(cards) in self._game.verbs[min(verbs)]):
            # The server says best what is wrong with it.
            return parse_own_move(self._game, f"{min(verbs)} {text}", self._seat)
        raise Unclear(f"You have no move with {pretty(cards) or 'no cards'} now.")
