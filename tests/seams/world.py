"""Two nodes, those who call them, and what the test knows without asking."""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import grpc

from kozyr.v1.games_pb2 import Move
from kozyr.v1.match_pb2 import STATUS_PLAYING
from tests.support.archives import Keeper
from tests.support.calls import details_of, random_move
from tests.support.cluster import cluster_at, heartbeat
from tests.support.devices import Phone
from tests.support.servers import ManualTime
from tests.support.tournaments import director_of

PLAYERS = ["ann", "boris", "vera", "guest"]
NEVER_ACCEPTABLE = ("INTERNAL", "MATCH_DAMAGED", "STORE_UNAVAILABLE", "TOKEN_EXPIRED")


@dataclass
class Ticket:
    player: str
    pool: str
    terms: dict  # the pool's, when the ticket was taken
    is_direct: bool
    waiting: asyncio.Task


@dataclass
class World:
    clock: ManualTime = field(default_factory=ManualTime)
    policy: dict = field(default_factory=dict)
    suspended_until: dict = field(default_factory=dict)
    blocks: dict = field(default_factory=dict)  # each pair, and whether it had to part them
    tickets: list = field(default_factory=list)
    said: list = field(default_factory=list)  # each a time, a match and a player
    holds: dict = field(default_factory=dict)  # whose each is, once it has an entry
    erased: dict = field(default_factory=dict)  # when each id last was
    reports: dict = field(default_factory=dict)
    feed: list = field(default_factory=list)
    matches: dict = field(default_factory=dict)  # the latest summaries, oldest match first
    tournaments: list = field(default_factory=list)
    refusals: list = field(default_factory=list)
    calls: int = 0

    async def open(self, folder, url):
        self.stack = AsyncExitStack()
        self.keeper = Keeper(folder, url, self.clock)
        cluster = cluster_at(folder, url, time=self.clock, archive=self.keeper.settings)
        self.members = await self.stack.enter_async_context(cluster)
        self.keeper.nodes = [member.node for member in self.members]
        self.guest = (await self.members[0].users.nobody().SignInAsGuest()).credentials

    async def close(self):
        for ticket in self.tickets:
            ticket.waiting.cancel()
        await asyncio.gather(*(each.waiting for each in self.tickets), return_exceptions=True)
        await self.stack.aclose()

    def id_of(self, name):
        return self.guest.player_id if name == "guest" else name

    def user(self, name):
        """Calls take turns between the nodes."""
        self.calls += 1
        users = self.members[self.calls % 2].users
        if name in ("guest", self.guest.player_id):
            return users.nobody(self.guest.access_token)
        return users(name, "platform" if name == "shop" else "player", ttl=86400)

    @property
    def shop(self):
        return self.user("shop")

    @property
    def backend(self):
        self.calls += 1
        return self.members[self.calls % 2].users("shop", "backend", ttl=86400)

    @property
    def auditor(self):
        return self.members[self.calls % 2].users("inspector", "auditor", ttl=86400)

    async def attempt(self, call):
        """The answer, or None if it is refused for a reason that a caller may meet."""
        try:
            return await call
        except grpc.aio.AioRpcError as error:
            self.refusals.append(reason := details_of(error)[0].reason)
            if reason in NEVER_ACCEPTABLE:
                raise

    def pick(self, number, *statuses):
        """A match, counted from the newest."""
        found = [match for match in self.matches.values() if match.status in statuses]
        return found[-1 - number % len(found)] if found else None

    def is_suspended(self, player):
        return self.suspended_until.get(player, 0) > self.clock.now()

    async def join(self, caller, table, player):
        device = Phone(player).device(table.match_id) if table.settings.signed_play else None
        await self.attempt(
            caller.JoinMatch(match_id=table.match_id, player_id=player, device=device)
        )

    async def reveal(self, match_id, player):
        seen = await self.attempt(self.user(player).look(match_id))
        if seen is not None:
            signed = Phone(player).reveal(match_id, seen, seen.seat)
            await self.attempt(self.user(player).RevealSeed(match_id=match_id, **signed))

    async def play(self, match_id, moves):
        choose = random.Random(moves)
        for _ in range(moves):
            update = await self.attempt(self.shop.look(match_id))
            if update is None or update.status != STATUS_PLAYING:
                return
            player = self.matches[match_id].seats[update.waiting_on[0]].player_id
            update = await self.attempt(self.shop.look(match_id, player_id=player))
            if update and update.HasField("legal"):
                move = random_move(update.legal, choose)
                play, caller = {"move": Move(**move)}, self.shop
                if self.matches[match_id].settings.signed_play:
                    play = Phone(player).play(match_id, update, update.seat, play["move"])
                    caller = self.user(player)
                await self.attempt(caller.Play(match_id=match_id, player_id=player, **play))

    async def pass_time(self, milliseconds):
        self.clock.advance(milliseconds)
        for member in self.members * 2:
            await heartbeat(member.node)
        await self.members[0].node.deadlines.sweep()
        await asyncio.gather(*(director_of(member.node).attend(0) for member in self.members))

    async def read_feed(self):
        """Gives the events that are new."""
        stream = self.shop.Subscribe(after_cursor=str(len(self.feed)), stop_at_end=True)
        news = [event async for batch in stream for event in batch.events]
        self.feed += news
        for match in (event.match for event in news if event.HasField("match")):
            if match.version >= self.matches.get(match.match_id, match).version:
                self.matches[match.match_id] = match
        return news
