"""The shop's coins. A hold is closed only once, so any step here is safe to repeat."""

import secrets
import sqlite3
from collections.abc import Collection, Mapping
from pathlib import Path

HOUSE = "(house)"  # stakes for bots, and gets what a pot leaves over
SCHEMA = """
CREATE TABLE IF NOT EXISTS balances (player TEXT PRIMARY KEY, coins INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS holds (
    hold_id TEXT PRIMARY KEY, player TEXT NOT NULL, stake INTEGER NOT NULL,
    payout INTEGER, match_id TEXT  -- both are null while it is open
);
CREATE INDEX IF NOT EXISTS open_holds ON holds (hold_id) WHERE payout IS NULL;
CREATE INDEX IF NOT EXISTS holds_by_match ON holds (match_id);
CREATE TABLE IF NOT EXISTS feed (id INTEGER PRIMARY KEY, cursor TEXT NOT NULL);
INSERT OR IGNORE INTO feed VALUES (1, '0');
"""


class NotEnoughCoins(Exception):
    pass


class Ledger:
    def __init__(self, path: Path) -> None:
        self.database = sqlite3.connect(path)
        self.database.executescript(SCHEMA)

    def open_account(self, player: str, coins: int) -> None:
        with self.database:
            self.database.execute("INSERT OR IGNORE INTO balances VALUES (?, ?)", (player, coins))

    def balances(self) -> dict[str, int]:
        return dict(self.database.execute("SELECT player, coins FROM balances ORDER BY player"))

    def hold(self, player: str, stake: int) -> str:
        """Gives the hold's id, which is random because its player can see it."""
        take = "UPDATE balances SET coins = coins - ? WHERE player = ? AND coins >= ?"
        hold = secrets.token_urlsafe(12), player, stake
        with self.database:
            if not self.database.execute(take, (stake, player, stake)).rowcount:
                raise NotEnoughCoins(f"{player} does not have {stake} coins")
            self.database.execute("INSERT INTO holds VALUES (?, ?, ?, NULL, NULL)", hold)
        return hold[0]

    def open_holds(self) -> list[str]:
        rows = self.database.execute("SELECT hold_id FROM holds WHERE payout IS NULL")
        return [hold_id for (hold_id,) in rows]

    def stakes(self, holds: Collection[str]) -> dict[str, int]:
        """Of those that are open."""
        query = "SELECT hold_id, stake FROM holds WHERE hold_id = ? AND payout IS NULL"
        return dict(row for hold in holds for row in self.database.execute(query, (hold,)))

    def close(self, payouts: Mapping[str, int], match_id: str = "") -> None:
        """Pay out on each hold that is still open."""
        close = (
            "UPDATE holds SET payout = ?, match_id = ? WHERE hold_id = ? AND payout IS NULL"
            " RETURNING player, stake"
        )
        with self.database:
            for hold, payout in payouts.items():
                for player, stake in self.database.execute(
                    close, (payout, match_id, hold)
                ).fetchall():
                    self._credit(player, payout)
                    self._credit(HOUSE, stake - payout)

    def refund(self, hold: str) -> None:
        self.close(self.stakes([hold]))

    def reverse(self, match_id: str) -> None:
        """Take back what the match paid, and return its stakes. A balance may turn negative."""
        paid = "SELECT player, stake - payout FROM holds WHERE match_id = ?"
        with self.database:
            self.database.execute("BEGIN IMMEDIATE")
            for player, owed in self.database.execute(paid, (match_id,)).fetchall():
                self._credit(player, owed)
                self._credit(HOUSE, -owed)
            self.database.execute("UPDATE holds SET payout = stake WHERE match_id = ?", (match_id,))

    def _credit(self, player: str, coins: int) -> None:
        add = "INSERT INTO balances VALUES (?, ?) ON CONFLICT DO UPDATE SET coins = coins + ?"
        self.database.execute(add, (player, coins, coins))

    def cursor(self) -> str:
        return str(self.database.execute("SELECT cursor FROM feed").fetchone()[0])

    def save_cursor(self, cursor: str) -> None:
        with self.database:
            self.database.execute("UPDATE feed SET cursor = ?", (cursor,))
