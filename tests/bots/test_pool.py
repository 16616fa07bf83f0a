"""The pool, with real worker processes."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from itertools import count

import pytest

from kozyr.bots import worker
from kozyr.bots.pool import BACKLOG_PER_WORKER, BotPool
from kozyr.games import DURAK, KOZEL
from tests.bots.tables import position, two_seats

LONG = 60_000  # milliseconds, which no test waits out


def endgames_that_only_the_search_wins():
    for seed in count():
        table = two_seats(DURAK, seed, deck=24)
        while not table.state.deal_over:
            habit = table.choice("normal")
            if not table.state.stock and sum(map(len, table.state.hands)) <= 6:
                solved = DURAK.bot.puzzle(table.sight()).candidates(lambda: True)
                if len(solved) == 1 and solved[0] != habit == table.choice("easy"):
                    yield table, solved[0], habit
            table = table.after(habit)


# Solved at once, however long there is.
SHORT_TABLE, WINNING, HABIT = next(endgames_that_only_the_search_wins())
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


def processes(pool):
    return [each._process for each in pool._workers if each._process]


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def until_it_searches(pool):
    async with asyncio.timeout(120):
        while await pool.choose(SHORT, "hard") != WINNING:
            pass


async def test_only_hard_starts_a_process_and_it_yields_to_the_server(pool_of):
    pool = pool_of(workers=2)
    for level in ("easy", "normal"):
        assert await pool.choose(SHORT, level) == HABIT
    assert not processes(pool)

    for _ in range(2):
        assert await pool.choose(SHORT, "hard") == WINNING
    (process,) = processes(pool)
    own = os.getpriority(os.PRIO_PROCESS, 0)
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(own + worker.NICENESS, 19)

    process.send_signal(signal.SIGINT)
    assert await pool.choose(SHORT, "hard") == WINNING
    assert processes(pool) == [process]
    assert not +pool.fallbacks


async def test_a_worker_that_dies_costs_at_most_the_move_that_it_was_thinking_about(pool_of):
    pool = pool_of()
    thinking = asyncio.create_task(pool.choose(ENDLESS, "hard"))
    await until(lambda: processes(pool))
    processes(pool)[0].kill()
    assert await thinking == ENDLESS_TABLE.choice("normal")
    assert await pool.choose(SHORT, "hard") == WINNING

    processes(pool)[0].kill()
    processes(pool)[0].wait()
    assert await pool.choose(SHORT, "hard") == WINNING
    assert +pool.fallbacks == {"failure": 1}


async def test_a_stuck_worker_is_not_waited_for_and_is_replaced(pool_of, monkeypatch):
    pool = pool_of(think_ms=20)
    await until_it_searches(pool)
    (stuck,) = processes(pool)
    stuck.send_signal(signal.SIGSTOP)
    pool.fallbacks.clear()
    with monkeypatch.context() as patch:
        patch.setattr(worker, "STUCK_SECONDS", 1.0)
        assert await pool.choose(SHORT, "hard") == HABIT
        assert pool.fallbacks.total() == 1
        await until(lambda: stuck.poll() is not None)
    await until_it_searches(pool)


async def test_a_full_backlog_and_closing_both_give_quick_moves(pool_of):
    pool = pool_of()
    backlog = [asyncio.create_task(pool.choose(ENDLESS, "hard")) for _ in range(BACKLOG_PER_WORKER)]
    await until(lambda: processes(pool))
    assert await pool.choose(SHORT, "hard") == HABIT
    assert +pool.fallbacks == {"backlog": 1}
    assert not any(task.done() for task in backlog)

    pool.close()
    assert set(await asyncio.gather(*backlog)) == {ENDLESS_TABLE.choice("normal")}
    assert processes(pool)[0].poll() is not None
    assert await pool.choose(SHORT, "hard") == HABIT


async def test_a_bot_that_raises_still_moves_and_the_log_names_no_card(pool_of, caplog):
    pool = pool_of()
    broken = SHORT._replace(view=None)
    for level in ("easy", "normal", "hard"):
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
