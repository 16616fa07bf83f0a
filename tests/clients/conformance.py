"""Four players at one table, through cut connections and a crash of the server."""

from contextlib import ExitStack

from kozyr.client import Client
from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT, STATUS_PLAYING
from tests.clients.players import ROOT, Player, wait_until
from tests.support.servers import token

# Both outlast the laps, which take a few moves for each player.
GAMES = {
    "durak": {
        "throw_order": "THROW_ORDER_FREE",
        "transfer": True,
        "show_transfer": True,
        "deals": 3,
    },
    "kozel": {"teams": True, "penalty_limit": 36},
}


def lap(players):
    """Each in turn loses the answer to a move, and is kept out until the next one's trap is set.

    The last is out before and after, so the match cannot run to its end while the test lags.
    """
    for held, player in zip([players[-1], *players], players, strict=False):
        player.lose_answer("play", hold=True)
        held.release()
        wait_until(player.has_lost_answer, players)


def logged_versions(auditor, match_id):
    logged, page_token = [], None
    while page_token != "":
        page = auditor.audit.list_entries(match_id=match_id, page_token=page_token)
        logged += [{"version": entry.version, "hash": entry.hash.hex()} for entry in page.entries]
        page_token = page.next_page_token
    return logged


def check_conformance(names, game, session, tmp_path, checkout=ROOT):
    """The player that is slowest to start should come last. All are built from `checkout`."""
    with ExitStack() as stack:
        server = stack.enter_context(ServerProcess(tmp_path))
        platform = stack.enter_context(Client(server.address, token(tmp_path, "shop", "platform")))
        seats = [{"player_id": name} for name in names]
        match_id = platform.create({"rules": {game: GAMES[game]}, "seats": seats}).match_id
        players = [Player(name, server, match_id, session, checkout) for name in names]

        def match():
            return platform.matches.get_match(match_id=match_id).match

        for player in players:
            player.lose_answer("join", hold=player is players[-1])
            stack.enter_context(player)
        wait_until(lambda: all(player.has_lost_answer() for player in players), players)

        lap(players)
        lap(players)
        server.kill()
        server.start()
        at_restart = match()
        lap(players)
        lap(players)
        after_laps = match()

        for player, versions in zip(players, (53, 59, 61, 67), strict=True):
            player.cut_every = versions
            player.release()
        wait_until(lambda: all(player.has_succeeded() for player in players), players)
        at_end = match()
        logged = logged_versions(platform, match_id)

    assert at_restart.status == after_laps.status == STATUS_PLAYING
    assert 1 + len(players) < at_restart.version < after_laps.version < at_end.version
    assert at_end.result.ending == ENDING_PLAYED_OUT
    assert [len(seed) for seed in set(at_end.seeds.seat_seeds)] == [32] * 4
    assert [entry["version"] for entry in logged] == list(range(1, at_end.version + 1))
    for player in players:
        assert player.seen == logged, player.name
        assert player.proxy.sprung == 5, player.name  # its join, and a move in each lap
        assert player.proxy.connections > 5, player.name
