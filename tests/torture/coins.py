"""P11: the checker of the example wallet. It takes who sat and who won from the log alone."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from typing import NamedTuple

from kozyr.v1.match_pb2 import Result


class Hold(NamedTuple):
    player: str
    stake: int
    payout: int | None
    match_id: str | None


class Books(NamedTuple):
    deposits: dict[str, int]
    balances: dict[str, int]
    holds: dict[str, Hold]
    cursor: int = 0


class Past(NamedTuple):
    """One history of the tenant. A restore begins another."""

    logs: dict
    feed: list


class Table(NamedTuple):
    """A match that has started."""

    players: list[str]
    quitters: set[str]
    result: Result
    voided: bool


def books_in(path, deposits):
    with closing(sqlite3.connect(path, timeout=60)) as ledger:
        ledger.execute("BEGIN")
        balances = dict(ledger.execute("SELECT player, coins FROM balances"))
        rows = ledger.execute("SELECT hold_id, player, stake, payout, match_id FROM holds")
        holds = {hold_id: Hold(*rest) for hold_id, *rest in rows}
        ((cursor,),) = ledger.execute("SELECT cursor FROM feed")
        return Books(deposits, balances, holds, int(cursor))


def coin_faults(books, pasts):
    yield from _unbalanced(books)
    for past in pasts:
        yield from _free_seats(books, past)
    for past in pasts[-1:]:
        yield from _unended(past)
    yield from _wrong_payouts(books, pasts)


def _unbalanced(books):
    held = {name: hold.stake for name, hold in books.holds.items() if hold.payout is None}
    yield from (f"the hold {name} is still open" for name in held)
    if surplus := sum([*books.balances.values(), *held.values()]) - sum(books.deposits.values()):
        yield f"there are {surplus:+} coins"
    due = Counter(books.deposits)
    for hold in books.holds.values():
        due[hold.player] += (hold.payout or 0) - hold.stake
    for player, coins in due.items():
        if books.balances[player] != coins:
            yield f"{player} has {books.balances[player]} coins, and their holds make it {coins}"


def _used(past):
    used = defaultdict(list)
    for event in past.feed:
        if event.type == "kozyr.entry.used":
            used[event.entry.match_id].append(event.entry.hold_id)
    return used


def _free_seats(books, past):
    used, tables = _used(past), _tables(past)
    for match_id in tables.keys() | used.keys():
        sat = sorted(tables[match_id].players) if match_id in tables else []
        paid = sorted(books.holds[name].player for name in used[match_id] if name in books.holds)
        if sat != paid:
            yield f"{match_id}: {sat} sat down, on holds of {paid}"


def _unended(past):
    ends = Counter()
    for event in past.feed:
        if event.HasField("entry"):
            ends[event.entry.hold_id] += event.type != "kozyr.entry.granted"
    yield from (f"the entry {name} ended {n} times" for name, n in ends.items() if n != 1)


def _wrong_payouts(books, pasts):
    """The wallet keeps to the first ending that it was told, so any history may be the one."""
    right = defaultdict(set)
    for past in pasts:
        tables, used = _tables(past), _used(past)
        payouts = {name: hold.stake for name, hold in books.holds.items()}
        for match_id in tables.keys() & used.keys():
            own = {name: books.holds[name] for name in used[match_id] if name in books.holds}
            by_result = _payouts(tables[match_id], own)
            if not tables[match_id].voided:
                payouts |= by_result
            elif past is not pasts[-1]:  # the void may have been lost before the wallet read it
                for name, payout in by_result.items():
                    right[name].add(payout)
        for name, payout in payouts.items():
            right[name].add(payout)
    for name, hold in books.holds.items():
        if hold.payout not in (None, *right[name]):
            yield f"{hold.player} got {hold.payout} on {name}, and not one of {right[name]}"


def _payouts(table, holds):
    losers = {player for side in table.result.sides if side.lost for player in side.player_ids}
    winners = set(table.players) - losers - table.quitters
    if not (table.result.sides and winners):
        return {}
    share = sum(hold.stake for hold in holds.values()) // len(winners)
    return {name: share * (hold.player in winners) for name, hold in holds.items()}


def _tables(past):
    tables = {}
    for match_id, log in past.logs.items():
        events = [event for body in log.bodies for event in body.events]
        kinds = {event.WhichOneof("kind"): event for event in events}
        if "started" in kinds and log.bodies[0].command.create.settings.entry_required:
            seats = {e.joined.seat: e.joined.player_id for e in events if e.HasField("joined")}
            quitters = {seats[e.player_quit.seat] for e in events if e.HasField("player_quit")}
            result = kinds["ended"].ended if "ended" in kinds else Result()
            tables[match_id] = Table([*seats.values()], quitters, result, "voided" in kinds)
    return tables
