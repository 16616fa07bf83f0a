"""A wallet that takes stakes and pays winners. It needs only a backend's token.

Give its client `patience=math.inf`, so that no call is left without an answer. Keep `follow`
running, and call `open_table` and `buy_entry` when your users ask.
"""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp
from ledger import Ledger

from kozyr.client import AsyncClient, Reason, Refused
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.lobby_service_pb2 import Pool
from kozyr.v1.match_pb2 import Match
from kozyr.v1.settings_pb2 import SeatPlan, Settings

POOLS = {"bronze": 10, "gold": 100}  # each with its stake
HOLDS_IN_A_LISTING = 500


class Wallet:
    def __init__(
        self, kozyr: AsyncClient, ledger: Ledger, terms: Mapping[str, Any], entry_seconds: int = 300
    ) -> None:
        """`terms` are the rules, and the clock if the default will not do."""
        self.kozyr = kozyr
        self.ledger = ledger
        self.terms = terms
        self.entry_seconds = entry_seconds

    def staked(self, stake: int) -> dict[str, Any]:
        return {**self.terms, "entry_required": True, "public_labels": {"stake": str(stake)}}

    async def open_pools(self) -> None:
        policy = (await self.kozyr.lobby.get_tenant_policy()).policy
        for name, stake in POOLS.items():
            policy.pools[name].CopyFrom(Pool(**self.staked(stake), seat_count=2))
        await self.kozyr.lobby.set_tenant_policy(policy=policy)

    async def open_table(self, order_id: str, players: Sequence[str], stake: int) -> str:
        if stake <= 0 or len(players) < 2:
            raise ValueError("A table needs a stake and two players")
        settings = Settings(
            **self.staked(stake),
            seats=[SeatPlan(player_id=player) for player in players],
            invite_only=True,
            start_within=Duration(seconds=self.entry_seconds),
            play_on=len(players) > 2,
        )
        created = await self.kozyr.matches.create_match(request_id=order_id, settings=settings)
        return created.match.match_id

    async def buy_entry(self, player: str, pool: str = "", match_id: str = "") -> GrantedEntry:
        """For a pool, or else for a table or a rematch."""
        stake = await self.stake_of(pool, match_id)
        hold = self.ledger.hold(player, stake)
        try:
            granted = await self.kozyr.lobby.grant_entry(
                hold_id=hold,
                player_id=player,
                expire_time=Timestamp(seconds=int(time.time()) + self.entry_seconds),
                **({"pool": pool} if pool else {"match_id": match_id}),
            )
        except Refused:
            await self.cancel(hold)
            raise
        if granted.entry.state == GrantedEntry.STATE_RELEASED:
            raise ValueError("The entry was cancelled meanwhile, so buy another")
        return granted.entry

    async def stake_of(self, pool: str, match_id: str) -> int:
        terms: Pool | Settings
        if pool:
            terms = (await self.kozyr.lobby.get_tenant_policy()).policy.pools[pool]
        else:
            terms = (await self.kozyr.matches.get_match(match_id=match_id)).match.settings
        if not terms.entry_required:  # a player can put any label on a match, but not this
            raise ValueError("There is no stake to pay")
        return int(terms.public_labels["stake"])

    async def cancel(self, hold: str) -> None:
        self.refund_if_released((await self.kozyr.lobby.cancel_entry(hold_id=hold)).entry)

    def refund_if_released(self, entry: GrantedEntry) -> None:
        if entry.state == GrantedEntry.STATE_RELEASED:
            self.ledger.refund(entry.hold_id)

    def settle_if_over(self, match: Match) -> None:
        holds = [seat.hold_id for seat in match.seats if seat.hold_id]
        if holds and match.HasField("result"):
            self.ledger.close(payouts(match, self.ledger.stakes(holds)), match.match_id)
        if match.voided:
            self.ledger.reverse(match.match_id)

    async def handle(self, event: FeedEvent) -> None:
        self.refund_if_released(event.entry)
        self.settle_if_over(event.match)
        if event.type == "kozyr.feed.restored":
            await self.reconcile()

    async def reconcile(self) -> None:
        """Find out what became of each hold that is open."""
        holds = self.ledger.open_holds()
        for start in range(0, len(holds), HOLDS_IN_A_LISTING):
            some = holds[start : start + HOLDS_IN_A_LISTING]
            found = await self.kozyr.lobby.list_granted_entries(hold_ids=some)
            for entry in found.entries:
                self.refund_if_released(entry)
                if entry.state == GrantedEntry.STATE_NOT_FOUND:
                    await self.cancel(entry.hold_id)
            for match in found.matches:
                self.settle_if_over(match)

    async def follow(self, stop_at_end: bool = False) -> None:
        while True:
            await self.reconcile()  # we may have crashed between a hold and its grant
            try:
                async for event in self.kozyr.feed.subscribe(
                    after_cursor=self.ledger.cursor(), stop_at_end=stop_at_end
                ):
                    await self.handle(event)
                    self.ledger.save_cursor(event.cursor)
                return
            except Refused as refused:
                if refused.reason not in (Reason.CURSOR_NOT_FOUND, Reason.CURSOR_EXPIRED):
                    raise
                self.ledger.save_cursor(refused.metadata.get("last_cursor", "0"))


def payouts(match: Match, stakes: Mapping[str, int]) -> Mapping[str, int]:
    """Those who neither lost nor quit share the pot. `stakes` are those of the open holds."""
    lost = {seat for side in match.result.sides if side.lost for seat in side.seats}
    winners = [s.hold_id for at, s in enumerate(match.seats) if at not in lost and not s.quit]
    # After a restore, the history that was lost may have closed some of the holds already.
    all_are_open = all(seat.bot or seat.hold_id in stakes for seat in match.seats)
    if not (match.result.sides and winners and all_are_open):
        return stakes
    share = max(stakes.values()) * len(match.seats) // len(winners)
    return {hold: share if hold in winners else 0 for hold in stakes}
