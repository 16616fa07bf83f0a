"""That the load is real. How fast it goes is for the benchmarks."""

import json

import pytest

from kozyr.cli.load.play import Play
from kozyr.cli.load.tally import Tally
from kozyr.v1.match_pb2 import Update
from kozyr.v1.match_service_pb2 import PlayRequest
from tests.support.calls import Users
from tests.support.postgres import free_port
from tests.support.servers import kozyr


@pytest.mark.parametrize(
    ("transport", "flags"),
    [("unary", []), ("session", ["--rate", "200"]), ("gateway", []), ("websocket", [])],
)
async def test_every_move_that_is_counted_is_in_the_log(server, transport, flags):
    tenant = f"bench-{transport}"
    where = ["--server", server.address, "--data-dir", server.data_dir, "--tenant", tenant]
    where += ["--http-server", server.http_address]
    how = ["--transport", transport, "--matches", 3, "--seconds", 2, "--warm-up", 0, *flags]

    done = kozyr("bench", "--json", *where, *how)

    figures = json.loads(done.stdout)
    assert (done.returncode, figures["errors"], done.stderr) == (0, 0, "")
    assert 0 < figures["p50_ms"] <= figures["p99_ms"]
    assert figures["moves_per_s"] > 0 < figures["generator_cpu_cores"]
    async with Users(server.address, server.data_dir) as users:
        shop = users("shop", "platform", tenant=tenant)
        matches = (await shop.ListMatches(page_size=200)).matches
        logged = sum([max(0, (await shop.look(match.match_id)).version - 3) for match in matches])
    assert logged >= figures["moves_with_warm_up"]


def test_a_server_that_is_not_there_is_one_plain_error(server):
    done = kozyr("bench", "--server", f"127.0.0.1:{free_port()}", "--data-dir", server.data_dir)
    assert (done.returncode, "kozyr serve" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


async def test_a_turn_whose_deadline_is_extended_gets_one_move():
    tally, requests = Tally(), []
    tally.all_seated.set_result(None)
    play = Play("a match", tally, interval=None)
    play.new_request = lambda seat: requests.append(PlayRequest()) or requests[-1]
    extended, taken = [{"deadline_extended": {}}], [{"game": {"durak": {"took": {}}}}]
    to_take = {"durak": {"take": True}}

    for version in (4, 5):  # the first update may be an extension too
        play.see(0, Update(version=version, events=extended, legal=to_take))
        play.see(1, Update(version=version, events=extended))
    assert ([each.seen_version for each in requests], tally.all_moves) == ([4], 0)
    play.see(1, Update(version=6, events=taken, legal=to_take))
    assert ([each.seen_version for each in requests], tally.all_moves) == ([4, 6], 1)


def test_staggered_matches_end_one_after_another(server):
    where = ["--server", server.address, "--data-dir", server.data_dir, "--tenant", "staggered"]
    how = ["--matches", 10, "--seconds", 3, "--warm-up", 0, "--rate", 100, "--stagger"]

    done = kozyr("bench", "--json", *where, *how)

    assert done.returncode == 0
    assert 0 < json.loads(done.stdout)["matches_finished"] < 10


@pytest.mark.parametrize(
    ("flags", "status", "told"),
    [
        (["--http-server", "{web},{web}"], 0, "max "),
        (["--http-server", "{grpc}"], 1, "no move arrived"),
        (["--http-server", ","], 2, "an address is HOST:PORT"),
        (["--rate", "nan"], 2, "--rate: it must be a number"),
    ],
)
def test_what_it_says_of_its_flags(server, flags, status, told):
    where = ["--server", server.address, "--data-dir", server.data_dir, "--tenant", "flags"]
    how = ["--transport", "websocket", "--matches", 1, "--seconds", 1, "--warm-up", 0]
    given = [each.format(web=server.http_address, grpc=server.address) for each in flags]

    done = kozyr("bench", *where, *how, *given)

    assert (done.returncode, told in done.stdout + done.stderr) == (status, True)
