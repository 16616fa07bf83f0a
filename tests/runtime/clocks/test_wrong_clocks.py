"""P9: a node whose clock disagrees with the database's."""

import time

import pytest

from kozyr.match.times import SECOND, milliseconds
from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import ENDING_NEVER_STARTED, STATUS_PLAYING, STATUS_WAITING
from tests.support.calls import Users
from tests.support.cluster import metrics_of, table_on, until_health
from tests.support.servers import WrongClock, eventually

FORFEIT = {"move_time": {"seconds": 600}, "on_timeout": "ON_TIMEOUT_FORFEIT"}


@pytest.mark.parametrize(("error", "words"), [(900, "ahead of"), (-900, "behind")])
async def test_it_is_unready_enforces_nothing_and_dates_moves_truly(tmp_path, url, error, words):
    clock = WrongClock(tmp_path / "clock")
    with ServerProcess(tmp_path, "--database-url", url, env=clock.env) as server:
        async with Users(server.address, tmp_path) as users:
            ann, match_id = users("ann"), await table_on(users, clock=FORFEIT)

            clock.set(server, error)

            cause = await until_health(server.address, server.http_address, ready=False)
            assert cause == f"its clock is 900 s {words} the database's"
            assert (
                round((await metrics_of(server.http_address))["kozyr_clock_skew_seconds"]) == error
            )
            short = (await ann.create(start_within={"seconds": 1})).match_id
            before = time.time()
            await ann.move(match_id, "attack 7C")
            update = await ann.look(match_id)
            assert before - 1 < milliseconds(update.time) / SECOND < time.time() + 1
            assert update.status == STATUS_PLAYING

            async def long_overdue():
                waiting = (await ann.GetMatch(match_id=short)).match
                assert waiting.status == STATUS_WAITING
                return time.time() > before + 4

            await eventually(long_overdue)

            clock.set(server, 0)

            await until_health(server.address, server.http_address, ready=True)

            async def expired():
                return (await ann.GetMatch(match_id=short)).match.result.ending

            assert await eventually(expired) == ENDING_NEVER_STARTED
            assert (await ann.look(match_id)).status == STATUS_PLAYING
    assert f"unready, since {cause}" in server.log.read_text()
