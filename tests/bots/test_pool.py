"""The pool, with real worker processes."""

import asyncio
import math
import os
import pickle
import signal
import subprocess
import sys
from functools import partial
from itertools import count

import pytest

from kozyr.bots import worker
from kozyr.bots.levels import LEVELS, instant_move
from kozyr.bots.pool import BACKLOG_PER_WORKER, BotPool
from kozyr.bots.tasks import searched_move
from kozyr.concurrency.fair_queue import Sender
from kozyr.games import DURAK, KOZEL
from tests.bots.tables import position, two_seats

LONG = 60_000  # milliseconds, which no test waits out


def endgames_that_only_the_search_wins():
    for seed in count():
        table = two_seats(DURAK, seed, deck=24)
        while not table.state.deal_over:
            heuristic = table.choice("normal")
            if not table.state.stock and sum(map(len, table.state.hands)) <= 6:
                solved = DURAK.bot.search_problem(table.sight()).candidates(lambda: True)
                if len(solved) == 1 and solved[0] != heuristic == table.choice("easy"):
                    yield table, solved[0], heuristic
            table = table.after(heuristic)


# Solved at once, however long there is.
SHORT_TABLE, WINNING, HEURISTIC_MOVE = next(endgames_that_only_the_search_wins())
SHORT = SHORT_TABLE.sight()
# Searched for as long as there is time.
ENDLESS_TABLE = position(KOZEL, ["6C 7D 8S 9H", "7C 8D 9S JH"], "AH")
ENDLESS = ENDLESS_TABLE.sight()


@pytest.fixture
def pool_of():
    pools = []

    def make(workers=1, think_ms=LONG):
        pools.append(BotPool(workers, think_ms))
        return pools[-1]

    yield make
    for pool in pools:
        pool.close()


def processes():
    """The ids of this process's bot workers that are alive."""
    command = ["pgrep", "--parent", str(os.getpid()), "--full", worker.__name__]
    return list(map(int, subprocess.run(command, capture_output=True).stdout.split()))


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def until_it_searches(pool):
    async with asyncio.timeout(120):
        while await pool.choose(SHORT, "hard") != WINNING:
            pass


async def test_only_a_search_starts_a_process_and_it_yields_to_the_server(pool_of):
    pool = pool_of(workers=2)
    for level in ("easy", "normal"):
        assert await pool.choose(SHORT, level) == HEURISTIC_MOVE
    assert not processes()

    for _ in range(2):
        assert await pool.choose(SHORT, "hard") == WINNING
    (process,) = processes()
    own = os.getpriority(os.PRIO_PROCESS, 0)
    assert os.getpriority(os.PRIO_PROCESS, process) == min(own + worker.NICENESS, 19)

    os.kill(process, signal.SIGINT)
    assert await pool.choose(SHORT, "hard") == WINNING
    assert processes() == [process]
    assert not +pool.fallbacks


async def test_a_worker_that_dies_costs_at_most_the_move_that_it_was_thinking_about(pool_of):
    pool = pool_of()
    thinking = asyncio.create_task(pool.choose(ENDLESS, "hard"))
    await until(processes)
    os.kill(*processes(), signal.SIGKILL)
    assert await thinking == ENDLESS_TABLE.choice("normal")
    assert await pool.choose(SHORT, "hard") == WINNING

    (idle,) = processes()
    os.kill(idle, signal.SIGKILL)
    await asyncio.to_thread(os.waitid, os.P_PID, idle, os.WEXITED | os.WNOWAIT)
    assert await pool.choose(SHORT, "hard") == WINNING
    assert +pool.fallbacks == {"failure": 1}


async def test_a_stuck_worker_is_not_waited_for_and_is_replaced(pool_of, monkeypatch):
    pool = pool_of(think_ms=20)
    await until_it_searches(pool)
    (stuck,) = processes()
    os.kill(stuck, signal.SIGSTOP)
    pool.fallbacks.clear()
    with monkeypatch.context() as patch:
        patch.setattr(worker, "STUCK_SECONDS", 1.0)
        assert await pool.choose(SHORT, "hard") == HEURISTIC_MOVE
        assert pool.fallbacks.total() == 1
        await until(lambda: stuck not in processes())
    await until_it_searches(pool)


