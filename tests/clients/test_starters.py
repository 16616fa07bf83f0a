"""The clients for Flutter and Unity teams. `make test-starters` runs this."""

import random
import re
import shutil
import signal
import socket
import time
from contextlib import ExitStack, suppress
from itertools import pairwise

import pytest

from kozyr.client import Client, is_over, legal_moves
from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT, STATUS_PLAYING
from tests.clients.conformance import GAMES, check_conformance, logged_versions
from tests.clients.players import ROOT, Player, command_of, wait_until
from tests.support.servers import token

pytestmark = pytest.mark.timeout(900)  # the first may have to build the players

STARTERS = ["csharp", "dart"]
SHORT_LIFE = 8  # seconds, in which a player starts and makes its first moves


class Duel:
    """A starter plays as a guest. The test plays the other seat, and so sets the match's pace."""

    def __init__(self, name, checkout, server, stack):
        self.server = server
        self._name, self._checkout, self._stack = name, checkout, stack
        self._platform = self._client(token(server.data_dir, "shop", "platform"))
        self.guest = self._client().sign_in_as_guest()
        ann = self._client(token(server.data_dir, "ann"))
        settings = {"rules": {"durak": {"deals": 3}}, "seats": [{"player_id": "ann"}, {}]}
        self.match_id = self._platform.create(settings).match_id
        self._table = ann.join(self.match_id)

    def start(self, life=3600, **settings):
        """Its first token lasts `life` seconds."""
        self.expiry = time.time() + life
        settings = {
            "KOZYR_TOKEN": token(self.server.data_dir, self.guest.player_id, ttl=life),
            "KOZYR_REFRESH_TOKEN": self.guest.refresh_token,
            **settings,
        }
        player = Player(self._name, self.server, self.match_id, True, self._checkout, **settings)
        self.player = self._stack.enter_context(player)
        self.play(3)
        assert self._table.match.status == STATUS_PLAYING
        assert time.time() < self.expiry
        return player

    def play(self, moves):
        """Afterwards the table is quiet, and the starter has seen all of it."""
        for _ in range(moves):
            self.wait_until(self._is_quiet)
            self.move()
        self.wait_until(self._is_quiet)

    def move(self):
        """If it is the test's turn."""
        if self._table.is_turn(update := self._table.look()):
            self._table.try_play(random.choice(legal_moves(update.legal)), update.version)
        time.sleep(0.01)  # which stays within the rate limit

    def move_until(self, condition):
        self.wait_until(lambda: condition() or self.move())

    def wait_until(self, condition):
        wait_until(condition, [self.player])

    def finish(self):
        self.move_until(self.player.has_succeeded)
        assert is_over(self._table.look())
        assert self._table.match.result.ending == ENDING_PLAYED_OUT
        assert self.player.seen == logged_versions(self._platform, self.match_id)

    def _is_quiet(self):
        update = self._table.look()
        return self._table.is_turn(update) and len(self.player.seen) == update.version

    def _client(self, token=None):
        return self._stack.enter_context(Client(self.server.address, token))


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A team copies a starter out of the checkout, so it must build anywhere."""
    folder = tmp_path_factory.mktemp("copy")
    for name in STARTERS:
        built = shutil.ignore_patterns("bin", "obj")
        shutil.copytree(ROOT / "clients" / name, folder / "clients" / name, ignore=built)
        command_of(name, folder)
    return folder


@pytest.fixture(params=STARTERS)
def duel(request, copy, tmp_path):
    with ServerProcess(tmp_path) as server, ExitStack() as stack:
        yield Duel(request.param, copy, server, stack)


@pytest.mark.parametrize("game", GAMES)
def test_each_player_sees_every_version_exactly_once(game, tmp_path):
    check_conformance(["python", "typescript", "csharp", "dart"], game, True, tmp_path)


def test_a_new_guest_signs_in_and_plays(duel):
    duel.start(KOZYR_TOKEN=None, KOZYR_REFRESH_TOKEN=None)
    duel.finish()


def test_a_token_that_expires_in_mid_match_is_renewed_though_the_first_try_is_cut(duel):
    proxy = duel.start(life=SHORT_LIFE).proxy
    proxy.lose_request(b"/RefreshToken")
    duel.wait_until(lambda: proxy.sprung)
    duel.finish()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["crash", "shutdown"])
def test_play_goes_on_after_a_lost_server_that_outlasts_the_token(duel, how):
    duel.start(life=SHORT_LIFE)
    duel.server.stop(how)
    duel.wait_until(lambda: time.time() > duel.expiry)
    duel.server.start()
    duel.finish()


@pytest.mark.parametrize(
    ("refresh_token", "reason"), [(None, "TOKEN_EXPIRED"), ("no.such", "TOKEN_INVALID")]
)
def test_a_token_that_cannot_be_renewed_ends_the_play_at_once(duel, refresh_token, reason):
    player = duel.start(life=SHORT_LIFE, KOZYR_REFRESH_TOKEN=refresh_token)
    wait_until(player.failure, [])
    assert reason in player.failure()
    assert time.time() < duel.expiry + 10


def test_an_unanswered_move_is_sent_again_under_its_request_id(duel):
    player = duel.start()
    player.lose_answer("play", hold=True)
    duel.move_until(player.has_lost_answer)
    unanswered = re.findall(rb'"requestId":"[^"]+"', player.proxy.sent)[-1]
    player.release()
    duel.finish()
    assert player.proxy.sent.count(unanswered) == 2


def test_a_quiet_connection_is_kept_and_a_dead_one_is_replaced(duel):
    proxy = duel.start().proxy
    time.sleep(6)
    assert proxy.connections == 1
    with proxy.dropping_packets():
        time.sleep(6)
    duel.finish()
    assert proxy.connections == 2


def test_closing_the_client_ends_its_watch(duel):
    player = duel.start()
    player.interrupt()
    duel.wait_until(player.has_succeeded)


def test_it_backs_off_and_gives_up_after_a_minute(duel):
    player, attempts = duel.start(), []
    with socket.create_server(("127.0.0.1", 0)) as broken:
        broken.settimeout(0.1)
        player.proxy.target = broken.getsockname()
        player.proxy.cut()
        cut_at = time.monotonic()
        while not player.failure():
            assert time.monotonic() < cut_at + 75
            with suppress(TimeoutError), broken.accept()[0] as connection:
                attempts.append(time.monotonic())
                connection.sendall(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
                connection.recv(4096)
    assert time.monotonic() > cut_at + 60
    assert 20 < len(attempts) < 80  # the pauses grow to 1.5 seconds on average
    assert max(later - earlier for earlier, later in pairwise(attempts)) < 5
