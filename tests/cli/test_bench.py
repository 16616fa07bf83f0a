"""That the load is real. How fast it goes is for the benchmarks."""

import json

import pytest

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
