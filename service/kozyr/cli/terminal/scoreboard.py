"""Reading one tournament's standings and bracket, with its players' names."""

from rich.console import Console

from kozyr.cli.terminal.tournaments import print_board
from kozyr.client import AsyncClient
from kozyr.v1.tournament_service_pb2 import GetTournamentResponse

LARGEST_PAGE = 500
NAMES_AT_ONCE = 200


class Scoreboard:
    def __init__(
        self, client: AsyncClient, tournament_id: str, limit: int, player_id: str = ""
    ) -> None:
        self._client = client
        self._tournament_id = tournament_id
        self._limit = limit
        self._player_id = player_id
        self._names: dict[str, str] = {}

    async def read(self) -> GetTournamentResponse:
        """An arena's leaders, or all of a knockout's entrants, since its bracket names them."""
        board = await self._page("")
        is_arena = board.tournament.terms.HasField("arena")
        while board.next_page_token and not (is_arena and len(board.standings) >= self._limit):
            page = await self._page(board.next_page_token)
            board.standings.extend(page.standings)
            board.next_page_token = page.next_page_token
        board.ClearField("next_page_token")
        if is_arena:
            del board.standings[self._limit :]
        return board

    async def draw(self, console: Console, board: GetTournamentResponse) -> None:
        players = {player for each in (*board.standings, board.own) for player in each.player_ids}
        new = sorted(players - self._names.keys())
        for at in range(0, len(new), NAMES_AT_ONCE):
            some = new[at : at + NAMES_AT_ONCE]
            named = (await self._client.players.get_display_names(player_ids=some)).display_names
            self._names |= {player: named.get(player, player) for player in some}
        print_board(console, board, self._names, self._limit)

    async def _page(self, token: str) -> GetTournamentResponse:
        return await self._client.tournaments.get_tournament(
            tournament_id=self._tournament_id,
            player_id=self._player_id,
            page_size=LARGEST_PAGE,
            page_token=token,
        )
