"""The shop's money. Each movement has a unique key, so making it again changes nothing."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path


class Wallet:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS movements"
            " (match_id, purpose, player, amount, PRIMARY KEY (match_id, purpose, player))"
        )

    def move(self, match_id: str, purpose: str, amounts: Mapping[str, int]) -> bool:
        """Whether it is new."""
        rows = [(match_id, purpose, player, amount) for player, amount in amounts.items()]
        with self._database as transaction:
            insert = "INSERT INTO movements VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            return transaction.executemany(insert, rows).rowcount > 0

    def balances(self) -> dict[str, int]:
        query = "SELECT player, sum(amount) FROM movements GROUP BY player ORDER BY player"
        return dict(self._database.execute(query))
