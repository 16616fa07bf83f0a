"""Tournaments in words: a list of them, and one's standings and bracket."""

from collections.abc import Iterable, Iterator, Mapping

from google.protobuf.timestamp_pb2 import Timestamp
from rich.console import Console

from kozyr.cli.terminal.columns import print_columns
from kozyr.cli.terminal.drawing import clipped
from kozyr.core.text import counted, printable
from kozyr.games.wire import game_named_in
from kozyr.v1.tournament_pb2 import Entrant, Tournament, TournamentTable
from kozyr.v1.tournament_service_pb2 import GetTournamentResponse

OVER = Tournament.STATUS_FINISHED, Tournament.STATUS_CANCELLED
STATUSES = {
    Tournament.STATUS_SCHEDULED: "scheduled",
    Tournament.STATUS_CHECK_IN: "checking in",
    Tournament.STATUS_RUNNING: "running",
    Tournament.STATUS_FINISHED: "finished",
    Tournament.STATUS_CANCELLED: "cancelled",
}
CANCEL_CAUSES = {
    Tournament.CANCEL_CAUSE_TOO_FEW_PLAYERS: " for lack of players",
    Tournament.CANCEL_CAUSE_RESTORED: " by a restore",
}
STATES = {
    Entrant.STATE_AWAITING_PARTNERS: "waiting for partners",
    Entrant.STATE_SIGNED_UP: "signed up",
    Entrant.STATE_IN: "in",
    Entrant.STATE_WITHDRAWN: "withdrawn",
    Entrant.STATE_OUT: "out",
    Entrant.STATE_DISQUALIFIED: "disqualified",
}
OWN_STATES = {
    Entrant.STATE_AWAITING_PARTNERS: "You are waiting for your partners to name you too.",
    Entrant.STATE_SIGNED_UP: "You are signed up, and play if your side joins during the check-in.",
    Entrant.STATE_IN: "You are in.",
    Entrant.STATE_WITHDRAWN: "You are withdrawn, and get no more tables.",
    Entrant.STATE_OUT: "You are knocked out.",
    Entrant.STATE_DISQUALIFIED: "You are disqualified.",
}


def own_state(entrant: Entrant) -> str:
    return OWN_STATES.get(entrant.state, "You are not in the tournament.")


def headline(tournament: Tournament) -> str:
    kind, players = _kind(tournament), counted(tournament.player_count, "player")
    times = f"Start: {_minute(tournament.start_time)} UTC."
    if tournament.HasField("end_time"):
        times += f" End: {_minute(tournament.end_time)} UTC."
    return printable(f"{tournament.terms.name}: {kind}, {_status(tournament)}, {players}. {times}")


def print_list(console: Console, tournaments: Iterable[Tournament]) -> None:
    rows = (
        (
            each.tournament_id,
            _minute(each.start_time),
            _kind(each),
            _status(each),
            each.player_count,
            each.terms.name,
        )
        for each in tournaments
    )
    print_columns(console, ("id", "start (UTC)", "kind", "status", "players", "name"), rows)


def print_board(
    console: Console, board: GetTournamentResponse, names: Mapping[str, str], limit: int
) -> None:
    """A knockout's bracket needs all the standings, though only `limit` of them are listed."""
    sides = {
        each.number: " & ".join(clipped(names[player]) for player in each.player_ids)
        for each in (*board.standings, board.own)
    }
    console.print(headline(board.tournament), style="bold")
    listed = board.standings[:limit]
    if board.HasField("own") and all(each.number != board.own.number for each in listed):
        listed.append(board.own)
    is_arena = board.tournament.terms.HasField("arena")
    rows = [
        (
            each.place or "",
            sides[each.number],
            each.points if is_arena else each.seed or "",
            _state(each),
            " ".join(each.player_ids),
        )
        for each in listed
    ]
    if rows:
        headings = "place", "name", "points" if is_arena else "seed", "state", "id"
        print_columns(console, headings, rows)
    for number in range(1, board.tournament.round + 1):
        console.print(f"Round {number}", style="bold")
        for line in _round(board, number, sides):
            console.print(f"  {line}")


def _round(board: GetTournamentResponse, number: int, sides: Mapping[int, str]) -> Iterator[str]:
    tables = [table for table in board.tables if table.round == number]
    for table in tables:
        line = " v ".join(sides.get(side.entrant, "?") + _result(side) for side in table.sides)
        yield f"{line}{', replay' if table.replay else ''}, match {table.match_id}"
    seated = {side.entrant for table in tables for side in table.sides}
    for entrant in board.standings:
        if entrant.round >= number and entrant.number not in seated:
            yield f"{sides[entrant.number]} has a bye"


def _result(side: TournamentTable.Side) -> str:
    return " (absent)" if side.absent else f" (place {side.place})" if side.place else ""


def _state(entrant: Entrant) -> str:
    is_playing = entrant.match_id and entrant.state == Entrant.STATE_IN
    return "playing" if is_playing else STATES.get(entrant.state, "")


def _kind(tournament: Tournament) -> str:
    terms = tournament.terms
    weekly = "weekly " if terms.HasField("weekly") else ""
    return f"{weekly}{game_named_in(terms.rules).capitalize()} {terms.WhichOneof('format')}"


def _status(tournament: Tournament) -> str:
    return STATUSES.get(tournament.status, "") + CANCEL_CAUSES.get(tournament.cancel_cause, "")


def _minute(time: Timestamp) -> str:
    return f"{time.ToDatetime():%Y-%m-%d %H:%M}"