@pytest.mark.parametrize("modest", [Sender("club", "ann"), Sender("other", "greedy")])
async def test_a_full_backlog_gives_way_to_whoever_has_less_in_it(pool_of, modest):
    pool, greedy = pool_of(), Sender("club", "greedy")
    first = asyncio.create_task(pool.choose(ENDLESS, "hard", greedy))
    await until(processes)
    waiting = [
        asyncio.create_task(pool.choose(SHORT, "hard", greedy))
        for _ in range(BACKLOG_PER_WORKER - 2)
    ]
    last = asyncio.create_task(pool.choose(SHORT, "hard", greedy))
    hers = asyncio.create_task(pool.choose(SHORT, "hard", modest))
    assert await last == HEURISTIC_MOVE
    assert +pool.fallbacks == {"backlog": 1}

    os.kill(*processes(), signal.SIGKILL)
    in_order = []
    for task in (*waiting, hers):
        task.add_done_callback(in_order.append)
    assert set(await asyncio.gather(*waiting, hers)) == {WINNING}
    assert in_order.index(hers) == 1
    await first


async def test_a_full_backlog_and_closing_both_give_quick_moves(pool_of):
    pool = pool_of()
    backlog = [asyncio.create_task(pool.choose(ENDLESS, "hard")) for _ in range(BACKLOG_PER_WORKER)]
    await until(processes)
    assert await pool.choose(SHORT, "hard") == HEURISTIC_MOVE
    assert +pool.fallbacks == {"backlog": 1}
    assert not any(task.done() for task in backlog)

    pool.close()
    assert set(await asyncio.gather(*backlog)) == {ENDLESS_TABLE.choice("normal")}
    assert not processes()
    assert await pool.choose(SHORT, "hard") == HEURISTIC_MOVE


async def test_expert_searches_in_a_worker_and_falls_back_on_its_policy(pool_of):
    table = next(
        table
        for table in map(partial(two_seats, KOZEL), count())
        if instant_move(table.sight(), "expert") != table.choice("normal")
    )
    assert await pool_of().choose(SHORT, "expert") == SHORT_TABLE.choice("expert", budget=1000)
    assert len(processes()) == 1

    pool = pool_of(workers=0)
    assert await pool.choose(table.sight(), "expert") == instant_move(table.sight(), "expert")
    assert (+pool.searches, +pool.fallbacks) == ({"expert": 1}, {"backlog": 1})


def test_a_search_whose_time_went_by_in_the_backlog_says_so():
    assert searched_move(SHORT, "hard", 60, stop_at=math.inf) == (WINNING, True)
    assert not searched_move(SHORT, "hard", 60, stop_at=0)[1]


async def test_a_bot_that_raises_still_moves_and_the_log_names_no_card(pool_of, caplog):
    pool = pool_of()
    broken = SHORT._replace(view=None)
    for level in LEVELS:
        assert await pool.choose(broken, level) in DURAK.legal_moves(SHORT_TABLE.state, SHORT.seat)
    assert set(caplog.messages) == {"A durak bot failed with AttributeError"}
    assert await pool.choose(SHORT, "hard") == WINNING


SERVER = """
import asyncio, pickle, sys
from kozyr.bots.pool import BotPool

async def main():
    pool, (short, endless) = BotPool(1, 3_600_000), pickle.load(sys.stdin.buffer)
    await pool.choose(short, "hard")
    thinking = asyncio.create_task(pool.choose(endless, "hard"))
    await asyncio.sleep(0.1)
    print(dict(+pool.fallbacks), flush=True)
    await thinking

asyncio.run(main())
"""


def test_a_worker_dies_with_its_server_even_in_mid_search():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SERVER], **pipes) as server:
        try:
            server.stdin.write(pickle.dumps((SHORT, ENDLESS)))
            server.stdin.flush()
            assert server.stdout.readline() == b"{}\n"
        finally:
            server.kill()
        # The worker shares this pipe, so it ends only when both are gone.
        assert server.communicate(timeout=120)[1] == b""
