"""A match on a terminal, drawn from the API's own messages. Names are never read as markup."""

import io
import sys
from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from kozyr.core.notation import names_of, shown
from kozyr.core.seats import Seat, Side
from kozyr.core.text import counted, printable
from kozyr.games.wire import decode_rules
from kozyr.v1 import games_pb2, match_pb2

NAME_LIMIT = 32
ABOUT_A_SEAT = {
    "timed_out": "{} has run out of time.",
    "bot_took_over": "A bot plays for {} until they move again.",
    "player_returned": "{} is back.",
    "player_quit": "{} has quit, and a bot plays on.",
    "player_ejected": "{} is ejected by the platform.",
}
# The rules know these as a resignation, though the player did not choose it.
FORFEITS = {"timed_out": "forfeits on time", "player_ejected": "forfeits"}
CALLED_OFF = {
    match_pb2.CAUSE_DECLINED: "{} declined",
    match_pb2.CAUSE_HOST_LEFT: "{} left, and the table closed",
    match_pb2.CAUSE_SEED_WITHHELD: "no seed came from {}",
}


def terminal() -> Console:
    """Standard output in UTF-8, with colour only where it is a terminal."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def coloured(text: str) -> Text:
    """The text with its cards in their suits' colours."""
    drawn = Text(text)
    drawn.highlight_regex(r"\b(?:10|[2-9JQKA])[♦♥]", "bold red")
    drawn.highlight_regex(r"\b(?:10|[2-9JQKA])[♣♠]", "bold")
    return drawn


def clipped(name: str) -> str:
    return printable(name if len(name) <= NAME_LIMIT else name[: NAME_LIMIT - 1] + "…")


def seating_news(event: match_pb2.Event, name: Callable[[str], str]) -> str:
    """A sentence for what happens at a waiting table, and nothing for any other event."""
    match event.WhichOneof("kind"):
        case "joined":
            return f"{name(event.joined.player_id)} sits down."
        case "left":
            left = event.left
            how = "declines" if left.declined else "is removed" if left.removed else "leaves"
            return f"{name(left.player_id)} {how}."
        case "host_changed" if event.host_changed.player_id:
            return f"{name(event.host_changed.player_id)} is the host now."
        case "seats_locked":
            return "The seats are locked, and the players reveal their seeds."
    return ""


def why_aborted(result: match_pb2.Result, name: Callable[[str], str] = str) -> str:
    """The end of a sentence. Somebody's own words are quoted, so that they pass for no fact."""
    if result.cause in CALLED_OFF:
        why = CALLED_OFF[result.cause].format(", ".join(map(name, result.player_ids)))
    elif result.cause == match_pb2.CAUSE_ABORTED and result.reason:
        why = f'"{result.reason}"'
    else:
        why = result.reason
    return printable(f": {why}.") if why else "."


class Drawing:
    """One match that has started. `seat` is the viewer's, if the views hold its own hand."""

    def __init__(
        self, rules: games_pb2.Rules, players: Sequence[str], seat: Seat | None = None
    ) -> None:
        self._game, options = decode_rules(rules)
        sides = self._game.new_table(options, len(players)).sides
        self._names = names_of([clipped(player) for player in players], sides)
        self._seat = seat

    def events(self, events: Iterable[games_pb2.GameEvent], forced_by: str = "") -> Text:
        """A sentence for each, on a line of its own. `forced_by` is a key of `FORFEITS`."""
        sentences = (self._sentence(event, forced_by) for event in events)
        return coloured("\n".join(filter(None, sentences)))

    def story(self, events: Iterable[match_pb2.Event]) -> Text:
        """What one version did to the seats and the cards."""
        lines, forced_by = [], ""
        for event in events:
            if (kind := event.WhichOneof("kind")) == "game":
                lines.append(self._sentence(event.game, forced_by))
            elif kind in ABOUT_A_SEAT:
                lines.append(self.about_seat(kind, getattr(event, kind).seat))
                forced_by = kind if kind in FORFEITS else forced_by
        return coloured("\n".join(filter(None, lines)))

    def about_seat(self, kind: str, seat: Seat) -> str:
        return ABOUT_A_SEAT[kind].format(self._names.seats[seat])

    def table(self, view: games_pb2.View, waiting_on: Sequence[Seat] = ()) -> Text:
        """The stock, what lies on the table, and a line for each seat."""
        head = f"Stock: {counted(view.stock_size, 'card')}"
        if self._game.has_trumps:
            head = f"Trump: {shown(view.trump)}   {head}"
        if any(view.scores):
            head += f"   Scores: {self._names.by_side(view.scores)}"
        lines = [
            f"  {line}" for line in (head, *self._game.notation.table_lines(view, self._names))
        ]
        lines += [self._seat_line(view, seat, waiting_on) for seat in range(len(view.hand_sizes))]
        return coloured("\n".join(f"  {line}" for line in lines))

    def outcome(self, places: Sequence[int], losers: Sequence[Side]) -> Text:
        """The end of a finished match. Both are by side."""
        sides = self._names.sides
        lost = f"Lost by {', '.join(sides[side] for side in losers)}" if losers else "It is a draw"
        ranking = ", ".join(
            f"{place}. {name}" for place, name in sorted(zip(places, sides, strict=True))
        )
        return Text(f"The match is over. {lost}. Places: {ranking}.", style="bold")

    def result(self, result: match_pb2.Result) -> Text:
        """The end of a match, finished or aborted."""
        if not result.sides:
            return Text(f"The match was aborted{why_aborted(result)}", style="bold")
        losers = [index for index, side in enumerate(result.sides) if side.lost]
        return self.outcome([side.place for side in result.sides], losers)

    def _sentence(self, event: games_pb2.GameEvent, forced_by: str) -> str:
        who = self._names.seats
        match event.WhichOneof("kind"):
            case "dealt":
                deal = event.dealt.deal
                how = (
                    "A position is set up"
                    if deal.HasField("leader")
                    else f"{who[deal.dealer]} deals"
                )
                if not self._game.has_trumps:
                    return f"{how}."
                return f"{how}, and {shown(deal.trump)} shows the trump."
            case "resigned":
                return f"{who[event.resigned.seat]} {FORFEITS.get(forced_by, 'resigns')}."
        return self._game.notation.sentence(getattr(event, self._game.wire.field), self._names)

    def _seat_line(self, view: games_pb2.View, seat: Seat, waiting_on: Sequence[Seat]) -> str:
        own = view.hand if seat == self._seat else ()
        seen = view.open_hands[seat].cards if view.open_hands else own
        hand = shown(*seen) or counted(view.hand_sizes[seat], "card")
        name = self._names.seats[seat]
        padding = " " * (max(map(cell_len, self._names.seats)) - cell_len(name))
        note = self._game.notation.seat_note(view, seat) if waiting_on else ""
        marker = ">" if seat in waiting_on else " "
        return f"{marker} {seat} {name}{padding}  {note:<7}  {hand}".rstrip()
