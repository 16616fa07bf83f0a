"""How long a rank takes among a million players: python -m benchmarks.ranks"""

import random
import time
from collections.abc import Callable
from statistics import median, quantiles

from benchmarks.report import number, publish
from benchmarks.rig import kozyr_on
from kozyr.client import Client
from tests.support.postgres import PostgresServer
from tests.support.servers import token

PLAYERS, CALLS = 1_000_000, 300
FILL = f"""
INSERT INTO standings (tenant, player_id, game, played, won, lost, rated, mu, sigma, rank_key)
SELECT 'default', 'p' || n, 'durak', 9, 0, 0, 1 + n % 9, mu, 0, -mu FROM (
  SELECT n, CASE WHEN n % 3 = 0 THEN (20 + n % 2) * 1000000 ELSE (random() * 4e7)::bigint END AS mu
  FROM generate_series(1, {PLAYERS}) n
) made;
"""
SUSPEND = """
INSERT INTO players (tenant, player_id, suspended)
SELECT 'default', 'p' || n, true FROM generate_series(1, 1000) n;
ANALYZE players;
"""
COUNT = """
SELECT count(*) FROM standings other, standings own
WHERE own.player_id = '{}' AND (other.rank_key, other.player_id) <= (own.rank_key, own.player_id)
AND other.player_id NOT IN (SELECT player_id FROM players WHERE suspended)
"""


def anybody() -> str:
    return f"p{random.randint(1001, PLAYERS)}"


def timed(name: str, call: Callable[[], object], times: int = CALLS) -> list[str]:
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        call()
        spans.append((time.perf_counter() - began) * 1000)
    return [name, number(median(spans)), number(quantiles(spans, n=20)[-1])]


def main() -> None:
    with PostgresServer() as postgres:
        postgres.sql("CREATE DATABASE ranks")
        with kozyr_on(postgres.url("ranks")) as kozyr:
            postgres.sql(FILL, "ranks")
            postgres.sql("VACUUM ANALYZE", "ranks")
            with Client(kozyr.address, token(kozyr.server.data_dir, "shop", "platform")) as shop:
                measure(shop, lambda statement: str(postgres.sql(statement, "ranks")))


def measure(shop: Client, ask: Callable[[str], str]) -> None:
    def rank_of(player: str) -> int:
        return shop.players.get_player(player_id=player).player.stats[0].rank

    def page(**which: str) -> object:
        return shop.players.list_leaderboard(game="durak", page_size=20, **which)  # type: ignore[arg-type]

    began = time.perf_counter()
    rank_of(anybody())
    first = time.perf_counter() - began
    while int(ask("SELECT coalesce(sum(lines), 0) FROM rank_marks")) < PLAYERS - 1000:
        rank_of(anybody())
        time.sleep(1)
    print(f"The first call took {first:.2f} s, and the marks {time.perf_counter() - began:.0f} s.")
    shop.friends.set_friends(
        player_id=(own := anybody()), friend_ids={anybody() for _ in range(100)} - {own}
    )
    rows = [
        timed("`GetPlayer`", lambda: rank_of(anybody())),
        timed("the 20 lines around a player", lambda: page(around_player_id=anybody())),
        timed("the first 20 of 100 friends", lambda: page(friends_of_player_id=own)),
        timed("the top 20, for comparison", page),
    ]
    ask(SUSPEND)
    rows.append(timed("`GetPlayer`, with 1,000 players suspended", lambda: rank_of(anybody())))
    for player in (anybody() for _ in range(5)):
        if rank_of(player) != int(ask(COUNT.format(player))):
            raise SystemExit(f"The rank of {player} is wrong")
    publish("ranks", ["call", "median, ms", "95th percentile, ms"], rows)


if __name__ == "__main__":
    main()
