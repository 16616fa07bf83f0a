"""Every list costs what its page costs. The cost is the database's own count of its work."""

import re

import pytest
from sqlalchemy import Engine, event, text

from kozyr.store import horizons
from tests.support.platform_calls import beat, ids_in, invite, seated

PAGE = {"page_size": 5}
LISTS = {
    "matches": lambda u: u("vera").ListMatches(**PAGE),
    "matches of another": lambda u: u("vera").ListMatches(player_ids=["ann"], **PAGE),
    "own matches": lambda u: u("ann").ListMatches(**PAGE),
    "own open matches": lambda u: u("ann").ListMatches(player_ids=["ann"], statuses=[1, 2]),
    "matches of a rare game": lambda u: u("shop", "platform").ListMatches(game="kozel"),
    "matches with a rare ending": lambda u: u("shop", "platform").ListMatches(endings=[4]),
    "open matches": lambda u: u("shop", "platform").ListMatches(statuses=[1, 2]),
    "open tables": lambda u: u("ann").ListOpenTables(**PAGE),
    "waiting matches": lambda u: u("boris").ListWaitingMatches(**PAGE),
    "inbox": lambda u: u("ann").WatchInbox().read(),
    "history": lambda u: u("ann").ListHistory(**PAGE),
    "history of a rare game": lambda u: u("ann").ListHistory(game="kozel"),
    "history of one match": lambda u: u("ann").ListHistory(match_id="0" * 32),
    "leaderboard": lambda u: u("ann").ListLeaderboard(game="durak", **PAGE),
    "established players": lambda u: u("ann").ListLeaderboard(
        game="durak", without_provisional=True
    ),
    "reports": lambda u: u("shop", "platform").ListReports(**PAGE),
    "reports about one": lambda u: u("shop", "platform").ListReports(
        reported_player_id="ann", **PAGE
    ),
}


def add_past(connection, match_id, first, last):
    """Copies of a finished match, and of all that it and a report have left."""
    is_sqlite, values = connection.dialect.name == "sqlite", {"key": bytes.fromhex(match_id)}
    key = "CAST(printf('%016d', n) AS BLOB)" if is_sqlite else "lpad(n::text, 16, '0')::bytea"
    of_match = {"match_id": key, "created_at": "created_at - n"}
    for table, source, changed in (
        ("matches", "match_id = :key", of_match),
        ("tags", "match_id = :key", of_match),
        ("history", "match_id = :key", {"match_id": key, "position": "1000000 + n"}),
        ("standings", "player_id = 'ann'", {"player_id": "'p' || n", "rank_key": "rank_key + n"}),
        (
            "player_reports",
            "text = 'first'",
            {"report_id": "CAST(100000 + n AS TEXT)", "text": "''"},
        ),
    ):
        names = connection.execute(text(f"SELECT * FROM {table} LIMIT 0")).keys()
        columns = ", ".join(changed.get(name, name) for name in names)
        numbers = (
            f"numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
        )
        copies = f"INSERT INTO {table} SELECT {columns} FROM {table}, numbers WHERE {source}"
        connection.execute(text(f"WITH RECURSIVE {numbers} {copies}"), values)
    if not is_sqlite:  # which does that by itself, while Kozyr's SQLite has no statistics
        connection.execute(text("ANALYZE"))


def rows_examined(plan):
    own = sum(count for name, count in plan.items() if name.startswith(("Actual Rows", "Rows Rem")))
    return own * plan["Actual Loops"] + sum(map(rows_examined, plan.get("Plans", ())))


@pytest.fixture
def work():
    """SQLite's steps in tens, or the rows that Postgres handles. Ask for it before the node."""
    work = []

    def count(connection, cursor, statement, parameters, *_):
        if connection.dialect.name == "sqlite":
            cursor.connection.set_progress_handler(lambda: work.append(1), 10)
        elif statement.startswith("SELECT") and re.search(
            "FROM (match|tag|hist|stand|player)", statement
        ):
            cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}", parameters)
            work.append(1 + rows_examined(cursor.fetchone()[0][0]["Plan"]))

    event.listen(Engine, "before_cursor_execute", count)
    yield work
    event.remove(Engine, "before_cursor_execute", count)


@pytest.mark.parametrize("private_history", [False, True])
async def test_no_list_grows_with_the_past(
    work, users, ann, boris, shop, node, set_policy, monkeypatch, private_history
):
    monkeypatch.setattr(horizons, "EXAMINED", 100)
    await set_policy(private_history=private_history)
    played = await beat(ann, boris, shop)
    await boris.ReportPlayer(reported_player_id="ann", text="first")
    await seated(ann, ann, boris)
    await invite(ann, "boris")
    await ann.GetPlayer()

    costs = {name: [] for name in LISTS}
    for first, last in ((1, 300), (301, 9000)):
        await node.matches.store.write(add_past, played, first, last)
        for name, ask in LISTS.items():
            work.clear()
            await ask(users)
            costs[name].append(sum(work))

    assert all(small for small, _ in costs.values())
    assert {name: cost for name, cost in costs.items() if cost[1] > 2 * cost[0] + 300} == {}


async def test_short_pages_still_lead_to_everything(
    ann, boris, vera, shop, set_policy, monkeypatch
):
    monkeypatch.setattr(horizons, "EXAMINED", 2)
    await set_policy(private_history=True)
    kozel = (await shop.create("kozel")).match_id
    for player in (ann, vera):
        await player.JoinMatch(match_id=kozel)
    await ann.Play(match_id=kozel, move={"resign": {}})
    for _ in range(5):
        await beat(ann, boris, shop)
    running = await seated(shop, ann, boris)

    async def pages(call, **filters):
        found = [await call(**filters)]
        while token := found[-1].next_page_token:
            found.append(await call(page_token=token, **filters))
        return found

    assert [i for p in await pages(shop.ListMatches, game="kozel") for i in ids_in(p)] == [kozel]
    assert sorted(i for p in await pages(vera.ListMatches) for i in ids_in(p)) == sorted(
        [kozel, running]
    )
    history = await pages(ann.ListHistory, game="kozel")
    assert [item.match.match_id for page in history for item in page.matches] == [kozel]
    await beat(vera, ann, shop)
    board = await pages(ann.ListLeaderboard, game="durak", without_provisional=True)
    assert [(e.rank, e.player_id) for page in board for e in page.entries] == [
        (1, "ann"),
        (2, "boris"),
    ]
